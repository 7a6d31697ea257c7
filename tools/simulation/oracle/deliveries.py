"""Notices, pushes and mail: to the right player, at least once, and no more than promised."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from math import inf

from dealt_infra.runner.context import Call, Json
from dealt_infra.runner.services.engine import Item
from tools.simulation.faults.reads import READS
from tools.simulation.loop import DAY, HOUR, MINUTE, Loop, Violation
from tools.simulation.oracle import browsers
from tools.simulation.oracle.game import Told
from tools.simulation.oracle.ledger import IN_FLIGHT, Account, Ledger
from tools.simulation.oracle.secrets import CHECK, Secrets
from tools.simulation.oracle.tables import Tables
from tools.simulation.trace import Trace

DELIVERED = "every notice and summary is delivered"
ONCE = "a notice is in the inbox once"
MAILED_ONCE = "a summary doubles only in its window"
RATIONED = "card mail tells of the reader's own cards: twelve a day at most, and reminders hourly"
REACHED = "once the faults stop, every reachable player is told of a card, and reminded"
STOPPED = "mail that a player has stopped stays stopped"

_LINKS = re.compile(r"/#/table/(\w+)(?:/(\w+))?\?as=\w+$", re.MULTILINE)
_REMINDED = re.compile(r"(?:Time is running out|Se acaba el tiempo).*\n.*\n.*/(\w+)\?as=")
_SCORES = re.compile(r"^- .*: \w+ (\d+), \w+ (\d+), \w+ (\d+)$", re.MULTILINE)


@dataclass
class _Sending:
    """Its window closes once its sender has had SES's answer, and then landed a write."""

    at: float = 0
    answered: bool = False
    closed: bool = False


class Deliveries:
    def __init__(
        self, loop: Loop, ledger: Ledger, secrets: Secrets, tables: Tables, diary: Trace
    ) -> None:
        self._loop, self._ledger, self._secrets = loop, ledger, secrets
        self._histories, self._counts = tables.histories, diary.counts
        self._inboxes: dict[str, dict[str, tuple[str, Told]]] = {}
        self._of_matches: set[tuple[str, str]] = set()  # reader and notice
        self._pushed: set[tuple[str, str]] = set()
        self._stale: set[tuple[str, str]] = set()
        self._summaries: dict[tuple[str, str], dict[str, list[_Sending]]] = {}
        self._actors: dict[str, str] = {}  # by notice
        self._card_mails: dict[tuple[str, bool], list[_Sending]] = {}
        self._cards_mailed: set[tuple[str, str, str]] = set()  # reader, card and kind
        self.down: set[str] = set()  # browsers whose push service answers 503
        self.unsubscribed: set[str] = set()  # browsers whose push service answers 410
        self._latest: dict[str, _Sending] = {}  # by invocation
        self.codes: dict[str, str] = {}  # the latest in each mailbox

    def noticed(self, item: Item) -> None:
        player, notice = (item[key]["S"].partition("#")[2] for key in ("pk", "sk"))
        self._actors[notice] = item.get("actor", {}).get("S", "")
        if "table" not in item:
            self._of_matches.add((player, notice))
            return
        table, card = item["table"]["S"], item.get("card", {}).get("S")
        told = Told(player, item["about"]["S"], card, int(item["at"]["N"]))
        inbox = self._inboxes.setdefault(player, {})
        inbox[notice] = (table, told)
        had, owed = (
            [*inbox.values()].count((table, told)),
            self._histories[table].notices.count(told),
        )
        if had > owed:
            raise Violation(ONCE, f"{told} of {table} is there {had} times, not {owed}")
        self._counts["notices"] += 1

    def push_abandoned(self, item: Item) -> None:
        """A push that SNS refused is not sent again once its notice is a day old."""
        details = json.loads(item["details"]["S"])
        found = self._inboxes.get(details["player"], {}).get(details["notice"])
        if found and self._loop.time >= found[1].at + DAY:
            self._stale.add((details["player"], details["notice"]))

    def check_frame(self, frame: Json, reader: str) -> None:
        if frame["type"] == "table":
            theirs = reader in self._histories[frame["id"]].games[frame["version"] - 1].seated
        else:
            theirs = self._is_for(reader, frame["notice"]["id"])
        if not theirs:
            raise Violation(CHECK, f"{reader} was sent another's frame: {frame}")

    def pushed(self, push: Json) -> None:
        payload = push["payload"]
        ids = payload if "aps" in payload else payload["fcmV1Message"]["message"]["data"]
        if ids["kind"] != "badge":
            self._shown(push["token"], ids, payload)
        elif all(r.player != ids["player"] for r in self._ledger.phones[push["token"]]):
            raise Violation(CHECK, f"a phone was sent the badge of somebody else: {payload}")
        else:
            self._counts["badges"] += 1

    def posted(self, call: Call) -> None:
        phone = call.request["Url"].removeprefix(browsers.SERVICE)
        if phone not in self.unsubscribed | self.down:
            payload = browsers.opened(phone, call.request["Body"])
            self._shown(phone, payload, payload)
            self._counts["web pushes"] += 1

    def _shown(self, phone: str, ids: Json, payload: Json) -> None:
        notice, registrations = ids["id"], self._ledger.phones[phone]
        happened = min((i[notice][1].at for i in self._inboxes.values() if notice in i), default=0)
        taken_at = max((r.began for r in registrations if r.acknowledged < happened), default=0)
        # An app's token is taken from its last owner, and a browser serves them all.
        owners = [r.player for r in registrations if r.acknowledged >= taken_at or "url" in payload]
        readers = [o for o in owners if o == ids["player"] and self._is_for(o, notice)]
        if not readers:
            raise Violation(CHECK, f"a phone was sent the push of somebody else: {payload}")
        text = json.dumps(payload, ensure_ascii=False)
        self._secrets.inspect(text, readers, where="a push", dares=False)
        self._counts["pushes repeated" if (phone, notice) in self._pushed else "pushes"] += 1
        self._pushed.add((phone, notice))

    def mailed(self, mail: Json, call: Call) -> None:
        reader = next(a for a in self._ledger.accounts.values() if a.address == mail["to"])
        text = "\n".join((mail["subject"], mail["text"], mail["html"], str(mail["headers"])))
        self._secrets.inspect(text, [reader.id], where="a mail", dares=False)
        if code := re.search(r"^\d{6}$", mail["text"], re.MULTILINE):
            self.codes[reader.address] = code[0]
            self._counts["codes mailed"] += 1
        elif _SCORES.search(mail["text"]):
            self._check_wanted(reader, "summaries")
            self._summarised(reader, mail["text"], call)
        else:
            self._check_wanted(reader, "card_mail")
            self._mailed_cards(reader, mail["text"], call)

    def answered(self, call: Call) -> None:
        sending = self._latest.get(call.invocation)
        if sending and call.operation == "SendEmail":
            sending.answered = True
        elif sending and call.operation in READS and self._loop.task.struck:
            del self._latest[call.invocation]  # it has failed to mark it, and begun another job

    def wrote(self, call: Call) -> None:
        sending = self._latest.get(call.invocation)
        if not sending or not sending.answered or self._loop.task.late:
            return
        if call.operation == "PutItem" and self._loop.task.struck:
            del self._latest[call.invocation]  # no mark: a table's news begins so
        else:
            sending.closed = True

    def check_all(self, inboxes: dict[str, list[Json]]) -> None:
        """`inboxes` are as the API lists them."""
        for account in self._ledger.staying():
            owed = Counter(
                (table, told)
                for table, history in self._histories.items()
                for told in history.notices
                if told.player == account.id
            )
            inbox = self._inboxes.get(account.id, {})
            listed = Counter(inbox[notice["id"]] for notice in inboxes[account.id])
            if listed != owed:
                raise Violation(DELIVERED, f"missing {owed - listed}, extra {listed - owed}")
            self._check_summaries(account, list(owed.elements()))
        for phone, registrations in self._ledger.phones.items():
            if not (last := registrations[-1]).disturbed:
                self._check_pushes(phone, last.player, since=last.acknowledged)

    def check_reached(self, account: Account, card: str, kind: str) -> None:
        """Of a notice that has had time to go, with nothing going wrong but a push service."""
        last = (owners[-1] for owners in self._ledger.phones.values())
        has_a_phone = any(r.player == account.id and not r.disturbed for r in last)
        if not has_a_phone and (account.mailable_since == inf or "card_mail" in account.stopped):
            return
        inbox = self._inboxes[account.id].items()
        notices = {notice for notice, (_, told) in inbox if (told.card, told.kind) == (card, kind)}
        pushed = any(notice in notices for _, notice in self._pushed)
        if not pushed and (account.id, card, kind) not in self._cards_mailed:
            raise Violation(REACHED, f"{account.id} had no push or mail of {card}: {kind}")
        self._counts["reached in the last round"] += 1

    def _check_wanted(self, reader: Account, switch: str) -> None:
        if self._loop.time > reader.stopped.get(switch, inf) + IN_FLIGHT:
            raise Violation(STOPPED, f"{reader.id} was mailed with {switch} off")

    def _mailed_cards(self, reader: Account, text: str, call: Call) -> None:
        inbox, reminded = self._inboxes.get(reader.id, {}).values(), _REMINDED.findall(text)
        for table, card in _LINKS.findall(text):
            if not any((table, card or None) == (of, told.card) for of, told in inbox):
                raise Violation(RATIONED, f"{reader.id} had no notice of {table} {card}: {text}")
            self._cards_mailed.add((reader.id, card, "reminder" if card in reminded else "served"))
        most, within = (1, HOUR) if reminded else (12, DAY)
        # One whose sender never learned that it went is sent again, and does not count.
        sendings, now = (
            self._card_mails.setdefault((reader.id, bool(reminded)), []),
            self._loop.time,
        )
        if not self._loop.task.late:
            if sum(s.closed and s.at > now - within + MINUTE for s in sendings) >= most:
                raise Violation(RATIONED, f"{reader.id} got one too many: {text}")
            sendings.append(_Sending(now))
            self._latest[call.invocation] = sendings[-1]
        self._counts["reminders mailed" if reminded else "card mails"] += 1

    def _is_for(self, player: str, notice: str) -> bool:
        # The inbox of an account that is being deleted takes nothing more.
        kept = notice in self._inboxes.get(player, {}) or (player, notice) in self._of_matches
        return kept or self._ledger.accounts[player].leaving

    def _summarised(self, reader: Account, text: str, call: Call) -> None:
        table = _LINKS.findall(text)[0][0]
        history = self._histories[table]
        scores = sorted(tuple(map(int, line)) for line in _SCORES.findall(text))
        if scores not in history.scoreboards:
            raise Violation(DELIVERED, f"a summary's scores are not {history.scoreboards}: {text}")
        ends = self._summaries.setdefault((reader.id, table), {})
        sendings = ends.setdefault(text.splitlines()[1], [])  # the line that says when it ended
        minutes = [told.at // 60 for told in history.notices if told[:2] == (reader.id, "ended")]
        if len(ends) > len(minutes):
            raise Violation(CHECK, f"{reader.id} got the summary of an end they missed: {text}")
        # A sending that was slow to reach SES is itself in the window: its sender has given up.
        late = self._loop.task.late
        alike = len(minutes) - len(set(minutes))  # two ends in one minute have the same line
        if sum(sending.closed for sending in sendings) > alike and not late:
            raise Violation(MAILED_ONCE, f"{reader.id} got the summary of {table} again")
        self._counts["summaries doubled in the window" if sendings else "summaries"] += 1
        sendings.append(_Sending())
        if not late:
            self._latest[call.invocation] = sendings[-1]

    def _check_summaries(self, account: Account, notices: list[tuple[str, Told]]) -> None:
        since = inf if "summaries" in account.stopped else account.mailable_since
        ends = [(table, told.at) for table, told in notices if told.kind == "ended"]
        minutes = {(table, at // 60) for table, at in ends if at > since}
        for table, count in Counter(table for table, _ in minutes).items():
            dealt = self._histories[table].games[-1].started_at
            if dealt and len(self._summaries.get((account.id, table), ())) < count:
                raise Violation(DELIVERED, f"{account.id} lacks a summary of {table}")

    def _check_pushes(self, phone: str, player: str, *, since: float) -> None:
        for notice, (_, told) in self._inboxes.get(player, {}).items():
            silenced = self._actors[notice] in self._ledger.accounts[player].blocks
            if told.at > since and not silenced and (phone, notice) not in self._pushed:
                if (player, notice) not in self._stale:
                    raise Violation(DELIVERED, f"{told} ({notice}) was never pushed to {phone}")
                self._counts["pushes given up after a day"] += 1
