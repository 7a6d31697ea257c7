"""Addresses in the one spelling that is stored, and those that must get no more mail."""

import unicodedata

from pynamodb.attributes import UnicodeAttribute

from dealt_core import chance
from dealt_core.platform.store import Item, Key

LONGEST = 254


def clean(text: str) -> str:
    """Lower case and ASCII, with the domain in Punycode, as SES needs. Else ValueError."""
    # Imported here: it is slow to load, and few requests hold an address.
    from email_validator import validate_email

    if len(text) > 4 * LONGEST:
        raise ValueError("too long for an address")
    # People paste "Ana <ana@example.com>", and contact lists add marks that cannot be seen.
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    bare = visible.strip().split("<", 1)[-1].removesuffix(">").removeprefix("mailto:")
    checked = validate_email(
        bare,
        allow_smtputf8=False,
        check_deliverability=False,
        test_environment=True,
    )
    assert checked.ascii_email is not None
    return checked.ascii_email.lower()


def undotted(address: str) -> str:
    """Gmail ignores dots, so all that differ only by them are one address."""
    local, _, domain = address.lower().rpartition("@")
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return f"{local}@{domain}"


def mailbox(address: str) -> str:
    """One spelling for all that reach the same person, whatever their `+tag`."""
    local, _, domain = undotted(address).rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"


def digest(address: str) -> str:
    return chance.digest(address.lower())[:32]


def partition(address: str) -> str:
    return f"INBOX#{digest(address)}"


class Suppressed(Item, discriminator="suppressed"):
    """It bounced or complained. Only a digest is kept, so this can outlive an account."""

    cause = UnicodeAttribute()

    @staticmethod
    def key(address: str) -> "Key[Suppressed]":
        return Key(Suppressed, partition(address), "SUPPRESSED")
