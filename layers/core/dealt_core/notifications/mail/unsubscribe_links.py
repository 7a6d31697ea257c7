"""The link at the foot of a mail, which works with no sign-in (RFC 8058).

It is signed, so no mail stores anything, and it speaks only for the address that it went to.
"""

import hmac
from dataclasses import dataclass

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance
from dealt_core.notifications.policy import MailKind
from dealt_core.platform import stack_keys, store
from dealt_core.platform.stack_keys import StackKey
from dealt_core.platform.store import Key
from dealt_core.players import addresses
from dealt_core.players.profiles import PlayerItem, Profile, partition, unless_leaving

_KEY = "unsubscribe"


class Unsubscriber(PlayerItem, discriminator="unsubscriber"):
    """A summary's link as format 1 kept it. None is written now."""

    inbox = UnicodeAttribute()  # the digest of the address

    @staticmethod
    def key(token: str) -> "Key[Unsubscriber]":
        player = token.partition("-")[0]
        return Key(Unsubscriber, partition(player), f"UNSUBSCRIBE#{chance.digest(token)[:32]}")


@dataclass(frozen=True)
class Subscription:
    reader: Profile
    kind: MailKind


def link(base_url: str, reader: Profile, kind: MailKind) -> str:
    key = stack_keys.get_or_make(_KEY, lambda: (chance.new_secret(), None))
    return f"{base_url}/v1/unsubscribe/{_token(key, reader, kind)}"


def subscription(token: str) -> Subscription | None:
    keys = Profile.key(token.partition("-")[0]), StackKey.key(_KEY), Unsubscriber.key(token)
    found = store.read(*keys)
    reader, key, stored = unless_leaving(found.get(keys[0])), found.get(keys[1]), found.get(keys[2])
    if reader is None or not reader.email or not token.isascii():
        return None
    if stored and stored.inbox == addresses.digest(reader.email):
        return Subscription(reader, MailKind.SUMMARIES)
    for kind in MailKind:
        if key and hmac.compare_digest(token, _token(key, reader, kind)):
            return Subscription(reader, kind)
    return None


def _token(key: StackKey, reader: Profile, kind: MailKind) -> str:
    signed = f"{reader.player} {kind} {reader.email}".encode()
    return f"{reader.player}-{hmac.new(key.secret.encode(), signed, 'sha256').hexdigest()[:32]}"
