"""A sequel: a new lobby for the people of an ended table."""

from dataclasses import replace
from datetime import timedelta

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictBool, StrictStr

from dealt_core import chance
from dealt_core.games.decks import catalogue
from dealt_core.games.tables import names, previews, repository
from dealt_core.http.auth import Caller
from dealt_core.http.commands import Decision, command
from dealt_core.http.fields import Body
from dealt_core.http.request import current
from dealt_core.http.table_commands import TableRequest, table_answer
from dealt_core.players.rate_limits import DAY, Limit
from dealt_rules.dealt import sequels
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Status, Table, Term
from dealt_rules.dealt.view_models import TableView
from dealt_tables.common import (
    DECK,
    LIMIT,
    NAME,
    OPENING,
    OWN_DARES,
    REMOTE,
    TABLE,
    NameOrEmpty,
    Opening,
    about,
    as_guest,
    deck_keys,
)
from dealt_tables.rematches import players_at, up_to_date
from dealt_tables.seating import sit_or_knock

router = APIGatewayHttpRouter()

SEQUELS = Limit("sequel", 10, DAY)  # each is a push to everyone at the old table
AT_ONCE = timedelta(minutes=1)


class SequelRequest(Body):
    """Whatever is left out is as it was at the old table."""

    deck: StrictStr | None = Field(None, description=DECK)
    term: Term | None = None
    name: NameOrEmpty | None = Field(None, description=NAME)
    limit: Intensity | None = Field(None, description=LIMIT)
    remote: StrictBool | None = Field(None, description=REMOTE)
    own_dares: StrictBool | None = Field(None, description=OWN_DARES)
    shared_invite: StrictBool | None = None


@router.post(
    f"{TABLE}/again",
    status_code=201,
    **about(
        "open_sequel",
        "Open a lobby that invites this table's players",
        "not_found",
        "table_not_ended",
        "table_full",
        "unavailable",
        *OPENING,
    ),
)
def open_sequel(table: str, body: SequelRequest) -> TableView:
    opening = Opening(body.deck)

    def decide(caller: Caller) -> Decision:
        here = TableRequest.of(caller, table)
        old = here.table
        sequels.require_over(old, by=caller.id)
        deck, earlier = body.deck or old.deck, repository.keys(old.sequel) if old.sequel else ()
        players = players_at(here, *deck_keys(deck), *earlier)

        name = None if old.practice else names.on_deck(old, deck, caller.locale)
        remote = old.remote and catalogue.is_shared(deck)
        lobby = opening.lobby(
            caller,
            as_guest(caller, body.limit, old.seat(caller.id).limit),
            deck=deck,
            term=body.term or old.term,
            name=name if body.name is None else body.name,
            remote=remote if body.remote is None else body.remote,
            own_dares=old.own_dares if body.own_dares is None else body.own_dares,
            shared_invite=old.shared_invite if body.shared_invite is None else body.shared_invite,
        )
        first = repository.load(caller.found, old.sequel) if old.sequel else None
        if first and _asked_at_once(first.table, lobby):
            return sit_or_knock(TableRequest(caller, first), body.limit, by_link=True)

        others = [p for p in players if p.player != caller.id and caller.id not in p.avoids]
        told, lobby = sequels.invite(
            up_to_date(old, others, here.now),
            lobby,
            welcome=[p.player for p in others],
            now=lobby.changed_at,
        )
        named = replace(told, table=sequels.followed_by(old, lobby.id))
        checks = (profile.unchanged() for profile in others)
        return opening.decision(caller, lobby, *here.writes(lambda _: named), *checks)

    reads = [*repository.keys(table), *opening.keys]
    quotas = [*opening.quotas, SEQUELS.for_player(current().player)]
    return command(decide, table_answer, reads=reads, quotas=quotas)


def _asked_at_once(first: Table, mine: Table) -> bool:
    """Two friends who ask for the same thing together end up in one lobby."""
    if first.status is not Status.LOBBY or not previews.has_seat_for(first, mine.host):
        return False
    choices = ("deck", "term", "remote", "name", "own_dares", "shared_invite")
    same = all(getattr(first, part) == getattr(mine, part) for part in choices)
    just_opened = first.id >= chance.first_dated_id(mine.changed_at - AT_ONCE)
    return same and (just_opened or first.host == mine.host)
