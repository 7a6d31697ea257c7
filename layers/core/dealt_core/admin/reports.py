"""Players' reports on cards and on each other."""

from functools import partial
from itertools import islice

from dealt_core import clock
from dealt_core.admin import dares, log, players, tables
from dealt_core.admin.answers import Refusal, Row, cleaned, time
from dealt_core.games.tables import maintenance, operating
from dealt_core.notifications.account_news import AccountNoticeKind, telling
from dealt_core.platform import store
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.players.reports import SHARDS, Report
from dealt_core.players.user_text import REASON

MOST_READ = 3000  # of each shard, by one request


def listing(*, closed_too: bool) -> list[Row]:
    """Oldest first: that is the one that has waited longest."""
    return [_describe(r) for r in _stored(None) if closed_too or r.closed_at is None]


def oldest_open(most: int) -> tuple[list[Row], int]:
    """As much as one request can read, and how many are open."""
    waiting = [report for report in _stored(MOST_READ) if report.closed_at is None]
    return [_describe(report) for report in waiting[:most]], len(waiting)


def _stored(most: int | None) -> list[Report]:
    shards = (store.query(Report.shard(shard), newest_first=True) for shard in range(SHARDS))
    return sorted((r for shard in shards for r in islice(shard, most)), key=lambda r: r.id)


def show(report_id: str) -> Row:
    """A report with its context: its table, and what else its subject has been reported for."""
    report = _find(report_id)
    about: Row = _describe(report)
    written_there = report.dare and not report.deck
    if report.subject:
        others = players.reports_on(report.subject)
        about["other_reports"] = [other for other in others if other["report"] != report.id]
    if table := operating.show(report.table or _shared_table(report)):
        context = tables.describe(table, around_note=report.table_note or "")
        about |= {"table": table.id, "table_name": table.name, "table_closed": table.closed}
        about |= {part: context[part] for part in ("players", "served", "notes")}
        if written_there:
            about["dare_in_play"] = bool(operating.own_dares_at(table).get(int(report.dare)))
    return about


def _shared_table(report: Report) -> str:
    """A report on a player names no table, so the latest that the two share stands in."""
    both = [
        set(maintenance.tables_of(p)) if p else set() for p in (report.reporter, report.subject)
    ]
    return max(both[0] & both[1], default="")


def close(report_ids: list[str], *, note: str | None) -> list[Row]:
    """Each reporter hears, once, that their report has been dealt with. They never see the note."""
    note = None if note is None else cleaned(note, REASON, "A note")
    for report in [_find(report_id) for report_id in report_ids]:
        if report.closed_at is None or note not in (None, report.note):
            with log.doing("close", report.id):
                retry_on_conflict(partial(_close, report.id, note))
    return [_describe(_find(report_id)) for report_id in report_ids]


def is_open(report_id: str) -> bool:
    return _find(report_id).closed_at is None


def _close(report_id: str, note: str | None) -> None:
    report = _find(report_id)
    actions = [Report.closed_at.set(Report.closed_at | clock.epoch())]
    actions += [] if note is None else [Report.note.set(note)]
    as_read, told = Report.pk.exists(), list[store.Write]()
    if report.closed_at is None and report.reporter:
        as_read = Report.closed_at.does_not_exist() & (Report.reporter == report.reporter)
        told = [telling(AccountNoticeKind.REPORT_CLOSED, to=report.reporter)]
    store.write(store.update(report.primary_key, *actions, only_if=as_read), *told)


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
        "at": time(report.at),
        "reporter": players.named(report.reporter),
        "reason": report.reason,
        "player": players.named(report.subject),
        "table": report.table,
        "deck": report.deck,
        **card,
        "table_note": report.table_note,
        "quote": report.quote,
        "closed_at": time(report.closed_at),
        "note": report.note,
    }
