"""The six-digit codes that prove an address: one use, fifteen minutes, five tries."""

import hmac
import unicodedata
from datetime import timedelta

from pynamodb.attributes import UnicodeAttribute, UnicodeSetAttribute
from pynamodb.expressions.condition import size

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players import addresses
from dealt_core.players.link_codes import LinkCode
from dealt_core.players.profiles import partition

DIGITS = 6
LASTS = timedelta(minutes=15)
TRIES = 5


class MailCode(Item, discriminator="mail_code"):
    salt = UnicodeAttribute()
    digest = UnicodeAttribute()
    email = UnicodeAttribute(null=True)  # the address that a player is adding
    # A set of requests, where a count would charge twice for a write that landed and timed out.
    tried = UnicodeSetAttribute(null=True)
    # Anybody can ask for a sign-in code, and guess at one. So each request makes a code of its
    # own, and guesses from other networks than the asker's are counted apart.
    network = UnicodeAttribute(null=True)
    tried_elsewhere = UnicodeSetAttribute(null=True)
    link = UnicodeAttribute(null=True)  # the key of the link code in the same mail

    @staticmethod
    def to_confirm(player: str) -> "Key[MailCode]":
        """Asking again replaces it."""
        return Key(MailCode, partition(player), "MAILCODE")

    @staticmethod
    def to_sign_in(email: str, request: str = "") -> "Key[MailCode]":
        """It names no player, so it can be kept for known and unknown addresses alike."""
        return Key(MailCode, addresses.partition(email), f"MAILCODE{request}")

    def opens(self, typed: str, *, request: str, network: str) -> bool:
        """Take a try, and only then compare: a burst of guesses gets no more than a queue."""
        # A retry is the same try only if it is also the same guess.
        mine = chance.digest(f"{self.salt} {request} {typed}")[:16]
        elsewhere = self.network not in (None, network)
        tried = MailCode.tried_elsewhere if elsewhere else MailCode.tried
        few = size(tried) < TRIES  # type: ignore[no-untyped-call]
        left = tried.does_not_exist() | few | tried.contains(mine)
        taking = store.update(
            self.primary_key, tried.add({mine}), only_if=(MailCode.salt == self.salt) & left
        )
        if not store.try_write(taking):
            return False
        return hmac.compare_digest(chance.digest(self.salt + typed), self.digest)

    def issuing(self) -> Write:
        """Fails if it has landed already, so that repeating it cannot give its tries back."""
        return store.put(self, MailCode.pk.does_not_exist() | (MailCode.salt != self.salt))

    def issued(self) -> bool:
        stored = store.get(self.primary_key)
        return stored is not None and stored.salt == self.salt

    def using(self) -> list[Write]:
        link = [store.delete(Key(LinkCode, self.link, "LINK"))] if self.link else []
        return [store.delete(self.primary_key, MailCode.salt == self.salt), *link]


def as_typed(typed: str) -> str:
    """People paste codes with spaces or a dash, and some keyboards have full-width digits."""
    return "".join(unicodedata.normalize("NFKC", typed).replace("-", " ").split())


def draw(key: Key[MailCode], **attributes: str) -> tuple[str, MailCode]:
    code, salt = f"{chance.rng().randrange(10**DIGITS):0{DIGITS}}", chance.new_secret(128)
    item = key.new(
        salt=salt,
        digest=chance.digest(salt + code),
        ttl=clock.epoch(clock.now() + LASTS),
        **attributes,
    )
    return code, item
