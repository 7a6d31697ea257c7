"""Whole decks: publishing one for everybody, withdrawing one, and putting it back."""

from typing import Any

from dealt_core.admin import log
from dealt_core.admin.answers import Refusal, Row
from dealt_core.games.decks import publishing, takedowns


def publish(deck: Any, *, file: str) -> Row:
    """`deck` is the JSON that `file` holds."""
    with log.doing("publish", str(deck.get("id")) if isinstance(deck, dict) else ""):
        try:
            edition = publishing.publish(deck)
        except ValueError as error:
            raise Refusal(f"{file} was not published. {error}") from None
    return {"deck": edition.id, "version": edition.version, "dares": len(edition.dares)}


def withdraw(deck: str) -> Row:
    with log.doing("withdraw-deck", deck):
        if not takedowns.withdraw_deck(deck):
            raise Refusal(f"There is no deck {deck}.")
    return {"deck": deck, "withdrawn": True}


def restore(deck: str) -> Row:
    with log.doing("restore-deck", deck):
        if not takedowns.restore_deck(deck):
            raise Refusal(f"There is no withdrawn deck {deck}.")
    return {"deck": deck, "withdrawn": False}
