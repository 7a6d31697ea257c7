"""What each kind of job does, but for a table's news. All are safe to run twice."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from dealt_core.games.decks import own
from dealt_core.games.matches import results
from dealt_core.games.matches.items import MatchWon
from dealt_core.games.matches.news import MatchNews
from dealt_core.games.tables import history, maintenance
from dealt_core.games.tables.jobs import ClearTable, RememberTable, SetTimer, SettleTable
from dealt_core.notifications import dispatch, pusher
from dealt_core.notifications.account_news import AccountNews
from dealt_core.notifications.mail import cards, summaries
from dealt_core.notifications.pushes import PushJob
from dealt_core.platform import stats
from dealt_core.platform.outbox import Payload
from dealt_core.players.reach import ReachChanged
from dealt_core.players.reports import ReportFiled
from dealt_core.workflows import accounts, erasure, reach
from dealt_core.workflows.jobs import Banned, Blocked, Erase, ProfileChanged, SignedOut
from dealt_outbox import alerts, table_news

P = TypeVar("P", bound=Payload)


class Handler(NamedTuple):
    payload: type[Payload]
    run: Callable[[Any], object]


HANDLERS: dict[str, Handler] = {}


def _on(payload: type[P], run: Callable[[P], object]) -> None:
    HANDLERS[payload.KIND] = Handler(payload, run)


_on(dispatch.RestOfNews, dispatch.tell_the_rest)
_on(MatchNews, dispatch.tell_of_match)
_on(AccountNews, dispatch.tell_of_account)
_on(SetTimer, table_news.set_timer)
_on(SettleTable, lambda job: maintenance.change(job.table))
_on(ClearTable, maintenance.clear)
_on(PushJob, pusher.push_again)
_on(cards.MailNotice, cards.mail_cards)
_on(summaries.MailSummary, summaries.mail_summary)
_on(ProfileChanged, lambda job: accounts.propagate_profile(job.player))
_on(ReachChanged, reach.refresh)
_on(Blocked, lambda job: accounts.propagate_block(job.player, job.other))
_on(SignedOut, lambda job: accounts.propagate_sign_out(job.player, job.token))
_on(Banned, lambda job: accounts.propagate_ban(job.player))
_on(Erase, lambda job: erasure.erase(job.player))
_on(ReportFiled, alerts.alert)
_on(alerts.ReportDigest, alerts.send_digest)
_on(own.TidyDeck, own.TidyDeck.run)
_on(stats.Count, stats.add)
_on(MatchWon, results.count)
_on(RememberTable, history.remember)
