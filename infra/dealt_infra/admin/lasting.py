"""What a roll-back does not undo: whatever was done to keep somebody safe, private or unbothered.

The backup's items are amended before they are written. So at no moment does the table forget a
deletion or a ban, and a roll-back that is cut short can be run again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from dealt_core.games.tables.notes import Authorship
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store.item import RawItem
from dealt_core.players.measures import LogEntry
from dealt_core.players.profiles import AccountStatus, Profile, partition
from dealt_core.players.reports import Mention, Report
from dealt_core.workflows import erasure
from dealt_core.workflows.jobs import Banned, Blocked, ProfileChanged
from dealt_infra.admin.table_limits import TableLimits
from dealt_infra.admin.takedowns import Takedowns
from dealt_rules.dealt.cards import Audience

# The ways into an account, and to its player. They stay as they are now, present or absent.
ACCESS = {"token", "ended_session", "passkey", "device", "device_owner", "email_owner", "blocker"}
ACCESS |= {"measure"}  # and what moderators have done to it
# Kept if the backup is older than they are.
PERMANENT = {"suppressed", "deleted_account", "stack_key", "brake", "log_entry"}
# Never brought back, so a moderator signs in again.
DROPPED = {"console_pass"}
# One that is gone has been used or ended.
ONE_USE = {"link_code", "mail_code", "ticket"}
# The attributes that keep their present values.
OF_A_PROFILE = (
    *("standing", "email", "summaries", "card_mail", "show_unreachable", "unreachable"),
    *("adult", "limit", "blocks", "blocked_by", "widely_blocked"),
    *("ban_reason", "ban_until", "warning", "warned_at"),
)
WITHDRAWALS = {
    "withdrawn": ("dares", "decks"),
    "deck": ("withdrawn",),
    "owned_deck": ("withdrawn",),
    "deleted_deck": ("withdrawn",),
    "deck_hold": ("withdrawn",),
    "brake": ("sign_ups_paused", "banner", "words"),
    "log_entry": ("player",),
    "report": ("closed_at", "note"),
}

_NOTED = {"profile", "mention", *ACCESS, *ONE_USE, *PERMANENT, *WITHDRAWALS}

ItemKey = tuple[str, str]


def key_of(item: RawItem) -> ItemKey:
    return item["pk"]["S"], item["sk"]["S"]


def kind(item: RawItem) -> str:
    return str(item.get("kind", {}).get("S", ""))


@dataclass
class Present:
    """The items of the stack's table that bear on this."""

    items: dict[ItemKey, RawItem] = field(default_factory=dict)
    retracted: list[RawItem] = field(default_factory=list)
    limits: TableLimits = field(default_factory=TableLimits)

    def note(self, item: RawItem) -> None:
        if kind(item) in _NOTED:
            self.items[key_of(item)] = item
        elif kind(item) == "authorship" and "retracted" in item:
            self.retracted.append(item)
        elif kind(item) == "table":
            self.limits.note(item)

    def amended(self, backup: Iterable[RawItem]) -> Iterator[RawItem]:
        """What the table must hold."""
        log = [store.load(LogEntry, i) for i in self.items.values() if kind(i) == "log_entry"]
        renamed = {entry.player for entry in log if entry.action == "reset-name"}
        players, seen = set[str](), set[ItemKey]()
        takedowns = Takedowns(log, (store.load(Authorship, mark) for mark in self.retracted))
        for item in filter(None, map(takedowns.applied_to, map(self.limits.applied_to, backup))):
            if kind(item) in _NOTED:
                seen.add(key_of(item))
            if kind(item) == "profile":
                players.add(_owner(item))
                yield from self._account(item, OF_A_PROFILE + ("name",) * (_owner(item) in renamed))
            elif kind(item) in DROPPED:
                continue
            elif kind(item) in ONE_USE:
                yield from filter(None, [self.items.get(key_of(item))])
            elif kind(item) not in ACCESS:
                yield self._for_no_more_people(self._withdrawn(_without_gift(item)))
            elif not self._knows(_owner(item)):
                yield item
        for where, item in self.items.items():
            if (kind(item) in ACCESS and _owner(item) in players and self._knows(_owner(item))) or (
                kind(item) in PERMANENT and where not in seen
            ):
                yield item
            elif kind(item) == "withdrawn" and where not in seen:
                # A deck that was published since has lost its pages.
                yield {name: value for name, value in item.items() if name != "published"}
        yield from (mark for mark in self.retracted if _owner(mark) in players)
        yield from (item for item in self._reports(players) if key_of(item) not in seen)

    def is_deleted(self, player: str) -> bool:
        """A profile that is merely missing may be the very loss that the backup is to mend."""
        key, profile = erasure.DeletedAccount.key(player), self.profile(player)
        leaving = profile is not None and profile.standing == AccountStatus.LEAVING
        return leaving or (key.pk, key.sk) in self.items

    def profile(self, player: str) -> Profile | None:
        key = Profile.key(player)
        item = self.items.get((key.pk, key.sk))
        return store.load(Profile, item) if item else None

    def _knows(self, player: str) -> bool:
        return self.is_deleted(player) or self.profile(player) is not None

    def _reports(self, players: set[str]) -> Iterator[RawItem]:
        """Each with its mentions. One that names an account made since goes with that account."""
        for item in (item for item in self.items.values() if kind(item) == "report"):
            report = store.load(Report, item)
            named = {Mention.key: report.reporter, Mention.against: report.subject}
            if all(player in players for player in named.values() if player):
                keys = (key(player, report.id) for key, player in named.items() if player)
                yield item
                yield from filter(None, (self.items.get((key.pk, key.sk)) for key in keys))

    def _account(self, stored: RawItem, kept: tuple[str, ...]) -> Iterator[RawItem]:
        """Its profile, and the jobs that bring its games into line again."""
        then = store.load(Profile, stored)
        player, now = then.player, self.profile(then.player)
        if self.is_deleted(player):
            then.standing, then.name, then.email = AccountStatus.LEAVING.value, "", None
            yield then.serialize()
            yield from (job.serialize() for job in erasure.jobs(player))
            return
        if now is None or all(getattr(then, name) == getattr(now, name) for name in kept):
            yield stored
            return
        blocked = sorted({*(now.blocks or ())} - {*(then.blocks or ())})
        jobs: list[Payload] = [ProfileChanged(player), *(Blocked(player, one) for one in blocked)]
        if now.standing == AccountStatus.BANNED:
            jobs.append(Banned(player))
        for name in kept:
            setattr(then, name, getattr(now, name))
        yield then.serialize()
        for number, payload in enumerate(jobs):
            yield outbox.job(then.pk, f"restored-{number}", payload).serialize()

    def _withdrawn(self, item: RawItem) -> RawItem:
        names, now = WITHDRAWALS.get(kind(item), ()), self.items.get(key_of(item))
        if not names or now is None:
            return item
        rest = {name: value for name, value in item.items() if name not in names}
        return rest | {name: now[name] for name in names if name in now}

    def _for_no_more_people(self, item: RawItem) -> RawItem:
        """A deck is for everyone only if its owner said so then, and still does."""
        said = self.items.get(key_of(item), {}).get("audience")
        narrowed = kind(item) in ("deck", "owned_deck") and said == {"S": Audience.ADULTS}
        return item | {"audience": {"S": Audience.ADULTS.value}} if narrowed else item


def _without_gift(item: RawItem) -> RawItem:
    """A deck's link may have been taken back since, or would give dares that were since removed."""
    ended = ("gift", "gift_until") if kind(item) == "owned_deck" else ()
    return {name: value for name, value in item.items() if name not in ended}


def _owner(item: RawItem) -> str:
    named: str = item["owner"]["S"] if "owner" in item else item["pk"]["S"]
    return named.removeprefix(partition(""))
