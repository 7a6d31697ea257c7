"""The routes under /v1/tables/{table}/cards/{card}."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import Field, StrictStr

from dealt_core.http.api import Api
from dealt_core.http.contract import described
from dealt_core.http.fields import Body, ReasonText, ReportRequest
from dealt_core.http.request import current
from dealt_core.http.table_commands import Visit, act, visit
from dealt_core.platform import chance
from dealt_core.platform.store import Write
from dealt_core.players import rate_limits, reports
from dealt_rules.dealt import limits, serving
from dealt_rules.dealt.events import Outcome
from dealt_rules.dealt.view import TableView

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
    def rule(here: Visit) -> Outcome:
        me, now = here.caller.profile, here.loaded.now
        return serving.serve(
            here.table, by=me.player, card_id=card, to=body.to, avoids=me.avoids, now=now
        )

    return act(table, rule)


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
    f"{CARD}/veto",
    **about("veto_card", "Veto a card, at no cost", *ANSWERING, "above_your_limit", "rate_limited"),
)
def veto(table: str, card: str, body: VetoRequest) -> TableView:
    here = _visit_to_report(table)
    if here.caller.repeat is not None:
        return here.look()
    with here.judging():
        outcome = limits.veto(here.table, by=here.caller.id, card_id=card, now=here.loaded.now)
    report = _reporting(here, card, body.report) if body.report else []
    return here.answer(here.commit(outcome, *report))


@app.post(
    f"{CARD}/report",
    **about("report_card", "Report a card", "not_found", "above_your_limit", "rate_limited"),
)
def report(table: str, card: str, body: ReportRequest) -> TableView:
    here = _visit_to_report(table)
    if here.caller.repeat is not None:
        return here.look()
    return here.answer(here.commit(Outcome(here.table), *_reporting(here, card, body.reason)))


def _play(table: str, card: str, move: Callable[..., Outcome]) -> TableView:
    return act(table, lambda v: move(v.table, by=v.caller.id, card_id=card, now=v.loaded.now))


def _visit_to_report(table: str) -> Visit:
    return visit(table, rate_limits.REPORTS.for_player(current().player).key)


def _reporting(here: Visit, card_id: str, reason: str) -> list[Write]:
    caller, table = here.caller, here.table
    card = limits.readable_card(table, by=caller.id, card_id=card_id)
    return [
        rate_limits.REPORTS.for_player(caller.id).spending(caller.found),
        *reports.filing(
            reporter=caller.id,
            reason=reason,
            table=table.id,
            deck=table.deck,
            deck_version=table.deck_version,
            dare=card.dare.id,
        ),
    ]


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return app.handle(event, context)
