"""The oracle's eyes: on each write to the store, and on all that leaves the stack."""

import json
from collections.abc import Iterator
from typing import Any

from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.services.engine import Change
from dealt_infra.runner.services.http_gateway import Reply
from dealt_infra.runner.stack import Stack
from tools.simulation.loop import Action, Loop, Violation
from tools.simulation.oracle.deliveries import Deliveries
from tools.simulation.oracle.ledger import IN_FLIGHT, Account, Ledger
from tools.simulation.oracle.matches import CARD, Matches
from tools.simulation.oracle.secrets import CHECK, LOG, Secrets
from tools.simulation.oracle.tables import STANDS, Tables
from tools.simulation.oracle.views import check_view
from tools.simulation.trace import Trace

NOWHERE = "a deleted name is nowhere"

_MADE_ONCE = ("table", "match", "owned_deck", "report")


class Oracle:
    def __init__(self, stack: Stack, loop: Loop, diary: Trace) -> None:
        self._stack, self._loop, self._diary = stack, loop, diary
        self.ledger, self.secrets = Ledger(), Secrets()
        self.tables = Tables(loop, self.ledger, self.secrets, diary)
        self.matches = Matches(loop, self.ledger, self.secrets, diary)
        self.deliveries = Deliveries(loop, self.ledger, self.secrets, self.tables, diary)

    def changed(self, change: Change) -> None:
        old, new = change
        item, action = new or old or {}, self._loop.task.action
        kind, subject = item["kind"]["S"], item["pk"]["S"].partition("#")[2]
        if old is None and kind in _MADE_ONCE and action:
            action.made += 1
            if action.made > 1:
                raise Violation(STANDS, f"{action} made a second {kind}")
        if new is None:
            self._removed(kind, subject, item)
        elif kind == "table":
            self.tables.written(new)
        elif kind == "profile" and (account := self.ledger.accounts.get(subject)):
            sides = (new.get(side, {}).get("SS", ()) for side in ("blocks", "blocked_by"))
            account.stored_avoids = frozenset().union(*sides)
            account.stored_standing = new["standing"]["S"]
        elif kind == "deck_hold":
            self.tables.held.add(item["sk"]["S"].rpartition("#")[2])
        elif kind == "match":
            self.matches.written(new)
        elif kind == "notice" and old is None:
            self.deliveries.noticed(new)

    def landed(self, call: Call) -> None:
        if call.service == "dynamodb":
            self.deliveries.wrote(call)
            self.tables.check_holds()
            self.matches.evenings.committed()
        elif call.operation == "SendEmail":
            self.deliveries.mailed(self._stack.mail[-1], call)
        elif call.operation == "Publish" and "TargetArn" in call.request:
            self.deliveries.pushed(self._stack.pushes[-1])
        elif call.operation == "Post":
            self.deliveries.posted(call)
        elif call.operation in ("Publish", "CreateSchedule"):
            self.secrets.inspect(str(call.request), [LOG], where=call.operation, dares=False)

    def replied(self, action: Action, reply: Reply) -> None:
        """Every answer, even one that is then lost on its way."""
        reader = action.player
        if action.verb in ("sign up", "sign in") and reply.status < 300:
            reader = reply.json["player"]["id"]
        views = list(_views(reply.json))
        for view in views:
            if "piles" in view:
                self.matches.check_view(view, reader)
            else:
                check_view(view, reader, self.tables.histories[view["id"]], self.ledger)
        dares = bool(views) or action.verb == "export"
        self.secrets.inspect(reply.text, [reader], where=f"the answer to {action}", dares=dares)

    def concluded(self, action: Action, reply: Reply) -> None:
        """The answer that the app acts on."""
        if reply.status >= 300:
            action.refused = reply.json["code"]
            if action.table:
                self.tables.refused(action)
        elif action.makes and not action.made:
            raise Violation(STANDS, f"{action} was acknowledged, and made no {action.makes}")
        elif action.table:
            self.tables.acknowledged(action)

    def framed(self, reader: str, frame: Json, text: str) -> None:
        self.secrets.inspect(text, [reader], where=f"a frame to {reader}", dares=False)
        if frame.get("type") == "match":
            self.matches.check_view(frame["match"], reader)
        elif frame.get("type") == "error":
            self.matches.check_error(frame, reader)
        elif frame.get("type") in ("notice", "match_notice", "table"):
            self.deliveries.check_frame(frame, reader)

    def read_logs(self) -> None:
        stack = self._stack
        for line in (*stack.logs, *stack.metrics):
            text = json.dumps(line, ensure_ascii=False)
            self.secrets.inspect(text, [LOG], where=LOG, dares=False)
            if CARD.search(text.replace("\\", "").replace("'", '"')):
                raise Violation(CHECK, f"a card is in the log: {text}")
        self._diary.counts["log lines searched"] += len(stack.logs)
        for kept in (stack.logs, stack.metrics, stack.calls):
            kept.clear()

    def require_gone(self, account: Account) -> None:
        words = (*account.names, account.address)
        for item in self._stack.items():
            if any(word in str(item) for word in words):
                raise Violation(NOWHERE, f"{account.id} is still in {item}")
        self.secrets.erased(account.names)

    def _removed(self, kind: str, subject: str, item: Json) -> None:
        if kind == "table":
            self.tables.removed(subject)
        elif kind == "deck_hold":
            self.tables.held.discard(item["sk"]["S"].rpartition("#")[2])
        elif kind == "errand" and item["job"]["S"] == "push":
            self.deliveries.push_abandoned(item)
        elif kind == "profile":
            self._loop.spawn(self.require_gone, self.ledger.accounts[subject], after=IN_FLIGHT)


def _views(answer: Any) -> Iterator[Json]:
    if isinstance(answer, dict):
        if "piles" in answer or "hand" in answer:
            yield answer
        for name in ("items", "tables", "matches"):
            for inner in answer.get(name, ()):
                yield from _views(inner)
