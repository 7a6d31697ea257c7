"""What the built-in decks hold, read from their files."""

import hashlib
import json
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

from dealt_core.games.decks import builtin
from dealt_core.players import moderation, user_text
from dealt_rules.dealt.cards import Intensity

DATA = Path(builtin.__file__).parent / "data"
LANGUAGES = ("es", "en")
# The fewest dares of each deck: in all, at `suave`, and at `suave` from afar.
FEWEST = {
    "pareja": (280, 150, 60),
    "piso": (280, 150, 0),
    "familia": (280, 150, 60),
    "amigos": (280, 150, 60),
    "viaje": (200, 128, 0),
    "fiesta": (200, 128, 0),
}
RELEASED = {
    "pareja.1": "1ce6909abde8",
    "piso.1": "bb6b50ec82bc",
    "familia.1": "bb66f7241c61",
    "amigos.1": "f4b334da1da7",
    "pareja.2": "191eb0d46dec",
    "piso.2": "8d4774586e6f",
    "familia.2": "e24025a8ad10",
    "amigos.2": "567359d72041",
    "viaje.1": "d23f20e2dfaf",
    "fiesta.1": "3154f9af1f26",
    "amigos.3": "78ec4c8a0af1",
    "pareja.3": "9bf254a5be6c",
    "piso.3": "145eb4ddc636",
    "familia.3": "ecb2cac268f9",
    "viaje.2": "95500d06032d",
    "fiesta.2": "fb67661881b6",
}


@cache
def read(edition):
    return json.loads((DATA / f"{edition}.json").read_text(encoding="utf-8"))


def versions(deck):
    return [read(f"{deck}.{n}") for n in range(1, len(list(DATA.glob(f"{deck}.*.json"))) + 1)]


def dares(deck, intensity=None):
    newest = versions(deck)[-1]["dares"]
    return [dare for dare in newest if intensity in (None, dare["intensity"])]


def digest(deck):
    return hashlib.sha256(json.dumps(deck, sort_keys=True).encode()).hexdigest()[:12]


def words(text):
    """Those of four letters or more, without case or accents."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return set(re.findall(r"[a-z]{4,}", plain))


def overlap(one, other):
    return len(one & other) / len(one | other)


def near_equal(texts):
    """The pairs of names whose texts share half of their words."""
    bags = {name: words(text) for name, text in texts.items()}
    earlier, pairs = defaultdict(list), []
    for name, bag in bags.items():
        shared = Counter(other for word in bag for other in earlier[word])
        pairs += [
            (other, name)
            for other, count in shared.items()
            if 2 * count >= len(bag) and overlap(bag, bags[other]) >= 0.5
        ]
        for word in bag:
            earlier[word].append(name)
    return pairs


def test_every_deck_on_offer_is_checked_here():
    assert {path.name.split(".")[0] for path in DATA.glob("*.json")} == set(FEWEST)
    assert {"pareja", "piso", "familia", "amigos"} <= set(builtin.CURRENT) <= set(FEWEST)


@pytest.mark.parametrize("deck", FEWEST)
def test_a_deck_has_enough_dares_of_every_intensity(deck):
    in_all, suave, _ = FEWEST[deck]
    assert len({dare["id"] for dare in dares(deck)}) == len(dares(deck)) >= in_all
    assert len(dares(deck, "suave")) >= suave
    assert all(len(dares(deck, intensity.value)) >= 15 for intensity in Intensity)
    assert len(dares(deck, "infernal")) >= (60 if deck in ("amigos", "fiesta") else 45)


@pytest.mark.parametrize("deck", FEWEST)
def test_a_dare_that_speaks_of_days_says_how_many_it_takes(deck):
    said = {
        r"\b(for|in|within|take|have|spend) two (days|nights|mornings)": 2,
        r"\b(for|in|within|take|have|spend) three (days|nights|mornings)(?! later)": 3,
        r"\b(you have|for) a week\b": 7,
    }
    for dare in dares(deck):
        assert "long" not in dare
        for words, days in said.items():
            assert dare.get("days") == days or not re.search(words, dare["en"].lower()), dare


@pytest.mark.parametrize("deck", FEWEST)
def test_the_filter_finds_nothing_in_what_a_child_is_dealt(deck):
    texts = [dare[language] for dare in dares(deck, "suave") for language in LANGUAGES]
    assert [text for text in texts if moderation.is_adult(text)] == []
    assert [text for text in texts if moderation.mask(text) != text] == []


@pytest.mark.parametrize("deck", FEWEST)
def test_a_deck_has_enough_suave_dares_for_a_night_and_for_four_months(deck):
    long = Counter("days" in dare for dare in dares(deck, "suave"))
    assert long[True] >= 25
    assert long[False] >= 100


@pytest.mark.parametrize("deck", [deck for deck, (_, _, remote) in FEWEST.items() if remote])
def test_a_deck_for_people_apart_has_enough_suave_dares_from_afar(deck):
    long = Counter("days" in dare for dare in dares(deck, "suave") if "remote" in dare)
    assert long[True] >= 16
    assert long[False] >= FEWEST[deck][2]


@pytest.mark.parametrize("edition", RELEASED)
def test_a_file_names_itself_and_holds_only_known_keys(edition):
    deck = read(edition)
    assert f"{deck['id']}.{deck['version']}" == edition
    for dare in deck["dares"]:
        assert dare.keys() - {"remote", "long", "days"} == {"id", "intensity", *LANGUAGES}
        assert dare["intensity"] in {intensity.value for intensity in Intensity}
        assert dare.get("remote", True) is dare.get("long", True) is True


@pytest.mark.parametrize("deck", FEWEST)
def test_every_text_is_in_both_languages_and_would_pass_as_a_players_own(deck):
    newest = versions(deck)[-1]
    for entry in (*newest["dares"], newest["name"], newest["about"]):
        texts = [entry[language] for language in LANGUAGES]
        assert len(set(texts)) == len(LANGUAGES)
        assert [user_text.DARE.clean(text) for text in texts] == texts


def test_no_dare_appears_twice_in_any_deck():
    every = [dare for deck in FEWEST for dare in dares(deck)]
    texts = Counter(dare[language].lower() for dare in every for language in LANGUAGES)
    assert [text for text, times in texts.items() if times > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_dare_is_another_with_a_few_words_changed(language):
    texts = {(deck, dare["id"]): dare[language] for deck in FEWEST for dare in dares(deck)}
    assert near_equal(texts) == []


def test_a_dare_with_a_few_words_changed_would_be_found():
    texts = {
        "mop": "Friega el suelo bailando un tango con la fregona. Tiene que haber pasión.",
        "hen": "Eres una gallina y acabas de poner un huevo enorme.",
        "broom": "BARRE el suelo bailando un tango con la escoba: ¡tiene que haber pasion!",
    }
    assert near_equal(texts) == [("mop", "broom")]


@pytest.mark.parametrize("deck", [deck for deck in FEWEST if len(versions(deck)) > 1])
def test_an_id_names_the_same_dare_in_every_version(deck):
    """What a player has met or vetoed is remembered by id. A new dare takes a new one."""
    before = {}
    for version in versions(deck):
        for dare in version["dares"]:
            now = words(" ".join(dare[language] for language in LANGUAGES))
            assert overlap(now, before.get(dare["id"], now)) >= 0.5, dare
            before[dare["id"]] = now


def test_a_released_version_keeps_its_dares_with_their_intensities_and_texts():
    """Tables in play name these by id. To change a deck, add its next version."""
    assert {path.stem: digest(read(path.stem)) for path in DATA.glob("*.json")} == RELEASED
