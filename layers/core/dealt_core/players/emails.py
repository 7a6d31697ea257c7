"""Who owns a confirmed address. There is one owner, however many confirm it at once."""

from pynamodb.attributes import UnicodeAttribute
from pynamodb.expressions.condition import Condition

from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import addresses


class EmailOwner(Item, discriminator="email_owner"):
    """Written and deleted together with the `email` of its owner's profile."""

    owner = UnicodeAttribute()

    @staticmethod
    def key(email: str) -> "Key[EmailOwner]":
        return Key(EmailOwner, addresses.partition(email), "OWNER")


def owner_of(email: str) -> str | None:
    """The player who has confirmed this address, in whichever spelling it is given."""
    try:
        item = store.get(EmailOwner.key(addresses.clean(email)))
    except ValueError:
        return None
    return item.owner if item else None


def claiming(email: str, player: str) -> Write:
    return store.put(EmailOwner.key(email).new(owner=player), _free_or(player))


def freeing(email: str, player: str) -> Write:
    return store.delete(EmailOwner.key(email), _free_or(player))


def _free_or(player: str) -> Condition:
    condition: Condition = EmailOwner.pk.does_not_exist() | (EmailOwner.owner == player)
    return condition
