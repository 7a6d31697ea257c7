"""Checking what a passkey has signed. The library is slow to load, so few requests import this."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import webauthn
from webauthn import helpers
from webauthn.helpers.cose import COSEAlgorithmIdentifier
from webauthn.helpers.exceptions import WebAuthnException

from dealt_core import clock
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.platform.problems import invalid
from dealt_core.platform.store import Write
from dealt_core.players import sessions
from dealt_core.players.passkeys import PasskeyItem, id_of
from dealt_core.players.profiles import Profile, unless_leaving
from dealt_core.players.rate_limits import DAY, Limit
from dealt_players.new_sessions import Admission, user_agent
from dealt_players.passkeys import challenges, options, site

SIGN_INS = Limit("passkey", 50, DAY)  # each makes a session that lasts


def registered(credential: dict[str, Any], player: str) -> tuple[PasskeyItem, Write]:
    """The new passkey, and the write that spends its challenge."""
    with _refusing_bad_proofs():
        parsed = helpers.parse_registration_credential_json(credential)
        challenge = helpers.parse_client_data_json(parsed.response.client_data_json).challenge
    _require_fresh(challenge, drawn_for=player, player=player)
    with _refusing_bad_proofs():
        made = webauthn.verify_registration_response(
            credential=parsed,
            expected_challenge=challenge,
            expected_rp_id=site.required_host(),
            expected_origin=site.origins(),
            require_user_verification=True,
            supported_pub_key_algs=[*map(COSEAlgorithmIdentifier, options.ALGORITHMS)],
        )
    name = helpers.bytes_to_base64url(made.credential_id)
    item = PasskeyItem.key(player, id_of(name)).new(
        credential=name,
        public_key=helpers.bytes_to_base64url(made.credential_public_key),
        sign_count=made.sign_count,
        created_at=clock.epoch(),
        **sessions.described(user_agent()),
    )
    return item, challenges.spending(challenge, player)


def admitted(credential: dict[str, Any]) -> Admission:
    """A passkey names its player, and is looked for among that player's alone."""
    with _refusing_bad_proofs():
        parsed = helpers.parse_authentication_credential_json(credential)
        challenge = helpers.parse_client_data_json(parsed.response.client_data_json).challenge
        player = (parsed.response.user_handle or b"").decode()
    key = PasskeyItem.key(player, id_of(parsed.id))
    quota = SIGN_INS.for_player(player)
    found = store.read(key, Profile.key(player), quota.key)
    passkey, owner = found.get(key), unless_leaving(found.get(Profile.key(player)))
    if passkey is None or owner is None:
        raise invalid("credential", "unknown_passkey")
    _require_fresh(challenge, drawn_for=challenges.SIGNING_IN, player=player)
    with _refusing_bad_proofs():
        used = webauthn.verify_authentication_response(
            credential=parsed,
            expected_challenge=challenge,
            expected_rp_id=site.required_host(),
            expected_origin=site.origins(),
            credential_public_key=helpers.base64url_to_bytes(passkey.public_key),
            credential_current_sign_count=int(passkey.sign_count),
            require_user_verification=True,
        )
    still_there = PasskeyItem.sign_count == passkey.sign_count
    passkey.sign_count, passkey.used_at = used.new_sign_count, clock.epoch()
    spending = challenges.spending(challenge, player), quota.spending(found)
    return owner, (store.put(passkey, still_there), *spending, owner.unchanged())


def _require_fresh(challenge: bytes, *, drawn_for: str, player: str) -> None:
    if not challenges.is_good(challenge, drawn_for) or store.get(
        challenges.spent(challenge, player)
    ):
        raise invalid("credential", "stale_challenge")


@contextmanager
def _refusing_bad_proofs() -> Iterator[None]:
    try:
        yield
    # Where the bytes are not what they claim to be, the library lets Python's own errors out.
    except (WebAuthnException, ValueError, TypeError, LookupError, AttributeError) as error:
        logger.info("passkey refused", cause=type(error).__name__)
        raise invalid("credential", "bad_passkey") from None
