"""The secrets that open the operator's console. Only their digests are kept."""

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance
from dealt_core.platform.store import Item, Key
from dealt_core.players.mail_codes import MailCode


class ConsolePass(Item, discriminator="console_pass"):
    moderator = UnicodeAttribute()  # their address
    then = UnicodeAttribute(null=True)  # the page that a mailed link goes on to

    @staticmethod
    def session(secret: str) -> "Key[ConsolePass]":
        return Key(ConsolePass, _partition(secret), "SESSION")

    @staticmethod
    def link(secret: str) -> "Key[ConsolePass]":
        """Under the sort key of a player's link, so that using its code deletes it likewise."""
        return Key(ConsolePass, _partition(secret), "LINK")


def code_key(request: str) -> Key[MailCode]:
    """Only the browser that asked knows `request`, so nobody else can spend this code's tries."""
    return Key(MailCode, _partition(request), "MAILCODE")


def _partition(secret: str) -> str:
    return f"CONSOLE#{chance.digest(secret)}"
