"""Reports on cards and players, which wait for the operator."""

import zlib
from dataclasses import dataclass
from datetime import timedelta

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from dealt_core import chance, clock
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.platform.store import Item, Key, Write
from dealt_core.players.profiles import PlayerItem, partition

SHARDS = 8  # so that the operator can list them without a scan, and no one key takes them all
KEPT = timedelta(days=180)


class Report(Item, discriminator="report"):
    at = NumberAttribute()
    reporter = UnicodeAttribute(null=True)
    reason = UnicodeAttribute(null=True)
    subject = UnicodeAttribute(null=True)  # the player reported
    table = UnicodeAttribute(null=True)
    deck = UnicodeAttribute(null=True)
    deck_version = NumberAttribute(null=True)
    dare = NumberAttribute(null=True)
    table_note = UnicodeAttribute(null=True)  # the id of a note at that table
    quote = UnicodeAttribute(null=True)  # its words, which its author may delete
    closed_at = NumberAttribute(null=True)
    note = UnicodeAttribute(null=True)  # the operator's, on closing it

    @staticmethod
    def shard(number: int) -> "Key[Report]":
        return Key(Report, f"REPORTS#{number}", "REPORT#")

    @staticmethod
    def key(report: str) -> "Key[Report]":
        shard = Report.shard(zlib.crc32(report.encode()) % SHARDS)
        return Key(Report, shard.pk, shard.sk + report)

    @property
    def id(self) -> str:
        return self.sk.removeprefix(Report.shard(0).sk)


class Mention(PlayerItem, discriminator="mention"):
    """A report names this player, as its reporter or its subject."""

    @staticmethod
    def key(player: str, report: str = "") -> "Key[Mention]":
        return Key(Mention, partition(player), f"REPORT#{report}")

    @staticmethod
    def against(player: str, report: str = "") -> "Key[Mention]":
        """Apart from their own, so that others' reports add nothing to their export's work."""
        return Key(Mention, partition(player), f"REPORTED#{report}")

    @property
    def report(self) -> str:
        return self.sk.partition("#")[2]


@dataclass(frozen=True)
class ReportFiled(Payload):
    """Alert the operator."""

    KIND = "report"
    IS_MESSAGE = True

    report: str


def filing(
    *, reporter: str, reason: str, subject: str | None = None, **card: str | int | None
) -> list[Write]:
    """`card` is the `table`, `deck`, `deck_version` and `dare` of a report on a card.

    For a note, it is the `table`, `table_note` and `quote`. For a dare that a player wrote
    there, it is the `table`, `dare` and `quote`.
    """
    report_id, ttl = chance.new_dated_id(), clock.epoch(clock.now() + KEPT)
    report = Report.key(report_id).new(
        at=clock.epoch(), reporter=reporter, reason=reason, subject=subject, ttl=ttl, **card
    )
    alert = outbox.job(report.pk, report_id, ReportFiled(report_id))
    named = [Mention.key(reporter, report_id)]
    named += [Mention.against(subject, report_id)] if subject else []
    mentions = [key.new(ttl=ttl) for key in named]
    return [store.put(item) for item in (report, alert, *mentions)]
