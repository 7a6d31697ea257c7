"""Adding, listing and removing passkeys, and signing in with one."""

from base64 import urlsafe_b64encode
from typing import Any

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import Body, Page
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.players.passkeys import MOST_PASSKEYS, Passkey, PasskeyItem, id_of, passkeys_of
from dealt_players.common import SignedIn, about
from dealt_players.new_sessions import open_session
from dealt_players.passkeys import challenges, options, site
from dealt_players.passkeys.options import PasskeyCreationOptions, PasskeyRequestOptions

router = APIGatewayHttpRouter()

MOST_BYTES = 16 * 1024


class PasskeyProof(Body):
    credential: dict[str, Any] = Field(description="The `PublicKeyCredential`, as JSON.")


@router.post(
    "/v1/me/passkeys/options",
    **about("get_passkey_creation_options", "Begin adding a passkey", "no_passkeys", "too_many"),
)
def creation_options() -> PasskeyCreationOptions:
    me = authenticate().profile
    handle = urlsafe_b64encode(me.player.encode()).decode().rstrip("=")
    return PasskeyCreationOptions(
        challenge=challenges.draw(me.player),
        timeout=options.TIMEOUT,
        rp=options.PasskeySite(site.required_host(), "Dealt"),
        user=options.PasskeyUser(handle, me.name, me.name),
        pubKeyCredParams=[options.PasskeyAlgorithm("public-key", a) for a in options.ALGORITHMS],
        excludeCredentials=[
            options.PasskeyDescriptor("public-key", one.credential) for one in _with_room(me.player)
        ],
        authenticatorSelection=options.PasskeySelection("required", True, "required"),
        attestation="none",
    )


@router.post(
    "/v1/me/passkeys",
    status_code=201,
    **about("add_passkey", "Add the passkey that was made", "no_passkeys", "too_many"),
)
def add_passkey(body: PasskeyProof) -> Passkey:
    from dealt_players.passkeys import proofs

    def decide(caller: Caller) -> Decision:
        current().require_size(MOST_BYTES)
        _with_room(caller.id)
        item, spending = proofs.registered(body.credential, caller.id)
        # Saving the profile makes two at once take turns, so the count holds.
        writes = store.put(item), spending, caller.profile.saved()
        return Decision(*writes, result=id_of(item.credential))

    def answer(caller: Caller, passkey: str) -> Passkey:
        key = PasskeyItem.key(caller.id, passkey)
        if item := caller.found.fetch(key).get(key):
            return Passkey.of(item)
        raise Problem("idempotency_key_reused")  # it has been removed since

    return command(decide, answer)


@router.get("/v1/me/passkeys", **about("list_passkeys", "Your passkeys"))
def list_passkeys() -> Page[Passkey]:
    return Page(passkeys_of(authenticate(even_if_banned=True).id), None)


@router.delete(
    "/v1/me/passkeys/<passkey>",
    status_code=204,
    **about("remove_passkey", "Remove a passkey, so that it signs nobody in", "not_found"),
)
def remove_passkey(passkey: str) -> None:
    key = PasskeyItem.key(current().player, passkey)

    def decide(caller: Caller) -> Decision:
        if caller.found.get(key) is None:
            raise Problem("not_found")
        return Decision(store.delete(key))

    command(decide, no_content, reads=[key], even_if_banned=True, budgeted=False)


@router.post(
    "/v1/sign-in/passkey/options",
    **about("get_passkey_request_options", "Begin signing in with a passkey", "no_passkeys"),
)
def request_options() -> PasskeyRequestOptions:
    challenge = challenges.draw(challenges.SIGNING_IN)
    return PasskeyRequestOptions(challenge, options.TIMEOUT, site.required_host(), "required")


@router.post(
    "/v1/sign-in/passkey",
    **about(
        "sign_in_by_passkey",
        "Trade a passkey's signature for a token",
        "no_passkeys",
        "rate_limited",
    ),
)
def sign_in_by_passkey(body: PasskeyProof) -> SignedIn:
    from dealt_players.passkeys import proofs

    current().require_size(MOST_BYTES)
    return open_session(lambda: proofs.admitted(body.credential))


def _with_room(player: str) -> list[PasskeyItem]:
    """The player's passkeys, if they may have one more."""
    mine = list(store.query(PasskeyItem.key(player)))
    if len(mine) >= MOST_PASSKEYS:
        raise Problem("too_many", facts={"most": MOST_PASSKEYS})
    return mine
