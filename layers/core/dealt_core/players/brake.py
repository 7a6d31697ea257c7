"""What the operator can change for everybody with no deployment: sign-ups, a banner, the filter."""

from pynamodb.attributes import BooleanAttribute, UnicodeSetAttribute

from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Item, JsonAttribute, Key, ReadItems
from dealt_core.platform.store.reads import CachedItem
from dealt_core.texts import Locale, Text


class Brake(Item, discriminator="brake"):
    sign_ups_paused = BooleanAttribute(null=True)
    banner = JsonAttribute(null=True)  # by language
    words = UnicodeSetAttribute(null=True)


KEY = Key(Brake, "BRAKE", "BRAKE")
CACHED = CachedItem(KEY, seconds=30)


def banner(locale: Locale) -> str | None:
    brake = CACHED.item
    return locale.choose(brake.banner) if brake and brake.banner else None


def words() -> list[str]:
    return sorted(CACHED.item.words or ()) if CACHED.item else []


def require_sign_ups(found: ReadItems, locale: Locale) -> None:
    """`found` must have been asked for `KEY`. A newcomer has no other way to read the banner."""
    brake = found.get(KEY)
    if brake and brake.sign_ups_paused:
        told = brake.banner and Text("operator.paused_because", banner=locale.choose(brake.banner))
        raise Problem("sign_ups_paused", detail=told or None)
