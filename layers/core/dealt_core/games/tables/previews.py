"""What an invite shows before anybody sits down, and where an old one leads."""

from collections import Counter
from dataclasses import dataclass

from dealt_core.games import invites
from dealt_core.games.invites import InviteState
from dealt_core.games.tables import names, repository
from dealt_core.games.tables.repository import StoredTable
from dealt_core.platform.store import ReadItems
from dealt_core.players import moderation
from dealt_core.texts import Locale
from dealt_rules.dealt import seating
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Status, Table, Term

MOST_FOLLOWED = 12  # rematches and sequels, each of which is one more read


@dataclass(frozen=True)
class LimitCount:
    limit: Intensity
    players: int


@dataclass(frozen=True)
class TablePreview:
    name: str
    deck: str
    deck_name: str | None  # null for a player's own deck
    term: Term
    host: str  # the host's name
    host_name: str
    status: Status
    seated: int
    levels: tuple[LimitCount, ...]
    remote: bool
    state: InviteState
    my_table: str | None
    my_limit: Intensity | None


def of(loaded: StoredTable, viewer: str, locale: Locale) -> TablePreview | None:
    """None for a table that everyone has left."""
    table = loaded.table
    if not table.seated:
        return None
    host = moderation.mask(table.seat(table.host).name)
    limits = Counter(seat.limit for seat in table.seated)
    return TablePreview(
        name=moderation.mask(names.shown(table.name, locale)),
        deck=table.deck,
        deck_name=loaded.deck_name(locale),
        term=table.term,
        host=host,
        host_name=host,
        status=table.status,
        seated=len(table.seated),
        levels=tuple(LimitCount(each, limits[each]) for each in Intensity if limits[each]),
        remote=table.remote,
        state=state(table, viewer),
        my_table=table.id if viewer in table.everyone else None,
        my_limit=limit_of(table, viewer),
    )


def state(table: Table, viewer: str) -> InviteState:
    if table.status is Status.ENDED:
        return InviteState.OVER
    return InviteState.OPEN if seating.has_room(table, viewer) else InviteState.FULL


def limit_of(table: Table, player: str) -> Intensity | None:
    """The limit that the player last chose for this table, or for the one that it follows."""
    knocks = (knock for knock in table.knocks if knock.id == player)
    known = next(knocks, None) or table.find_seat(player) or table.invitation(player)
    return known.limit if known else None


def opened(found: ReadItems, link: invites.Pasted) -> StoredTable | None:
    loaded = repository.fetch(found, link.target)
    return (
        loaded if loaded and invites.opens(link.secret, kept=loaded.table.invite.secret) else None
    )


def with_code(found: ReadItems, code: invites.Code) -> StoredTable | None:
    loaded = repository.fetch(found, code.target)
    current = loaded and invites.Code.key(loaded.table.invite.code) == code.primary_key
    return loaded if current else None


def followed(loaded: StoredTable, player: str) -> StoredTable:
    """The latest rematch or sequel that has a seat for the player, or else this table (D41)."""
    for _ in range(MOST_FOLLOWED):
        table = loaded.table
        if table.status is not Status.ENDED or player not in table.everyone:
            break
        ids = sorted(
            filter(None, (table.rematch, table.sequel, *table.earlier_sequels)), reverse=True
        )
        found = loaded.found.fetch(*(key for each in ids for key in repository.keys(each)))
        later = (repository.load(found, table_id) for table_id in ids)
        theirs = next((t for t in later if t and has_seat_for(t.table, player)), None)
        if theirs is None:
            break
        loaded = theirs
    return loaded


def has_seat_for(table: Table, player: str) -> bool:
    return player in table.everyone or table.invitation(player) is not None
