"""Pausing sign-ups, the banner, and the operator's words for the filter."""

from collections.abc import Iterable, Mapping

from pynamodb.expressions.update import Action

from dealt_core.admin import log
from dealt_core.admin.answers import Refusal, Row, cleaned
from dealt_core.platform import store
from dealt_core.players.brake import CACHED, KEY, Brake
from dealt_core.players.user_text import TextKind
from dealt_core.players.words import words_of
from dealt_core.texts import Locale

BANNER = TextKind(200)
WORD = TextKind(40)
MOST_WORDS = 200


def show() -> Row:
    brake = store.get(KEY) or KEY.new()
    return {
        "sign_ups": "paused" if brake.sign_ups_paused else "open",
        **{f"banner_{locale}": (brake.banner or {}).get(locale) for locale in Locale},
        "words": sorted(brake.words or ()),
    }


def pause_sign_ups() -> Row:
    return _change("pause-sign-ups", "", Brake.sign_ups_paused.set(True))


def resume_sign_ups() -> Row:
    return _change("resume-sign-ups", "", Brake.sign_ups_paused.remove())


def set_banner(texts: Mapping[str, str | None]) -> Row:
    """By language. A player whose language is left out reads the first."""
    banner = {tag: cleaned(text, BANNER, "A banner") for tag, text in texts.items() if text}
    if not banner:
        raise Refusal("Give the banner's text in at least one language.")
    return _change("banner", " / ".join(banner.values()), Brake.banner.set(banner))


def clear_banner() -> Row:
    return _change("clear-banner", "", Brake.banner.remove())


def add_words(given: Iterable[str]) -> Row:
    words = _words(given)
    if wordless := [word for word in words if not any(w.folded for w in words_of(word))]:
        raise Refusal(f"The filter finds only words, and there is none in {wordless[0]}.")
    if len({*words, *show()["words"]}) > MOST_WORDS:
        raise Refusal(f"The filter takes {MOST_WORDS} words of yours. Remove some first.")
    return _change("add-words", ", ".join(words), Brake.words.add(set(words)))


def remove_words(given: Iterable[str]) -> Row:
    words = _words(given)
    if unknown := sorted({*words} - {*show()["words"]}):
        raise Refusal(f"{unknown[0]} is not among the words that you have added.")
    return _change("remove-words", ", ".join(words), Brake.words.delete(set(words)))


def _words(given: Iterable[str]) -> list[str]:
    """Commas and line breaks part them."""
    parts = (part for text in given for line in text.splitlines() for part in line.split(","))
    words = {cleaned(part, WORD, "A word or phrase").lower() for part in parts if part.strip()}
    if not words:
        raise Refusal("Give at least one word.")
    return sorted(words)


def _change(action: str, about: str, change: Action) -> Row:
    with log.doing(action, about):
        store.try_write(store.update(KEY, change))
    CACHED.forget()
    return show()
