"""The routes under /v1/tables/{table}/cards/{card}, other than its notes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import Field, StrictStr

from dealt_core import chance
from dealt_core.games.decks import catalogue
from dealt_core.games.tables import dare_texts, reading
from dealt_core.http.api import Api
from dealt_core.http.auth import authenticate
from dealt_core.http.contract import described
from dealt_core.http.fields import Body, ReasonText, ReportRequest
from dealt_core.http.request import current
from dealt_core.http.table_commands import TableRequest, table_command
from dealt_core.platform import stats
from dealt_core.platform.problems import Problem
from dealt_core.platform.store import Write
from dealt_core.players import rate_limits, reports
from dealt_rules.dealt import limits, serving
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.view_models import TableCard, TableView

app = Api()

CARD = "/v1/tables/<table>/cards/<card>"
IN_PLAY = ("not_found", "table_not_started", "table_ended")
ANSWERING = (*IN_PLAY, "already_answered", "not_your_card")
LIMITS = ("above_your_limit", "above_their_limit")

about = partial(described, tag="Dealt")


class ServeRequest(Body):
    to: StrictStr = Field(description="The id of another seated player.")


class VetoRequest(Body):
    report: ReasonText | None = Field(None, description="A reason, to report the card as well.")


@app.get(CARD, **about("get_card", "Look at a served card", "not_found"))
def get(table: str, card: str) -> TableCard:
    view = TableRequest.of(authenticate(*reading.keys(table)), table).look()
    for served in view.cards:
        if served.id == card:
            return served
    raise Problem("not_found")


@app.post(
    f"{CARD}/serve",
    **about(
        "serve_card",
        "Serve a card from your hand",
        *IN_PLAY,
        "card_not_in_hand",
        "unavailable",
        *LIMITS,
        "awaiting_answer",
    ),
)
def serve(table: str, card: str, body: ServeRequest) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        me, now = here.caller.profile, here.now
        return serving.serve(
            here.table, by=me.player, card_id=card, to=body.to, avoids=me.avoids, now=now
        )

    return table_command(table, rule)


@app.post(f"{CARD}/accept", **about("accept_card", "Accept: the card is pending", *ANSWERING))
def accept(table: str, card: str) -> TableView:
    return _play(table, card, serving.accept)


@app.post(
    f"{CARD}/counter",
    **about("counter_card", "Counter: send the card back", *ANSWERING, "no_counter", *LIMITS),
)
def counter(table: str, card: str) -> TableView:
    return _play(table, card, serving.counter)


@app.post(
    f"{CARD}/shield",
    **about("shield_card", "Shield: the card leaves the game", *ANSWERING, "no_shield"),
)
def shield(table: str, card: str) -> TableView:
    return _play(table, card, serving.shield)


@app.post(f"{CARD}/refuse", **about("refuse_card", "Refuse: its sender steals a card", *ANSWERING))
def refuse(table: str, card: str) -> TableView:
    return _play(table, card, partial(serving.refuse, rng=chance.rng()))


@app.post(
    f"{CARD}/fulfil",
    **about("fulfil_card", "Mark a pending card done", *IN_PLAY, "not_pending", "not_your_card"),
)
def fulfil(table: str, card: str) -> TableView:
    return _play(table, card, serving.fulfil)


@app.post(
    f"{CARD}/unfulfil",
    **about(
        "unfulfil_card",
        "Take back your marking a card done",
        *IN_PLAY,
        "not_your_card",
        "cannot_undo",
        "unavailable",
        *LIMITS,
    ),
)
def unfulfil(table: str, card: str) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        me, now = here.caller.profile, here.now
        return serving.unfulfil(here.table, by=me.player, card_id=card, avoids=me.avoids, now=now)

    return table_command(table, rule)


@app.post(
    f"{CARD}/nudge",
    **about(
        "nudge_card",
        "Remind its target of a pending card that you sent",
        *IN_PLAY,
        "not_pending",
        "not_your_card",
        "already_nudged",
    ),
)
def nudge(table: str, card: str) -> TableView:
    return _play(table, card, serving.nudge)


@app.post(
    f"{CARD}/veto",
    **about("veto_card", "Veto a card, at no cost", *ANSWERING, "above_your_limit", "rate_limited"),
)
def veto(table: str, card: str, body: VetoRequest) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        return limits.veto(here.table, by=here.caller.id, card_id=card, now=here.now)

    if body.report:
        return _reported(table, card, body.report, rule)
    return table_command(table, rule, budgeted=False)


@app.post(
    f"{CARD}/report",
    **about("report_card", "Report a card", "not_found", "above_your_limit", "rate_limited"),
)
def report(table: str, card: str, body: ReportRequest) -> TableView:
    def rule(here: TableRequest) -> Outcome:
        limits.readable_card(here.table, by=here.caller.id, card_id=card)
        return Outcome(here.table)

    return _reported(table, card, body.reason, rule)


def _play(table: str, card: str, move: Callable[..., Outcome]) -> TableView:
    return table_command(table, lambda v: move(v.table, by=v.caller.id, card_id=card, now=v.now))


def _reported(
    table: str, card_id: str, reason: str, rule: Callable[[TableRequest], Outcome]
) -> TableView:
    def filing(here: TableRequest) -> list[Write]:
        card = limits.visible_card(here.table, by=here.caller.id, card_id=card_id)
        if author := card.dare.author:
            # Quoted, since the text goes with its table.
            return reports.filing(
                reporter=here.caller.id,
                reason=reason,
                subject=author,
                table=table,
                dare=card.dare.id,
                quote=dare_texts.text_of(here.caller.found, table, card.dare.id),
            )
        deck = here.table.deck
        filed = reports.filing(
            reporter=here.caller.id,
            reason=reason,
            table=table,
            deck=deck,
            deck_version=here.table.deck_version,
            dare=card.dare.id,
        )
        if catalogue.is_shared(deck):
            filed.append(stats.counting(marks=[(f"{deck}:{card.dare.id}", "reported")]))
        return filed

    quotas = [
        limit.for_player(current().player)
        for limit in (rate_limits.REPORTS, rate_limits.REPORTS_DAILY)
    ]
    return table_command(table, rule, also=filing, quotas=quotas, budgeted=False)


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
