"""An app's requests: each is sent again, with the same key, until it has an answer."""

import json
from functools import partial
from typing import Any

from dealt_infra.runner.services.http_gateway import Reply
from tools.simulation.faults.plan import Fault
from tools.simulation.loop import Action, Violation
from tools.simulation.players.population import REQUESTS, Population

MOST_TRIES = 200
LONGEST_WAIT = 120


class App:
    def __init__(self, population: Population) -> None:
        self._population = population
        self.player = self.token = ""
        self.ip = population.stack.made_up_ip()

    def action(self, verb: str, table: str = "", makes: str = "", **facts: Any) -> Action:
        return Action(verb, self.player, self._population.loop.time, table, facts, makes)

    def get(self, path: str, verb: str = "look") -> Reply:
        return self.ask(self.action(verb), "GET", path)

    def ask(self, action: Action, method: str, path: str, body: Any = None) -> Reply:
        population = self._population
        headers = {"authorization": f"Bearer {self.token}", "idempotency-key": population.word("k")}
        reading = method == "GET" or action.verb == "ticket"
        population.diary.counts["reads, syncs and tickets" if reading else REQUESTS] += 1
        send = partial(self.send_once, action, method, path, body, headers)
        # The routes that take no key cannot tell a twin from a new request.
        if not (reading or path.startswith("/v1/sign-in")) and population.fault_plan.strikes(
            Fault.SENT_TWICE
        ):
            action.sent_twice = True
            population.loop.spawn(send, after=population.rng.uniform(0, 0.02))
        for tries in range(MOST_TRIES):
            if reply := send():
                population.oracle.concluded(action, reply)
                population.diary.counts["requests refused"] += reply.status >= 300
                return reply
            population.diary.counts["retries"] += 1
            population.loop.sleep(population.rng.uniform(0, min(0.2 * 2**tries, LONGEST_WAIT)))
        raise Violation("every request is answered in the end", f"{action} never was")

    def send_once(
        self, action: Action, method: str, path: str, body: Any, headers: dict[str, str]
    ) -> Reply | None:
        """None if the app is left not knowing what happened."""
        population, task = self._population, self._population.loop.task
        population.diary.note(f"{self.player} {method} {path} {json.dumps(body)}")
        task.action, task.struck = action, False
        reply = population.stack.request(method, path, json=body, headers=headers, ip=self.ip)
        population.diary.note(f"{self.player} gets {reply.status} {reply.text}")
        population.oracle.replied(action, reply)
        if reply.status >= 500 or population.fault_plan.strikes(Fault.ANSWER_LOST):
            return None
        return reply
