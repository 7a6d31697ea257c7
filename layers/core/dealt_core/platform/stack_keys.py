"""Secrets that a stack makes for itself, once. In the store they outlive upgrades and restores."""

from collections.abc import Callable

from pynamodb.attributes import UnicodeAttribute

from dealt_core.platform import store
from dealt_core.platform.store import Item, Key


class StackKey(Item, discriminator="stack_key"):
    secret = UnicodeAttribute()
    public = UnicodeAttribute(null=True)

    @staticmethod
    def key(name: str) -> "Key[StackKey]":
        return Key(StackKey, f"KEY#{name}", "KEY")


def get_or_make(name: str, make: Callable[[], tuple[str, str | None]]) -> StackKey:
    """`make` gives a secret and its public half. Of several made at once, the first stands."""
    key = StackKey.key(name)
    if kept := store.get(key):
        return kept
    secret, public = make()
    store.try_write(store.put(key.new(secret=secret, public=public), StackKey.pk.does_not_exist()))
    kept = store.get(key)
    assert kept is not None
    return kept
