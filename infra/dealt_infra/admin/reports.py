"""Players' reports on cards and on each other."""

from dealt_core.platform import clock, store
from dealt_core.players.reports import SHARDS, Report
from dealt_core.players.user_text import REASON, BadText
from dealt_infra.admin import dares, players
from dealt_infra.admin.terminal import Refusal, Row


def listing(*, closed_too: bool) -> list[Row]:
    """Oldest first: that is the one that has waited longest."""
    every = (report for shard in range(SHARDS) for report in store.query(Report.shard(shard)))
    wanted = (report for report in every if closed_too or report.closed_at is None)
    return [_describe(report) for report in sorted(wanted, key=lambda report: report.id)]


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
    return {
        "report": report.id,
        "at": _time(report.at),
        "reporter": players.named(report.reporter),
        "reason": report.reason,
        "player": players.named(report.subject),
        "table": report.table,
        **card,
        "closed_at": _time(report.closed_at),
        "note": report.note,
    }


def _time(seconds: float | None) -> str | None:
    return None if seconds is None else clock.rfc3339(clock.from_epoch(seconds))
