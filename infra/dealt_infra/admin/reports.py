"""Players' reports on cards and on each other."""

from itertools import islice

from dealt_core import clock
from dealt_core.games.tables import maintenance, operating
from dealt_core.platform import store
from dealt_core.players.reports import SHARDS, Mention, Report
from dealt_core.players.user_text import REASON, BadText
from dealt_infra.admin import dares, players, tables
from dealt_infra.admin.terminal import Refusal, Row

MOST_OTHERS = 20


def listing(*, closed_too: bool) -> list[Row]:
    """Oldest first: that is the one that has waited longest."""
    every = (report for shard in range(SHARDS) for report in store.query(Report.shard(shard)))
    wanted = (report for report in every if closed_too or report.closed_at is None)
    return [_describe(report) for report in sorted(wanted, key=lambda report: report.id)]


def show(report_id: str) -> Row:
    """A report with its context: its table, and what else its subject has been reported for."""
    report = _find(report_id)
    about: Row = _describe(report)
    if report.subject:
        others = store.query(Mention.against(report.subject), newest_first=True)
        keys = [Report.key(m.report) for m in islice(others, MOST_OTHERS) if m.report != report.id]
        about["other_reports"] = [
            {"report": other.id, "at": _time(other.at), "reason": other.reason}
            for other in filter(None, map(store.read(*keys).get, keys))
        ]
    if table := operating.show(report.table or _shared_table(report)):
        context = tables.describe(table, around_note=report.table_note or "")
        about |= {"table": table.id, "table_name": table.name}
        about |= {part: context[part] for part in ("players", "served", "notes")}
    return about


def _shared_table(report: Report) -> str:
    """A report on a player names no table, so the latest that the two share stands in."""
    both = [
        set(maintenance.tables_of(p)) if p else set() for p in (report.reporter, report.subject)
    ]
    return max(both[0] & both[1], default="")


def close(report_ids: list[str], *, note: str | None) -> list[Row]:
    actions = [Report.closed_at.set(Report.closed_at | clock.epoch())]
    if note is not None:
        try:
            actions.append(Report.note.set(REASON.clean(note)))
        except BadText:
            raise Refusal(f"A note is plain text of 1 to {REASON.most:,} characters.") from None
    for report in [_find(report_id) for report_id in report_ids]:
        store.try_write(store.update(report.primary_key, *actions, only_if=Report.pk.exists()))
    return [_describe(_find(report_id)) for report_id in report_ids]


def _find(report_id: str) -> Report:
    report = store.get(Report.key(report_id)) if report_id.isascii() else None
    if report is None:
        raise Refusal(f"There is no report {report_id}.")
    return report


def _describe(report: Report) -> Row:
    card: Row = dict.fromkeys(("dare", "text", "deck_owner", "withdrawn"))
    if report.deck:
        card = dares.describe(dares.Spot(report.deck, int(report.deck_version), int(report.dare)))
    elif report.dare:  # a player wrote it at that table
        card |= {"dare": str(int(report.dare)), "text": report.quote}
    return {
        "report": report.id,
        "at": _time(report.at),
        "reporter": players.named(report.reporter),
        "reason": report.reason,
        "player": players.named(report.subject),
        "table": report.table,
        **card,
        "table_note": report.table_note,
        "quote": report.quote,
        "closed_at": _time(report.closed_at),
        "note": report.note,
    }


def _time(seconds: float | None) -> str | None:
    return None if seconds is None else clock.rfc3339(clock.from_epoch(seconds))
