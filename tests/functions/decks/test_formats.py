"""Lists, chats, JSON and workbooks, and the questions that a file leaves open."""

import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealt_core.players import user_text
from dealt_core.texts import Locale
from dealt_decks.importing import workbooks
from dealt_rules.dealt.cards import Intensity
from tests.support.deck_files import cell, read, reading, refused, xlsx
from tools.fuzz.targets import as_downloaded

SUAVE = Intensity.SUAVE
TEXTS = ["Canta, pero bajito", "Imita a un gato", "¿Qué escondes?", "Rima todo", "Barre el salón"]
MILD, BOLD = TEXTS[:3], TEXTS[3:]
ALL_SUAVE = [("suave", text) for text in TEXTS]
TWO_LEVELS = [("suave", text) for text in MILD] + [("picante", text) for text in BOLD]


def each(line, texts=TEXTS):
    return "".join(line.format(n=n, t=text) + "\n" for n, text in enumerate(texts, start=1))


def under(first, second, line="{t}"):
    return f"{first}\n{each(line, MILD)}\n{second}\n{each(line, BOLD)}"


def rows(line, first, second):
    return each(line.replace("{l}", first), MILD) + each(line.replace("{l}", second), BOLD)


def objects(first, second, make):
    return [make(text, first if text in MILD else second) for text in TEXTS]


WITHOUT_LEVELS = {
    "kinds first": each('Reto,"{t}"', MILD) + each("Verdad,{t}", BOLD),
    "kinds first, then a space": each("Verdad, {t}", MILD) + each("Reto, {t}", BOLD),
    "a markdown table": "| # | Reto |\n|-|-|\n" + each("| {n} | **{t}** |"),
    "blocks": each("{t}", MILD) + "\n" + each("{t}", BOLD),
    "kinds last": each("{t}\tTruth", MILD) + each("{t}\tDare", BOLD),
    "kinds, with a header": "type;text\n" + each("dare;{t}"),
    "ids, then a space": "id,reto\n" + each("{n}, {t}"),
    "ids, a space and no header": each("{n}, {t}"),
    "questions": "id;question\n" + each("{n};{t}"),
    "a header in unknown words": "clave;cosa\n" + each("{n};{t}"),
    "a category": "reto;categoría\n" + each("{t};casa"),
    "a lone header": "Prueba\n" + each("{t}"),
    "numbers": each("{n}. {t}"),
    "numbers, typed fast": each("{n}){t}"),
    "numbers, Spanish style": each("{n}.- {t}"),
    "emoji numbers": each("{n}\ufe0f\u20e3 {t}"),
    "bullets from a word processor": each("•\t{t}"),
    "a check list under a title": "Para el sábado\n" + each("- [ ] {t}"),
    "markdown": "# Retos\n\nHechos entre todos.\n\n" + each("* **{t}**") + "\n## Gracias\nA ti.",
    "markdown, wrapped": each("1. {t}").replace("un gato", "un\n   `gato`"),
    "truths and dares": under("Verdades", "Retos"),
    "json": json.dumps(TEXTS),
    "numbers on lines of their own": each("{n}.\n{t}"),
    "json in utf-16": json.dumps(TEXTS, ensure_ascii=False).encode("utf-16"),
    "json objects": json.dumps(
        [{"id": n, "question": t, "tags": ["a"]} for n, t in enumerate(TEXTS)]
    ),
    "json by number": json.dumps(dict(enumerate(TEXTS))),
    "json by kind": json.dumps({"truth": MILD, "dare": BOLD}),
    "json in a wrapper": json.dumps({"ok": True, "meta": {"page": 1}, "results": TEXTS}),
    "whatsapp on android": "2/3/27, 21:40 - Ana creó el grupo\n"
    + each("2/3/27, 21:4{n} - Ana: {t}")
    + "2/3/27, 21:50 - Bea: <Multimedia omitido>",
    "whatsapp on an iphone": each(
        "[2/3/27, 9:4{n}:03\u202fPM] Ana G: {t} \u200e<This message was edited>"
    )
    + "\u200e[2/3/27, 9:50:00\u202fPM] Bea: \u200eimage omitted",
    "whatsapp on the web": "[21:40, 2/3/2027] +34 600 00 00 00: " + each("- *{t}*"),
    "telegram": each("Ana, [02.03.27 21:4{n}]\n{t}\n"),
    "discord": each("ana_g — Today at 9:4{n} PM\n{t}"),
    "slack": each("Ana G  9:4{n} PM\n{t}"),
    "a sheet of one column": xlsx(Hoja1=[["", text] for text in TEXTS]),
}


@pytest.mark.parametrize("name", WITHOUT_LEVELS)
def test_a_list_with_no_levels_gives_its_dares_and_nothing_else(name):
    assert read(WITHOUT_LEVELS[name], default=SUAVE) == ALL_SUAVE


def with_levels(a, b):
    """The same two groups of dares, in every place where a file can put their levels."""
    return {
        "a column": "dare;difficulty\n" + rows("{t};{l}", a, b),
        "a column of any name": "dare;how\n" + rows("{t};{l}", a, b),
        "a column, no header": rows("{t}\t{l}", a, b),
        "a first column, no header": rows("{l}\t{t}", a, b),
        "headings": under(a.upper(), b.upper()),
        "headings with more words": under(f"Retos de nivel {a}:", f"🌶️ {b} dares (18+)"),
        "framed headings": under(f"== {a} ==", f"== {b} =="),
        "markdown": "# Ours\n\n" + under(f"## {a}\n", f"---\n\n## {b}\n\n### At home", "{n}. {t}"),
        "markdown, underlined": under(f"{a}\n-----", f"{b}\n-----", "- {t}"),
        "numbered headings": under(f"1. {a}", f"2. {b}"),
        "a column for each": f"{a},{b}\n"
        + "".join(f'"{m}",{t}\n' for m, t in zip(MILD, [*BOLD, ""], strict=True)),
        "json with headings": json.dumps([a, *MILD, b, *BOLD]),
        "nested bullets": under(f"- {a}", f"- {b}", "  - {t}"),
        "headings in a table": "id;reto\n" + under(f"{a};", f"{b};", "{n};{t}"),
        "json objects": json.dumps(objects(a, b, lambda t, v: {"level": v, "text": t})),
        "json rows": json.dumps(objects(a, b, lambda t, v: [t, v])),
        "json, as the api gives it": json.dumps(
            {"name": "Mío", "cards": objects(a, b, lambda t, v: {"text": t, "intensity": v})}
        ),
        "json by level": json.dumps({"dares": {a: MILD, b: BOLD}}),
        "json groups": json.dumps([{"level": a, "dares": MILD}, {"level": b, "dares": BOLD}]),
        "a sheet for each": xlsx(**{a: [[t] for t in MILD], b: [[t] for t in BOLD]}),
    }


@pytest.mark.parametrize("name", with_levels("a", "b"))
def test_our_own_levels_are_read_wherever_they_stand(name):
    assert read(with_levels("suave", "picante")[name], default=Intensity.INFERNAL) == TWO_LEVELS


@pytest.mark.parametrize("name", with_levels("a", "b"))
def test_a_files_own_levels_are_asked_once_each_and_never_left_to_the_default(name):
    file = with_levels("easy", "hard")[name]
    asked = reading(file, default=SUAVE)
    first, second = asked.unknown_levels.values()
    assert [(card.text, card.intensity) for card in asked.cards] == [(t, None) for t in TEXTS]
    assert asked.refusal.extra["word"] == first
    assert read(file, levels=f"{first}:suave,{second}:picante") == TWO_LEVELS
    assert read(file, levels="Easy:suave, HARD:Picante") == TWO_LEVELS


@pytest.mark.parametrize(
    ("file", "levels"),
    [
        ("dare;level\n" + rows("{t};{l}", "1", "3"), "1:suave,3:picante"),
        ("dare;level\n" + rows("{t};{l}", "★", "★★"), "★:suave,★★:picante"),
        (xlsx(A=objects(1, 3, lambda t, v: [t, v])), "1:suave,3:picante"),
        (under("Level 1", "Level 2"), "1:suave,2:picante"),
        (
            json.dumps(objects(False, True, lambda t, v: {"text": t, "nsfw": v})),
            "false:suave,true:picante",
        ),
        (under("En casa:\n", "En la calle:\n", "- {t}"), "en casa:suave,en la calle:picante"),
        (under("# De día: uno, dos", "# De noche"), "De día: uno dos:suave,de noche:picante"),
        (rows("{t} ({l})", "suave", "picante"), "suave:suave,picante:picante"),
        (rows("[{l}] {t}", "easy", "hard"), "easy:suave,hard:picante"),
        (under("# A", "# B") + "# Rules\nBe kind", "a:suave,b:picante,rules:skip"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_numbers_symbols_headings_and_tags_mean_what_the_player_says(file, levels):
    assert refused(file, default=SUAVE).extra["word"]
    assert read(file, levels=levels) == TWO_LEVELS


@pytest.mark.parametrize(
    ("first", "second", "levels"),
    [
        ("Round 1", "Round 2", "round 1:suave,round 2:picante"),
        ("😇", "🌶️🌶️", "😇:suave,🌶🌶:picante"),
        ("Al empezar", "Y ahora los picantes", "al empezar:suave,y ahora los picantes:picante"),
        ("For all", "Spicy dares for two", "for all:suave,spicy dares for two:picante"),
        ("EN CASA", "EN LA CALLE", "en casa:suave,en la calle:picante"),
    ],
)
def test_an_unmarked_line_is_a_dare_until_the_player_calls_it_a_level(first, second, levels):
    file = under(first, second)
    assert read(file, default=SUAVE) == [("suave", t) for t in (first, *MILD, second, *BOLD)]
    assert read(file, levels=levels) == TWO_LEVELS


@pytest.mark.parametrize(
    "lines",
    [
        ["Llama a casa — antes de las 7:30", "[07:00] Haz café", "[07:10] Di a Bea: hola", *TEXTS],
        ["[07:00] Haz café", "[07:10] Di a Bea: hola", *TEXTS],
        [f"{text} — 9:0{n}" for n, text in enumerate(TEXTS)],
        [*TEXTS, "2/3/27, 21:40 - Ana: hola"],
        ["Retos para el pueblo", *TEXTS, "Hard questions are yours to answer tonight"],
        [*(f"- {text}" for text in TEXTS), "Sin guion", "Ni *este*"],
        ["1. Cuenta hasta diez", *TEXTS],
        ["Salta,corre", *TEXTS],
        ["Aquí van:", "```", *TEXTS, "```", "¿Más?"],
        ['"Hola"', *TEXTS[1:], "Adiós"],
    ],
    ids=lambda lines: lines[0][:20] + lines[-1][:9],
)
def test_a_file_that_fits_no_format_whole_is_a_dare_a_line_as_typed(lines):
    found = reading("\n".join(lines), default=SUAVE)
    assert (found.deck(), found.skipped) == ([("suave", line) for line in lines], [])


@pytest.mark.parametrize(
    ("file", "unread"),
    [
        ("reto;+18\n" + rows("{t};{l}", "no", "sí"), ["+18"]),
        (each("{n};{t};Ana"), ["1", "Ana"]),
        (json.dumps([{"text": text, "by": "Ana"} for text in TEXTS]), ["by"]),
        (
            xlsx(A=[["reto", *[""] * 70, "lejos"], *([t, *[""] * 70, "x"] for t in TEXTS)]),
            ["lejos"],
        ),
    ],
    ids=["named", "unnamed", "json", "past the last that is read"],
)
def test_each_column_that_was_not_read_is_named(file, unread):
    found = reading(file, default=SUAVE)
    assert found.deck() == ALL_SUAVE
    assert [line.text for line in found.skipped if line.reason == "column"] == unread


def test_markdown_loses_neither_a_links_address_nor_a_cell_past_the_header():
    linked = each("- {t}") + "- Baila [esto](https://example.com/a)"
    assert read(linked, default=SUAVE)[5] == ("suave", "Baila esto (https://example.com/a)")
    table = "| # | Reto |\n|-|-|\n" + each("| {n} | {t} |") + "| 6 | Cara \\| cruz |\n"
    assert read(table, default=SUAVE)[5] == ("suave", "Cara | cruz")
    assert refused(table.replace("\\", ""), default=SUAVE).extra == {"line": 8, "word": "cruz"}


def test_markdowns_prose_is_listed_line_by_line():
    found = reading(
        "# Ours\n\nMade by\nus all\n\n" + each("- {t}") + "\n[Ana]: canta", default=SUAVE
    )
    assert [(line.at.line, line.text, line.reason) for line in found.skipped] == [
        (1, "Ours", "heading"),
        (3, "Made by", "note"),
        (4, "us all", "note"),
        (12, "[Ana]: canta", "note"),
    ]


def test_a_list_is_markdown_however_much_prose_stands_apart_from_it():
    file = "# Ours\n\n" + "Made by us all.\n" * 20 + "\n" + each("- {t}")
    assert read(file, default=SUAVE) == ALL_SUAVE


def test_plain_lines_that_run_into_bullets_are_not_taken_for_prose():
    lines = [*TEXTS, "Elige una:", "- baila", "- canta"]
    assert read("# Ours\n" + "\n".join(lines), default=SUAVE) == [("suave", t) for t in lines]


def test_headings_in_the_plural_and_a_lone_one_give_their_level():
    assert read(under("Retos suaves", "Retos picantes"), default=SUAVE) == TWO_LEVELS
    assert read("INFERNAL\n" + each("{t}"), default=SUAVE) == [("infernal", t) for t in TEXTS]


@pytest.mark.parametrize("levels", ["easy", "easy:hot", ":suave", "a:suave,A:picante"])
def test_levels_that_make_no_sense_are_refused(levels):
    assert refused(each("{t}"), levels=levels).field == "levels"


def test_columns_in_doubt_are_listed_and_then_picked_by_name_or_number():
    file = "es;en;nivel\n" + each("{t};Dare {n} in English;suave")
    asked = reading(file)
    assert [(c.number, c.name) for c in asked.source.columns] == [
        (1, "es"),
        (2, "en"),
        (3, "nivel"),
    ]
    assert (asked.source.column, asked.cards) == (None, [])
    assert read(file, column="ES") == read(file, column="1") == ALL_SUAVE
    assert read(file, column="2")[0] == ("suave", "Dare 1 in English")
    assert refused(file, column="4").field == "column"


def test_what_looks_like_markup_in_a_dare_stays():
    texts = ["Calcula 2*3*4", "Di <b>hola</b>", "Rellena ___ con algo", "-3 grados", "#selfie"]
    texts += ["Di p*ta m*dre", "Di j**er y c**o", "Sé d`Artagnan o d`Alembert", "~~~ haz la ola"]
    texts += ["> 10 flexiones", ">5 saltos", "# de tu móvil al revés", "# y otra #", "+ de 5"]
    texts += ["Haz ¯\\_(ツ)_/¯", "Pon ^_^ y luego -_-", "Pon cara de *_*", "Saluda (*^^*)"]
    assert read(each("- {t}", texts), default=SUAVE) == [("suave", text) for text in texts]
    nested = each("- {t}") + "- Elige una:\n  - baila\n  - canta\n"
    assert read(nested, default=SUAVE)[5:] == [("suave", "Elige una:\n- baila\n- canta")]
    detailed = "- Esconde algo\n  - en la cocina\n" + each("- {t}")
    assert read(detailed, default=SUAVE) == [("suave", "Esconde algo\n- en la cocina"), *ALL_SUAVE]


def test_what_an_editor_escaped_is_read_as_it_showed():
    file = each("- {t}") + "- **¡Haz** ¯\\\\\\_(ツ)\\_/¯\\!"
    assert read(file, default=SUAVE)[5:] == [("suave", "¡Haz ¯\\_(ツ)_/¯!")]


@pytest.mark.parametrize("mark", [" - ", ": "])
def test_a_number_before_a_dash_stays_unless_the_list_counts(mark):
    def numbered(*numbers):
        return [f"{number}{mark}{text}" for number, text in zip(numbers, TEXTS, strict=True)]

    for amounts in (numbered(10, 10, 10, 10, 10), numbered(1, 2, 5, 10, 20)):
        assert read("\n".join(amounts), default=SUAVE) == [("suave", text) for text in amounts]
    for numbers in ((1, 2, 3, 4, 5), (21, 22, 23, 24, 25), (1, 2, 4, 5, 6), (1, 2, 3, 1, 2)):
        assert read("\n".join(numbered(*numbers)), default=SUAVE) == ALL_SUAVE


def test_a_name_that_json_repeats_is_refused_and_not_lost():
    file = f'{{"suave": {json.dumps(MILD)}, "picante": {json.dumps(TEXTS)}, "suave": ["Otro"]}}'
    assert refused(file).extra == {"word": "suave"}


SAVED = [
    ("suave", "Canta una canción de cuna"),
    ("suave", "Baila, salta y saluda"),
    ("picante", "Di «ñandú» diez veces; sin reírte"),
    ("picante", 'Grita "¡olé!" en el balcón'),
    ("intenso", "Elige una:\na) baila\nb) canta"),
    ("infernal", "Paga 1,50 € por un chiste"),
]
FILES = sorted(Path(__file__).parent.glob("files/[!.R]*"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_spreadsheet_gives_the_same_deck_whichever_program_saved_it(path):
    assert len(FILES) == 9
    assert read(path.read_bytes()) == SAVED


def test_a_workbook_names_the_row_at_fault_and_asks_which_of_two_lists():
    mine, other = [[text, "suave"] for text in TEXTS], [["Otro\nmás", "picante"]] * 5
    file = xlsx(Nuestros=mine, Otros=[*other, ["Salta", "fuerte"]])
    assert "Several sheets" in refused(file).detail(Locale.EN)
    assert read(file, sheet="nuestros") == ALL_SUAVE
    assert refused(file, sheet="2").detail(Locale.EN).startswith("Row 6: “fuerte”")


def test_a_workbook_that_unpacks_too_far_is_refused_unopened(monkeypatch):
    monkeypatch.delattr(workbooks, "subprocess")
    file = xlsx(A=" " * workbooks.MOST_UNPACKED)
    assert "unpacks to more than 20 MB" in refused(file).detail(Locale.EN)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_a_tiny_workbook_whose_grid_is_huge_meets_the_cap_on_memory():
    file = xlsx(A=cell("A1", "Canta") + cell("XFD1000", "Baila"))  # 16 million cells: 500 MB
    assert "too large to open" in refused(file).detail(Locale.EN)


def _is_a_dare(text):
    try:
        return user_text.DARE.clean(text) == text
    except user_text.BadText:
        return False


PIECES = [*"=+-@'\",;|\n #*\xa0\u0301\u200b\ufffd\ufeff", "suave", "text", "1. ", "```", "x"]
dares = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(_is_a_dare)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(Intensity), dares), min_size=5, max_size=8))
def test_a_downloaded_deck_is_read_to_the_letter(deck):
    assert read(as_downloaded(deck)) == deck


def test_a_download_that_a_spreadsheet_saved_again_loses_its_apostrophes():
    file = "text;intensity\n'=1+1;suave\n'Hola';suave\n" + each("{t};suave")
    assert read(file)[:2] == [("suave", "=1+1"), ("suave", "'Hola'")]
