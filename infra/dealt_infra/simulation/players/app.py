"""An app's requests: each is sent again, with the same key, until it has an answer."""

import json
from functools import partial
from typing import Any

from dealt_infra.runner.services.http_gateway import Reply
from dealt_infra.simulation.faults.weather import Fault
from dealt_infra.simulation.loop import Action, Violation
from dealt_infra.simulation.players.town import REQUESTS, Town

MOST_TRIES = 200
LONGEST_WAIT = 120


class App:
    def __init__(self, town: Town) -> None:
        self._town = town
        self.player = self.token = ""
        self.address = town.stack.made_up_address()

    def action(self, verb: str, table: str = "", makes: str = "", **facts: Any) -> Action:
        return Action(verb, self.player, self._town.loop.time, table, facts, makes)

    def get(self, path: str, verb: str = "look") -> Reply:
        return self.ask(self.action(verb), "GET", path)

    def ask(self, action: Action, method: str, path: str, body: Any = None) -> Reply:
        town = self._town
        headers = {"authorization": f"Bearer {self.token}", "idempotency-key": town.word("k")}
        reading = method == "GET" or action.verb == "ticket"
        town.diary.counts["reads, syncs and tickets" if reading else REQUESTS] += 1
        send = partial(self.send_once, action, method, path, body, headers)
        # The routes that take no key cannot tell a twin from a new request.
        if not (reading or path.startswith("/v1/sign-in")) and town.weather.strikes(
            Fault.SENT_TWICE
        ):
            action.sent_twice = True
            town.loop.spawn(send, after=town.rng.uniform(0, 0.02))
        for tries in range(MOST_TRIES):
            if reply := send():
                town.oracle.concluded(action, reply)
                town.diary.counts["requests refused"] += reply.status >= 300
                return reply
            town.diary.counts["retries"] += 1
            town.loop.sleep(town.rng.uniform(0, min(0.2 * 2**tries, LONGEST_WAIT)))
        raise Violation("every request is answered in the end", f"{action} never was")

    def send_once(
        self, action: Action, method: str, path: str, body: Any, headers: dict[str, str]
    ) -> Reply | None:
        """None if the app is left not knowing what happened."""
        town, task = self._town, self._town.loop.task
        town.diary.note(f"{self.player} {method} {path} {json.dumps(body)}")
        task.action, task.struck = action, False
        reply = town.stack.request(method, path, json=body, headers=headers, ip=self.address)
        town.diary.note(f"{self.player} gets {reply.status} {reply.text}")
        town.oracle.replied(action, reply)
        if reply.status >= 500 or town.weather.strikes(Fault.ANSWER_LOST):
            return None
        return reply
