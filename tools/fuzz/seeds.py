"""Where each target starts from, and words for the fuzzer to splice in."""

import json


def _deck(row: str, top: str = "") -> str:
    return top + "".join(row.format(n) + "\n" for n in range(5))


def _json(*bodies: object) -> list[bytes]:
    return [json.dumps(body).encode() for body in bodies]


def _utf8(*texts: str) -> list[bytes]:
    return [text.encode("utf-8", "surrogatepass") for text in texts]


_LINK = "0123456789abcdef-" + "0f" * 16
_CARD = {"text": "Canta", "intensity": "suave"}
_MOVES = [{"card": "7S", "on": "8D"}, {"card": "6H", "on": "7S"}]

SEEDS: dict[str, list[bytes]] = {
    "deck_files": [
        _deck("a{},suave", "Título\nreto,intensidad\n").encode(),
        _deck('{};"ñ\n""b"""; Picante ;c', "sep=;\n").encode("cp1252"),
        _deck("intenso\ta{}").encode("utf-16"),
        _deck("a, b {}, infernal").encode("utf-16-be"),
        _deck("a; b, {}", "dare\n").encode("utf-8-sig"),
        b"PK\x03",  # a whole signature would start a process for each try
        _deck("- **a** {}\n  b", "# T\n\nc\n\n## Picante\n").encode(),
        _deck("| *a* {} | suave |", "| reto | nivel |\n|-|-|\n").encode(),
        _deck("á{0},b{0}", "Suave,Picante\n").encode("mac_roman"),
        _deck("ana — 9:4{}\na").encode(),
        _deck('"a{}",suave\r', "text,intensity\r\n").encode("utf-8-sig"),
        _deck("[2/3/27, 9:4{}] Ana: a").encode(),
        *_json({"name": "Mazo", "cards": [_CARD] * 5}, {"suave": list("abcde"), "x": [[1], []]}),
    ],
    "codes": _utf8("DLT·7K2M", "dlt-7k2mo", "７Ｋ２Ｍ", "d1t il.0o"),
    "links": _utf8(f"https://dealt.example/j/{_LINK}?utm=1", f"Mira: /M/{_LINK.upper()}."),
    "cursors": _utf8("1n5vq20abcdefghj", "", "a#b", "٣"),
    "bodies": _json(
        {"name": "Íñigo", "locale": "es", "time_zone": "Europe/Madrid", "adult": True},
        {"name": "Mazo", "cards": [_CARD] * 5},
        {"deck": "piso", "term": "night", "limit": "suave", "by": "day", "to": "x"},
        {"email": "ana@example.com", "code": "123 456", "reason": "a\nb", "link": None},
        {"opponent": "bot", "level": 2, "platform": "fcm", "token": "t", "x": [[{"y": 1e3}]]},
    ),
    "user_texts": _utf8("Íñigo", " 👩‍👩‍👧 ", "a\r\nb\t", "\ud83d", "\u202eab", "e\u0301" * 40),
    "frames": _json(
        {"action": "play", "match": "m1", "round": 3, "moves": _MOVES},
        {"action": "sync", "match": "m1"},
        {"action": "ping"},
    ),
}

# Regular expressions and JSON are parsed in C, where the fuzzer sees no comparisons to learn from.
WORDS = _utf8(
    *(
        "suave",
        "picante",
        "reto",
        "nivel",
        "carta",
        "- ",
        "# ",
        "```",
        '""',
        "\r\n",
        ", ",
        "\ufeff",
        "\u200b",
    ),
    *("\u0301", "\u2028", "\xa0", "\\ud800", "\\u0000", "null", "true", "NaN", "1e999", "[]", "{}"),
    *("DLT", "/j/", "/m/", "@", "xn--"),
)
