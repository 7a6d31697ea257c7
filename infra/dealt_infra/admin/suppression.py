"""Addresses that bounced or complained. On AWS they are on two lists: ours and SES's."""

from collections.abc import Callable

from botocore.exceptions import ClientError

from dealt_core.admin import log
from dealt_core.admin.answers import Refusal, Row
from dealt_core.platform import store
from dealt_core.players import addresses, reach
from dealt_core.players.addresses import Suppressed
from dealt_core.players.emails import EmailOwner
from dealt_infra.admin.target import Target


def unsuppress(target: Target, typed: str) -> Row:
    try:
        email = addresses.clean(typed)
    except ValueError:
        raise Refusal(f"{typed} is not an email address.") from None
    with log.doing("unsuppress", "an address"):  # the log outlives an account
        lists = {
            "Dealt": _off_our_list(email),
            "SES": not target.hosting and _off_ses(target, email),
        }
        if not any(lists.values()):
            raise Refusal(f"{email} is on no list of addresses that bounced or complained.")
    return {"email": email, "taken_off": [name for name, listed in lists.items() if listed]}


def found_by(ses_call: Callable[..., object], email: str) -> bool:
    """Makes a call about one address on SES's list, and says whether it was there."""
    try:
        ses_call(EmailAddress=email)
    except ClientError as error:
        said = error.response["Error"]
        # An account in the sandbox cannot manage its list.
        if said.get("Code") == "NotFoundException" or "sandbox" in said.get("Message", ""):
            return False
        raise
    return True


def _off_ses(target: Target, email: str) -> bool:
    return found_by(target.client("sesv2").delete_suppressed_destination, email)


def _off_our_list(email: str) -> bool:
    key = Suppressed.key(email)
    found = store.read(key, EmailOwner.key(email))
    if not found.get(key):
        return False
    owner = found.get(EmailOwner.key(email))
    store.write(store.delete(key), *([reach.changed(owner.owner)] if owner else []))
    return True
