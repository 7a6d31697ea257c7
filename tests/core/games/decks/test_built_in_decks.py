"""The shape of the built-in decks."""

import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

from dealt_core.games.decks import builtin
from dealt_core.players import user_text
from dealt_rules.dealt.state import Intensity

DATA = Path(builtin.__file__).parent / "data"
DECKS = ["pareja", "piso", "familia", "amigos"]
RELEASED = {
    "pareja.1": "1ce6909abde8",
    "piso.1": "bb6b50ec82bc",
    "familia.1": "bb66f7241c61",
    "amigos.1": "f4b334da1da7",
}


def read(edition):
    return json.loads((DATA / f"{edition}.json").read_text(encoding="utf-8"))


def digest(deck):
    return hashlib.sha256(json.dumps(deck, sort_keys=True).encode()).hexdigest()[:12]


def test_the_four_decks_are_built_in():
    assert list(builtin.CURRENT) == DECKS


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_has_enough_dares_of_every_intensity(deck):
    dares = builtin.current(deck).dares
    counts = Counter(dare.intensity for dare in dares)
    assert len({dare.id for dare in dares}) == len(dares) >= 80
    assert counts[Intensity.SUAVE] >= 25
    assert all(counts[intensity] >= 10 for intensity in Intensity)


@pytest.mark.parametrize("deck", DECKS)
def test_every_text_is_in_both_languages_and_would_pass_as_a_players_own(deck):
    edition = builtin.current(deck)
    for spanish, english in (*edition.texts.values(), edition.name, edition.about):
        assert spanish != english
        assert [user_text.DARE.clean(text) for text in (spanish, english)] == [spanish, english]


def test_no_dare_appears_twice_in_any_deck():
    pairs = [pair for deck in DECKS for pair in builtin.current(deck).texts.values()]
    texts = Counter(text.lower() for pair in pairs for text in pair)
    assert [text for text, times in texts.items() if times > 1] == []


def test_a_released_version_keeps_its_dares_with_their_intensities_and_texts():
    """Tables in play name these by id. To change a deck, add its next version."""
    assert {path.stem: digest(read(path.stem)) for path in DATA.glob("*.json")} == RELEASED
