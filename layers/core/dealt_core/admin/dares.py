"""Withdrawing dares from play, and restoring them."""

from typing import NamedTuple

from dealt_core.admin import log, players
from dealt_core.admin.answers import Refusal, Row
from dealt_core.games.decks import bulletin, catalogue, own, published, withdrawn
from dealt_core.games.decks.edition import Edition
from dealt_core.platform import store
from dealt_core.platform.problems import Problem


class Spot(NamedTuple):
    """Where a dare is. Written `piso:12`, or with the version of a player's deck: `ID:3:12`."""

    deck: str
    version: int
    dare: int

    @staticmethod
    def parse(text: str) -> "Spot":
        deck, *numbers = text.split(":")
        if all(number.isdecimal() and len(number) < 10 for number in numbers):
            if catalogue.is_shared(deck) and len(numbers) == 1:
                return Spot(deck, _shared().get(deck, 0), int(numbers[0]))
            if not catalogue.is_shared(deck) and len(numbers) == 2:
                return Spot(deck, int(numbers[0]), int(numbers[1]))
        raise Refusal(f"{text} names no dare. `dealt admin deck piso` shows how they are named.")

    def __str__(self) -> str:
        version = "" if catalogue.is_shared(self.deck) else f"{self.version}:"
        return f"{self.deck}:{version}{self.dare}"


def describe(spot: Spot) -> Row:
    head = None if catalogue.is_shared(spot.deck) else store.get(own.Head.key(spot.deck))
    return {
        "dare": str(spot),
        "text": text_of(spot),
        "deck_owner": players.named(head.owner if head else None),
        "withdrawn": str(spot) in _entries(),
    }


def text_of(spot: Spot) -> str | None:
    return _text(_edition(spot.deck, spot.version), spot.dare)


def in_deck(deck: str) -> list[Row]:
    if (edition := _current(deck)) is None:
        raise Refusal(f"There is no deck {deck}. Everybody has: {', '.join(_shared())}.")
    entries = _entries()
    return [
        {"dare": name, "text": _text(edition, dare), "withdrawn": name in entries}
        for dare in edition.texts
        for name in [str(Spot(deck, edition.version, dare))]
    ]


def listing() -> list[Row]:
    return [describe(spot) for spot in sorted(map(Spot.parse, _entries())) if _alive(spot)]


def withdraw(dare: str) -> list[Row]:
    return _change(dare, out=True)


def restore(dare: str) -> list[Row]:
    return _change(dare, out=False)


def _change(dare: str, *, out: bool) -> list[Row]:
    spot = Spot.parse(dare)
    text = text_of(spot)
    if text is None and str(spot) not in _entries():
        raise Refusal(f"There is no dare {dare}, or no table can be dealt it any more.")
    spots = sorted({spot, *_copies(spot.deck, text)})
    with log.doing("withdraw" if out else "restore", str(spot)):
        for each in spots:
            store.try_write(*withdrawn.changing(*each, withdrawn=out))
    _prune()
    return [describe(each) for each in spots]


def _copies(deck: str, text: str | None) -> list[Spot]:
    """Its owner may have saved the deck again since the report, with the dare still in it."""
    edition = None if catalogue.is_shared(deck) else _current(deck)
    if edition is None:
        return []
    return [Spot(deck, edition.version, n) for n in edition.texts if _text(edition, n) == text]


def _prune() -> None:
    """Every request on a table pays to read the list, so dead decks must not stay on it."""
    for spot in map(Spot.parse, _entries()):
        if not _alive(spot):
            store.try_write(*withdrawn.changing(*spot, withdrawn=False))


def _entries() -> set[str]:
    return set(bulletin.read().dares or ())


def _shared() -> dict[str, int]:
    return published.newest(bulletin.read())


def _alive(spot: Spot) -> bool:
    if catalogue.is_shared(spot.deck):
        return True
    return store.get(own.DeckPage.key(spot.deck, spot.version, 0)) is not None


def _current(deck: str) -> Edition | None:
    if catalogue.is_shared(deck):
        return _edition(deck, _shared().get(deck, 0))
    head = store.get(own.Head.key(deck))
    return _edition(deck, int(head.version)) if head else None


def _edition(deck: str, version: int) -> Edition | None:
    try:
        return catalogue.edition(deck, version) if version else None
    except (store.ConditionFailed, Problem):
        return None  # its pages have been tidied away, or it never was


def _text(edition: Edition | None, dare: int) -> str | None:
    texts = edition.texts.get(dare) if edition else None
    return " / ".join(texts.values()) if texts else None
