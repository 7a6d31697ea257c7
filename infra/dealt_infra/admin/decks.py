"""Whole decks: publishing one for everybody, withdrawing one, and putting it back."""

import json
from pathlib import Path

from dealt_core.games.decks import publishing, takedowns
from dealt_infra.admin.terminal import Refusal, Row

MOST_BYTES = 4_000_000


def publish(file: str) -> Row:
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"{file} has more than {MOST_BYTES:,} bytes.")
        # Given bytes, json tells UTF-8 from UTF-16, with a byte order mark or without.
        edition = publishing.publish(json.loads(data))
    except OSError as error:
        raise Refusal(f"Could not read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{file} is not UTF-8. Save it as that, and try again.") from None
    except (json.JSONDecodeError, RecursionError) as error:
        raise Refusal(f"{file} is not JSON: {error}.") from None
    except ValueError as error:
        raise Refusal(f"{file} was not published. {error}") from None
    return {"deck": edition.id, "version": edition.version, "dares": len(edition.dares)}


def withdraw(deck: str) -> Row:
    if not takedowns.withdraw_deck(deck):
        raise Refusal(f"There is no deck {deck}.")
    return {"deck": deck, "withdrawn": True}


def restore(deck: str) -> Row:
    if not takedowns.restore_deck(deck):
        raise Refusal(f"There is no withdrawn deck {deck}.")
    return {"deck": deck, "withdrawn": False}
