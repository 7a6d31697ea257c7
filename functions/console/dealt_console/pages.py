"""What a moderator can look at. None of it changes anything."""

from http import HTTPStatus

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_console import replies
from dealt_console.actions import ACTIONS, TERMS
from dealt_console.forms import HOME, form, query
from dealt_console.replies import Reply
from dealt_core.admin import brake, failure_queue, log, players, reports, stats
from dealt_core.games.decks import catalogue
from dealt_core.platform import aws
from dealt_core.platform.settings import Required
from dealt_core.texts import Locale

MOST_REPORTS = 25
MOST_FAILURES = 20
DAYS_COUNTED = 14

router = APIGatewayHttpRouter()


class _Settings:
    failures_url = Required()


def _page(template: str, **facts: object) -> Reply:
    done = ACTIONS.get(query()["done"])
    rules = {rule: Locale.EN.text(f"operator.rules.{rule}") for rule in players.rules()}
    choices = {"rules": rules, "terms": TERMS, "longest_reason": players.OWN_REASON.most}
    return replies.page(template, HTTPStatus.OK, done=done and done.outcome, **choices, **facts)


@router.get(HOME)
def open_reports() -> Reply:
    oldest, count = reports.oldest_open(MOST_REPORTS)
    return _page("reports", reports=oldest, count=count, brake=brake.show())


@router.get(f"{HOME}/reports/<report_id>")
def report(report_id: str) -> Reply:
    shown = reports.show(report_id)
    accused = shown["player"] or shown["deck_owner"]
    still_here = accused and accused["name"]
    player = players.show(accused["id"]) if still_here else None
    own_deck = shown["deck"] and not catalogue.is_shared(shown["deck"])  # even a deleted one
    return _page("report", report=shown, player=player, own_deck=own_deck)


@router.get(f"{HOME}/players")
def search_page() -> Reply:
    return _page("search")


@router.post(f"{HOME}/players")
def search() -> Reply:
    """Posted, so that no address is left in the browser's history."""
    return replies.redirect(f"{HOME}/players/{players.show(form()['who'])['player']}")


@router.get(f"{HOME}/players/<player_id>")
def player(player_id: str) -> Reply:
    return _page("player", player=players.show(player_id))


@router.get(f"{HOME}/brake")
def brake_page() -> Reply:
    return _page("brake", brake=brake.show(), locales=list(Locale), longest=brake.BANNER.most)


@router.get(f"{HOME}/stats")
def figures() -> Reply:
    return _page("stats", stats=stats.report(DAYS_COUNTED))


@router.get(f"{HOME}/failures")
def failures() -> Reply:
    queue = aws.client("sqs", read_seconds=5)
    waiting = failure_queue.listing(queue, _Settings().failures_url, most=MOST_FAILURES)
    return _page("failures", failures=waiting, most=MOST_FAILURES)


@router.get(f"{HOME}/log")
def entries() -> Reply:
    return _page("log", entries=log.page(before=query()["before"]), size=log.PAGE_SIZE)
