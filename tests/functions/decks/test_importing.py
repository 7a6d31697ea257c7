"""Files as people save them give the clean file's deck, or a refusal that names the line."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealt_core.texts import Locale
from dealt_rules.dealt.cards import Intensity
from tests.support.deck_files import read, reading, refused

DECK = [
    ("suave", "Canta una canción de cuna"),
    ("picante", "Baila, salta y saluda"),
    ("intenso", "Di «ñandú» diez veces; sin reírte"),
    ("infernal", 'Grita "¡olé!" en el balcón'),
    ("suave", "Paga 1,50 € por un chiste"),
    ("picante", '"Buenos días" a cada planta'),
]
TEXTS = [text for _, text in DECK]
FIVE = "".join(f"Reto número {n},suave\n" for n in range(5))


def saved(*, header=("text", "intensity"), row=lambda n, i, t: (t, i), deck=DECK, **dialect):
    file = io.StringIO()
    rows = [row(number, *card) for number, card in enumerate(deck, start=1)]
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows([header or (), *rows])
    return file.getvalue()


CLEAN = saved()
SAME_DECK = {
    "clean": CLEAN,
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "windows line ends": saved(lineterminator="\r\n"),
    "old mac line ends": saved(lineterminator="\r"),
    "doubled line ends": saved(lineterminator="\r\r\n"),
    "markdown table": "| Reto | Nivel |\n|---|:---:|\n"
    + "".join(f"| {t} | {i} |\n" for i, t in DECK),
    "no last line end": CLEAN.rstrip(),
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "mac roman": CLEAN.encode("mac_roman"),
    "windows-1252": saved(delimiter=";").encode("cp1252"),
    "utf-16 with a mark": saved(delimiter="\t").encode("utf-16"),
    "big-endian with a mark": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "big-endian without a mark": CLEAN.encode("utf-16-be"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "a narrow one after an unquoted comma": CLEAN.replace(
        '"Baila, salta y saluda"', "Baila,\u202fsalta y saluda"
    ),
    "spanish header": saved(header=("RETO", "Intensidad")),
    "wordy header": saved(header=("Texto del reto (máx. 280):", "Nivel de intensidad")),
    "header of its own words": saved(header=("Qué hay que hacer", "Intensidad")),
    "no header": saved(header=None),
    "no header, semicolons": saved(header=None, delimiter=";"),
    "no header, tabs": saved(header=None, delimiter="\t"),
    "header of other words": saved(header=("Acción", "Categoría")),
    "intensities with full stops": saved(row=lambda n, i, t: (t, f"{i}.")),
    "intensities with accents": CLEAN.replace("suave", "suáve"),
    "intensities with emoji": saved(row=lambda n, i, t: (t, f"🌶️ {i}")),
    "full-width intensities": saved(
        row=lambda n, i, t: (t, "".join(chr(ord(char) + 0xFEE0) for char in i))
    ),
    "kinds first, no header": saved(header=None, row=lambda n, i, t: ("Reto", t, i)),
    "a category, then the level": saved(header=None, row=lambda n, i, t: ("En casa", i, t)),
    "numbered within the cell": saved(row=lambda n, i, t: (f"{n}. {t}", i)),
    "answers to a form": saved(
        header=("Marca temporal", "Escribe algo que hacer", "¿Cómo de fuerte es?"),
        row=lambda n, i, t: (f"2/3/2027 9:4{n}:00", t, i),
    ),
    "marks around a name": CLEAN.replace("cuna", "\u2068cuna\u2069"),
    "title": "Retos del piso, 2027\n\nHecho por Ana\n" + CLEAN,
    "title that looks like a header": "Retos;\n;\n" + saved(delimiter=";"),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "sep line, no header": "sep=|\n" + saved(header=None, delimiter="|"),
    "blank rows": '\n,\n"",""\n' + CLEAN.replace("\n", "\n \n,,\n"),
    "repeated header": saved(deck=DECK[:3]) + "\ufeff" + saved(deck=DECK[3:]),
    "padded": saved(header=(" text ", " intensity"), row=lambda n, i, t: (f" {t}\xa0", f" {i} ")),
    "padded outside quotes": saved(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "shouted intensities": saved(row=lambda n, i, t: (t, i.upper())),
    "swapped": saved(header=("intensity", "text"), row=lambda n, i, t: (i, t)),
    "swapped, no header": saved(header=None, row=lambda n, i, t: (i, t)),
    "extra columns": saved(
        header=("carta", "notas", "nivel", "texto", "autor"),
        row=lambda n, i, t: (n, "una nota bastante más larga que el propio reto", i, t, "Ana"),
    ),
    "extra columns, no header": saved(header=None, row=lambda n, i, t: (n, t, i, "de Ana")),
    "author first, no header": saved(header=None, row=lambda n, i, t: ("Ana", t, i)),
    "empty columns": saved(header=("", "reto", "nivel", ""), row=lambda n, i, t: ("", t, i, "")),
    "a thousand empty columns": CLEAN.replace("\n", "," * 1000 + "\n"),
    "numbering runs on": saved(header=("n", "reto", "nivel"), row=lambda n, i, t: (n, t, i))
    + "7,,\n8,,\n",
    "typed, semicolons": "".join(f"{text}; {level}\n" for level, text in DECK),
    "typed under a header": "nivel;reto\n" + "".join(f"{level};{text}\n" for level, text in DECK),
}


@pytest.mark.parametrize("default", [None, Intensity.INFERNAL])
@pytest.mark.parametrize("name", SAME_DECK)
def test_a_file_saved_another_way_gives_the_same_deck(name, default):
    assert read(SAME_DECK[name], default=default) == DECK


@pytest.mark.parametrize("header", ["", "reto,intensidad\n"])
@pytest.mark.parametrize("space", ["", " "])
def test_commas_that_nobody_quoted_stay_in_the_dare(header, space):
    texts = [f"Canta {n}, baila, y saluda" for n in range(4)] + ["Calla"]
    file = header + "".join(f"{text},{space}picante\n" for text in texts)
    assert read(file) == [("picante", text) for text in texts]


@pytest.mark.parametrize(
    "texts",
    [
        TEXTS,
        [f"Canta, baila y cuenta hasta {n}" for n in range(5)],
        [f"Mira al techo; cuenta {n}, por favor" for n in range(5)],
        [f"Paga {n},50 euros" for n in range(5)],
        ['"Hola, sin cerrar', "Elige: dulce, picante, salado", 'Mide 5" de pan', "Calla", "Ríe"],
        ["Escribe un poema, texto, o canción", "Reto (a ciegas)", "Tres", "Cuatro", "🎉"],
        ["Igual"] * 5,
    ],
)
@pytest.mark.parametrize("above", ["", "Reto\n", "Mis retos favoritos\n\nDARE\n"])
def test_a_plain_list_keeps_every_line_whole(texts, above):
    file = above + "\r\n".join(texts)
    assert read(file, default=Intensity.PICANTE) == [("picante", text) for text in texts]


@pytest.mark.parametrize("cells", [1, 3])
def test_a_list_saved_by_a_spreadsheet_loses_the_quotes_that_it_added(cells):
    file = saved(header=None, row=lambda n, i, t: (t, "", "")[:cells])
    assert read(file, default=Intensity.SUAVE) == [("suave", text) for text in TEXTS]


def test_a_quoted_line_break_stays_in_its_dare_and_counts_as_a_line():
    file = 'reto,nivel\r\n"Uno\r\n\r\ndos",suave\r\n' + FIVE
    assert read(file)[0] == ("suave", "Uno\n\ndos")
    problem = refused(file + "Tres,fuerte")
    assert problem.extra == {"line": 10, "row": 8, "word": "fuerte"}
    assert problem.detail(Locale.EN).startswith("Row 8 (line 10 of the text): ")


def test_the_default_is_only_for_rows_without_an_intensity():
    deck = read(FIVE + "Sin nada\nCon hueco,\n", default=Intensity.INTENSO)
    assert deck[4:] == [
        ("suave", "Reto número 4"),
        ("intenso", "Sin nada"),
        ("intenso", "Con hueco"),
    ]


@pytest.mark.parametrize("default", [None, Intensity.SUAVE])
@pytest.mark.parametrize(
    ("file", "line", "word"),
    [
        (FIVE + "\nCanta,fuerte\n", 7, "fuerte"),
        (FIVE + "Canta, picantes\n", 6, "picantes"),
        ("Título\nreto;nivel\nCanta;2\n" + FIVE.replace(",", ";"), 3, "2"),
        ("Canta;1\nBaila;2\nCuenta hasta 10;3\nCorre;1\nGrita;2\n", 1, "1"),
        ("Canta,1\nBaila,2\nCuenta hasta 10,3\nCorre,1\nGrita,2\n", 1, "1"),
        ("sep=,\nCanta,mild\n" + FIVE, 2, "mild"),
        (FIVE.replace("suave", "spicy"), 1, "spicy"),
        (FIVE.replace(",suave", "\tmuy fuerte"), 1, "muy fuerte"),
        (FIVE + "Canta;infernal\n", 6, "infernal"),
        (FIVE + "Canta,,infernal\n", 6, "infernal"),
        (FIVE + "Canta,suave,infernal\n", 6, "infernal"),
        (FIVE + ",picante\n", 6, "picante"),
        ("Uno\nDos\nTres, infernal\nCuatro\nCinco\n", None, None),
        ("Canta (infernal)\n" * 5, 1, "infernal"),
        ("Picante: canta\n" * 5, 1, "Picante"),
        ("Canta\n" * 5 + "INFERNAL\n", 6, "INFERNAL"),
        ("Canta,picante\nUno,\nDos,\nBaila,infernal\nTres,\nCuatro,\n", 1, "picante"),
        ("Sing (hard)\nDance (easy)\n" * 3, 1, "hard"),
        ("1,Canta\n1,Baila\n2,Salta\n2,Corre\n3,Grita\n", 1, "1"),
        ("reto,tipo\n" + "Canta,adultos\nBaila,en casa\n" * 3, 2, "adultos"),
        ("Poco picante\n" + "Canta\n" * 5, 2, "Poco picante"),
        ("nivel,reto\n" + "suave,Paga 1,50 euros\n" * 5, 2, "50 euros"),
    ],
)
def test_an_intensity_is_never_guessed(file, line, word, default):
    problem = refused(file, default=default)
    if line is None:  # which line is at fault depends on whether the others have an intensity
        line, word = (3, "infernal") if default else (1, "Uno")
    assert problem.extra == {"line": line, "word": word}
    assert problem.detail(Locale.ES).startswith(f"Línea {line}: ")
    assert problem.detail(Locale.EN).startswith(f"Line {line}: ")
    assert all(word in problem.detail(locale) for locale in Locale)


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "sent_as", "says"),
    [
        (workbook(), "", "XLSX.*Save it as “CSV UTF-8”"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "", "XLS"),
        (b"{\\rtf1\\ansi Canta}", "", "formatted document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1", "", "image/png"),
        ("<!DOCTYPE html>\n" + FIVE, "", "web page"),
        ('[\n  {"text": "Canta"},\n', "", "Line 2: the JSON is cut short"),
        ('// Mine\n[\n"Canta",\n"Baila"\n]', "", "Line 1: the JSON"),
        ('[{}, {" ": "Canta"}]', "", "Item 2: “Canta” has no intensity"),
        ("[" * 9 + '"Canta"', "", "JSON"),
        ('{"a":' * 9 + '["Canta"]' + "}" * 9, "", "nested more than 6"),
        ('[{"a": 1}, "Canta", "Baila"]', "", "Item 1: this is not a text"),
        ("Cosa;Picor\n" + FIVE.replace(",", ";"), "", "Line 1: .*If this row is a header"),
        ("--x\r\n" + FIVE, "multipart/form-data; boundary=x", "multipart"),
        (CLEAN.encode("cp1252").decode(errors="replace"), "text/csv", "octet-stream"),
        (CLEAN.encode("utf-16").decode(errors="replace"), "text/plain", "octet-stream"),
        (FIVE + "Canci\ufffdn,suave", "", "Line 6: a character is damaged"),
        ((FIVE + "Canta").encode("utf-16")[:-1], "", "Line 6: a character is damaged"),
        ("", "", "at least 5 dares, and the file has 0"),
        ("reto,nivel\nUno,suave", "", "the file has 1"),
        ("Canta,suave\n" * 2001, "", "more than 2000"),
        (FIVE + "x" * 281 + ",suave", "", "Line 6: the dare has more than 280"),
        (FIVE + "Pita\x07,suave", "", "Line 6: .*control character"),
        (FIVE + "\x1a", "", "Line 6: .*control character"),
        (f"```csv\n{CLEAN}```\n", "", "Line 9: “```” has no intensity"),
        ('{"text": "Canta"}\n{"text": "Baila"}\n', "", "Line 2: the JSON"),
        (FIVE + "Canta", "", "Line 6: “Canta” has no intensity"),
        ('"Canta,suave\n' + FIVE, "", "Line 1: a quote is opened"),
        ('"Canta,suave\nMide 5",suave\n' + FIVE, "", "Line 1: a quote is opened"),
        ("reto,nivel,reto,nivel\n" + "Uno,suave,Dos,suave\n" * 5, "", "which column"),
        ("Canta algo;Sing something;suave\n" * 5, "", "which column"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_read_is_told_why(file, sent_as, says):
    problem = refused(file, sent_as=sent_as)
    assert re.search(says, problem.detail(Locale.EN)), problem.detail(Locale.EN)
    assert problem.detail(Locale.ES) != problem.detail(Locale.EN)


def test_the_word_in_a_refusal_is_short_and_printable():
    assert refused(FIVE + "Canta,\x1b" + "y" * 99).extra["word"] == " " + "y" * 39 + "…"


@pytest.mark.parametrize(
    "text",
    [
        "¿Te atreves?",
        "Llama a tu tía",
        "Limpia el baño",
        "Di cómo",
        "Más",
        "Pon música",
        "Ven aquí",
    ],
)
@pytest.mark.parametrize("end", ["\r", "\n"])
def test_mac_roman_is_read_even_for_one_accent(text, end):
    file = end.join(["Uno", "Dos", text, "Cuatro", "Cinco"]).encode("mac_roman")
    found = reading(file, default=Intensity.SUAVE)
    assert (found.encoding, found.deck()[2]) == ("macintosh", ("suave", text))
    assert read(file, default=Intensity.SUAVE, encoding="macintosh")[2] == ("suave", text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Bir şiir oku", "windows-1254"), ("Спой песню", "windows-1251"), ("Más café", "cp850")],
)
def test_another_encoding_is_read_once_it_is_named_and_unicode_stays_unicode(text, encoding):
    file = f"{text},suave\n" * 5
    assert reading(file.encode(encoding)).encoding in ("windows-1252", "macintosh")
    for saved_as in (encoding, "utf-8"):
        found = reading(file.encode(saved_as), encoding=encoding)
        assert (found.encoding, found.deck()[0]) == (saved_as, ("suave", text))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_at_the_end_of_a_long_file_is_read(encoding):
    file = f"{'Canta una nana y baila. ' * 10},suave\n" * 1000 + "Llama a tu tía,suave"
    assert read(file.encode(encoding))[-1] == ("suave", "Llama a tu tía")


@pytest.mark.parametrize(
    "text",
    [
        "Grita ¡síííííí!",
        "Imita a un niño",
        "Mange une crêpe aujourd’hui",
        "Di ÑÑÑÑÑÑ y ¡óóóóólé!",
        "Don’t say it’s your friends’ fault—sing ‘Ánimo’ at 5 o’clock",
        "Pide un hors d’œuvre à l’hôtel – «ÁFRICA»…",
    ],
)
def test_windows_1252_is_not_mistaken_for_another_encoding(text):
    assert read(f"{FIVE}{text},suave".encode("cp1252"))[5] == ("suave", text)


dares = st.text('ab ñ,;\t|"\n', max_size=12).map(lambda text: f"x{text}y".replace("\t", " "))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    deck=st.lists(st.tuples(st.sampled_from(Intensity), dares), min_size=5, max_size=8),
    delimiter=st.sampled_from(",;\t"),
    header=st.sampled_from([None, ("reto", "intensidad")]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"]),
)
def test_whatever_a_csv_writer_saves_is_read_back(deck, delimiter, header, encoding):
    file = saved(deck=deck, header=header, delimiter=delimiter).encode(encoding)
    assert read(file, encoding="windows-1252") == deck  # these are no language's words
