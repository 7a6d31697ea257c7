"""Signing up as a guest, and looking at or changing one's profile."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import AfterValidator, Field, StrictBool, StrictStr

from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import (
    Decision,
    command,
    commit_with_secret,
)
from dealt_core.http.fields import Body, Name
from dealt_core.http.request import current
from dealt_core.platform import chance, clock, store
from dealt_core.platform.time_budget import run_inline
from dealt_core.players import rate_limits
from dealt_core.players.profiles import Profile
from dealt_core.players.sessions import issue_token
from dealt_core.players.user_text import BadText
from dealt_core.players.views import Player
from dealt_core.texts import Locale
from dealt_core.workflows import accounts
from dealt_core.workflows.jobs import ProfileChanged
from dealt_players.common import SignedIn, about
from dealt_rules.dealt.limits import require_adult
from dealt_rules.dealt.state import Intensity

router = APIGatewayHttpRouter()

CARRIED = "carried"


@cache
def _zones() -> dict[str, str]:
    # A list of names, since ZoneInfo would take whatever was typed for a path.
    return {zone.lower(): zone for zone in (files("tzdata") / "zones").read_text().split()}


def _known_zone(typed: str) -> str:
    if zone := _zones().get(typed.lower()):
        return zone
    raise BadText("time_zone")


TimeZone = Annotated[
    StrictStr, AfterValidator(_known_zone), Field(description="An IANA name: `Europe/Madrid`.")
]
_LIMIT = "The limit that you sit down with. Above `suave` it needs `adult`."


class NewPlayer(Body):
    name: Name
    locale: Locale | None = Field(None, description="From `Accept-Language` if left out.")
    time_zone: TimeZone | None = None
    limit: Intensity | None = Field(None, description=_LIMIT)
    adult: StrictBool | None = Field(None, description="The player states that they are an adult.")


class PlayerChanges(Body):
    name: Name | None = None
    locale: Locale | None = None
    time_zone: TimeZone | None = None
    limit: Intensity | None = Field(None, description=_LIMIT)
    adult: StrictBool | None = Field(None, description="`false` lowers all your limits to `suave`.")
    summaries: StrictBool | None = Field(None, description="Whether summaries are mailed to you.")


@router.post(
    "/v1/players",
    status_code=201,
    **about("sign_up", "Sign up as a guest", "adults_only", "rate_limited"),
)
def sign_up(body: NewPlayer) -> SignedIn:
    request = current()
    limit, adult = body.limit or Intensity.SUAVE, bool(body.adult)
    request.locale = body.locale or request.locale
    require_adult(limit, adult=adult)
    profile = Profile.key(chance.new_id()).new(
        created_at=clock.epoch(),
        name=body.name,
        locale=request.locale.value,
        time_zone=body.time_zone or "UTC",
        limit=limit.value,
        adult=adult,
    )
    token, issuing = issue_token(profile.player)
    quota = rate_limits.SIGN_UPS_BY_IP.for_ip(request.ip)
    writes = (
        store.put(profile, Profile.pk.does_not_exist()),
        issuing,
        quota.spending(store.read(quota.key)),
    )
    commit_with_secret(*writes, landed=lambda: store.get(issuing.key))
    return SignedIn(Player.of(profile), token)


@router.get("/v1/me", **about("get_me", "Your profile"))
def get_me() -> Player:
    return Player.of(authenticate().profile)


@router.patch("/v1/me", **about("change_me", "Change your profile", "adults_only"))
def change_me(body: PlayerChanges) -> Player:
    def decide(caller: Caller) -> Decision:
        profile, was = caller.profile, Player.of(caller.profile)
        _apply(body, profile)
        if profile.name != was.name or (was.adult and not profile.adult):
            saved = profile.saved()
            job = accounts.following(profile, ProfileChanged(caller.id))
            return Decision(saved, job, result=CARRIED)
        return Decision() if Player.of(profile) == was else Decision(profile.saved())

    def answer(caller: Caller, result: str) -> Player:
        if result == CARRIED:
            run_inline(accounts.propagate_profile, caller.id)
        return Player.of(caller.profile)

    return command(decide, answer)


def _apply(changes: PlayerChanges, profile: Profile) -> None:
    if changes.adult is False:
        profile.limit = Intensity.SUAVE.value
    for field, value in changes.model_dump(mode="json", exclude_none=True).items():
        setattr(profile, field, value)
    require_adult(Intensity(profile.limit), adult=profile.adult)
