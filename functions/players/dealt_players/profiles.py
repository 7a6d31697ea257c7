"""Signing up as a guest, and looking at or changing one's profile."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import AfterValidator, Field, StrictBool, StrictStr

from dealt_core import chance, clock
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import (
    Decision,
    command,
)
from dealt_core.http.fields import Body, Name
from dealt_core.http.request import current
from dealt_core.platform import stats, store
from dealt_core.platform.time_budget import run_inline
from dealt_core.players import brake, rate_limits, reach
from dealt_core.players.profiles import Profile
from dealt_core.players.user_text import BadText
from dealt_core.players.views import Player
from dealt_core.texts import Locale
from dealt_core.workflows.jobs import ProfileChanged
from dealt_players.common import SignedIn, about
from dealt_players.new_sessions import Admission, open_session
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.limits import require_adult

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
TermsVersion = Annotated[
    StrictStr,
    Field(pattern="^[ -~]{1,40}$", description="The version of the terms that the player accepts."),
]
TimeOfDay = Annotated[StrictStr, Field(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$")]


class QuietHoursRequest(Body):
    start: TimeOfDay
    end: TimeOfDay = Field(description="The same as `start` for none.")


class NewPlayer(Body):
    name: Name
    locale: Locale | None = Field(None, description="From `Accept-Language` if left out.")
    time_zone: TimeZone | None = None
    limit: Intensity | None = Field(None, description=_LIMIT)
    adult: StrictBool | None = Field(None, description="The player states that they are an adult.")
    terms_version: TermsVersion | None = None


class PlayerChanges(Body):
    name: Name | None = None
    locale: Locale | None = None
    time_zone: TimeZone | None = None
    limit: Intensity | None = Field(None, description=_LIMIT)
    adult: StrictBool | None = Field(None, description="`false` lowers all your limits to `suave`.")
    summaries: StrictBool | None = Field(None, description="Whether summaries are mailed to you.")
    card_mail: StrictBool | None = Field(None, description="Whether cards are mailed to you.")
    show_unreachable: StrictBool | None = None
    quiet_hours: QuietHoursRequest | None = None
    terms_version: TermsVersion | None = None


@router.post(
    "/v1/players",
    status_code=201,
    **about("sign_up", "Sign up as a guest", "adults_only", "sign_ups_paused", "rate_limited"),
)
def sign_up(body: NewPlayer) -> SignedIn:
    return open_session(lambda: _new_player(body))


def _new_player(body: NewPlayer) -> Admission:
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
        unreachable=True,
    )
    _accept(body.terms_version, profile)
    quotas = (
        rate_limits.SIGN_UPS_BY_NETWORK.for_network(request.ip),  # first: its wait is the longest
        rate_limits.SIGN_UPS_BY_IP.for_ip(request.ip),
    )
    found = store.read(brake.KEY, *(quota.key for quota in quotas))
    brake.require_sign_ups(found, request.locale)
    return profile, (
        store.put(profile, Profile.pk.does_not_exist()),
        stats.counting("new_players"),
        *(quota.spending(found) for quota in quotas),
    )


@router.get("/v1/me", **about("get_me", "Your profile"))
def get_me() -> Player:
    return Player.of(authenticate().profile)


@router.patch("/v1/me", **about("change_me", "Change your profile", "adults_only", "rate_limited"))
def change_me(body: PlayerChanges) -> Player:
    from dealt_core.workflows import accounts  # both games come with it, and a launch needs neither

    quota = rate_limits.PROFILE_CHANGES.for_player(current().player)

    def decide(caller: Caller) -> Decision:
        profile, was = caller.profile, Player.of(caller.profile)
        stored = profile.serialize()
        _apply(body, profile)
        renamed = profile.name != was.name
        # Saying that one is no adult is never refused, so it is the way back that is counted.
        spent = [quota.spending(caller.found)] if renamed or profile.adult > was.adult else []
        rechecked = [reach.changed(caller.id)] if profile.card_mail != was.card_mail else []
        if renamed or (profile.adult, profile.show_unreachable) != (
            was.adult,
            was.show_unreachable,
        ):
            saved = profile.saved()
            job = accounts.following(profile, ProfileChanged(caller.id))
            return Decision(saved, job, *spent, *rechecked, result=CARRIED)
        return (
            Decision() if profile.serialize() == stored else Decision(profile.saved(), *rechecked)
        )

    def answer(caller: Caller, result: str) -> Player:
        if result == CARRIED:
            run_inline(accounts.propagate_profile, caller.id)
        return Player.of(caller.profile)

    return command(
        decide, answer, reads=[quota.key], budgeted=lambda caller: not _safer(body, caller.profile)
    )


def _safer(changes: PlayerChanges, was: Profile) -> bool:
    """Something goes down and nothing goes up, or two settings could take turns without end."""
    if was.adult and changes.adult is False:
        return True
    before = Intensity(was.limit)
    limit = changes.limit or before
    mail = [(was.card_mail, changes.card_mail), (was.summaries, changes.summaries)]
    down = before.above(limit) or (True, False) in mail
    return down and not (limit.above(before) or (False, True) in mail)


def _apply(changes: PlayerChanges, profile: Profile) -> None:
    if changes.adult is False:
        profile.limit = Intensity.SUAVE.value
    plain = changes.model_dump(
        mode="json", exclude_none=True, exclude={"quiet_hours", "terms_version"}
    )
    for field, value in plain.items():
        setattr(profile, field, value)
    if hours := changes.quiet_hours:
        profile.quiet = f"{hours.start}-{hours.end}"
    _accept(changes.terms_version, profile)
    require_adult(Intensity(profile.limit), adult=profile.adult)


def _accept(version: str | None, profile: Profile) -> None:
    if version and version != profile.terms_version:
        profile.terms_version, profile.terms_accepted_at = version, clock.epoch()
