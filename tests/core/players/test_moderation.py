"""The filter masks insults and links, finds dares for adults, and leaves the innocent alone."""

import pytest

from dealt_core.players.moderation import is_adult, mask


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ana es puta", "Ana es •••"),
        ("GILIPOLLAS", "•••"),
        ("el cabron de Luis", "el ••• de Luis"),
        ("Fucking Bob", "••• Bob"),
        ("AnaIdiota", "Ana•••"),
        ("idiot99", "•••99"),
        ("ana_zorra", "ana_•••"),
        ("sh1t", "•••"),
        ("puuuuta", "•••"),
        ("p.u.t.a", "•••"),
        ("pu\u200bta", "•••"),
        ("ｐｕｔａ", "•••"),
        ("Bob, kill yourself", "Bob, •••"),
        ("Go to https://bad.example/x now", "Go to ••• now"),
        ("www.bad.example", "•••"),
        ("Ana win-money.com", "Ana •••"),
        ("t.me/somebody", "•••"),
        ("ｂａｄ．ｃｏｍ", "•••"),
        ("hijodeputa", "•••"),
        ("shitface", "•••"),
        ("Ana carademierda", "Ana •••"),
        ("motherfuckers", "•••"),
        ("sonofabitch", "•••"),
        ("BigDick69", "•••69"),
        ("Bob pornstar", "Bob •••"),
        ("Bob, you moron", "Bob, •••"),
        ("Ana es retrasada", "Ana •••"),
        ("Retrasado", "•••"),
        ("Noche de sexo", "Noche de •••"),
    ],
)
def test_insults_and_links_are_masked(name, shown):
    assert mask(name) == shown


INNOCENT = (
    "Penélope, Scunthorpe, Concha, Dick Grayson, Cassandra, Ana.María, J.R., Mr. Cockburn, Ron, "
    "Computadora, Disputa, Reputación, El Cono, Pollo, Hancock, Shitij, Nazir, Nazia, Fagan, "
    "Maricarmen, MariCarmen, Vergara, Zorrilla, Essex, Piso 3.º B, R2-D2, "
    "Reto a Kike, Viaje a Morón, "
    "Kike, Finde en Morón, Vuelo retrasado, Paki, Cuntis, Slutsky, Clitheroe, Pornchai, Van Dyke, "
    "1717, Íñigo 🂡, محمد, Ｂｅａ"
)


@pytest.mark.parametrize("name", INNOCENT.split(", "))
def test_an_innocent_name_is_left_alone(name):
    assert mask(name) == name
    assert not is_adult(name)


@pytest.mark.parametrize(
    ("dare", "adult"),
    [
        ("Bébete tres chupitos de tequila", True),
        ("Quitate una prenda", True),
        ("Manda una foto desnuda", True),
        ("Fúmate un porro", True),
        ("Take a shot of vodka", True),
        ("Give someone a lap dance", True),
        ("Describe your last s3x dream", True),
        ("Smoke weed with a stranger", True),
        ("Take 2 shots", True),
        ("2shots for Ana", True),
        ("Bebe 3 tragos", True),
        ("Everyone drinks", True),
        ("Toman 2 los que lleguen tarde", True),
        ("Quítate el pantalón", True),
        ("Take your shirt off", True),
        ("Take off your T-shirt", True),
        ("Play beerpong", True),
        ("Drink water, then a beer", True),
        ("🍻", True),
        ("Canta en la azotea", False),
        ("Drink a root beer", False),
        ("Draw a comic strip", False),
        ("Prepara un cóctel sin alcohol", False),
        ("Bebe una cerveza sin alcohol", False),
        ("Llora como un bebé", False),
        ("Take your hat off. Then find a shirt", False),
        ("Bebe un vaso de agua sin respirar", False),
        ("Cuenta quién vino a tu cumpleaños el año pasado", False),
        ("Haz una pajarita de papel", False),
        ("Draw a comic strip of your day", False),
        ("Weed the garden, then sing in the sixth key", False),
    ],
)
def test_sex_drink_and_drugs_are_for_adults(dare, adult):
    assert is_adult(dare) is adult


def test_the_operator_adds_words_to_both_lists(monkeypatch):
    assert (mask("Ana Berzotas"), is_adult("Eat a space cake")) == ("Ana Berzotas", False)
    monkeypatch.setenv("FILTER_WORDS", "berzota*, space cake, !, {x}|..., *")
    assert (mask("Ana Berzotas"), is_adult("Eat a space cake")) == ("Ana •••", True)
