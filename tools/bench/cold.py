"""Cold starts: a new Python with the built artifact alone imports a handler and calls it once."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from dealt_infra.runner.context import Json
from dealt_infra.runner.process import DUMMY_AWS
from dealt_infra.runner.services.lambdas import Outcome
from dealt_infra.runner.stack import Stack
from dealt_infra.runner.template.blueprint import Function
from tools.artifact import Artifact, build_for_this_machine
from tools.bench import games, views
from tools.bench.findings import Findings, Verdict, table
from tools.bench.games import Table
from tools.bench.meter import seeded_stack
from tools.bench.servers import aws_on_loopback

ROUNDS = 9
PLAY, BASELINE = "CrapetteFunction", "botocore and one client"
WAITED_FOR = [
    f"{name}Function" for name in ("Players", "Tables", "Cards", "Matches", "Decks", "Web")
]
MOST_FOR_PLAY, MOST_FOR_WAITED, MOST_FOR_OTHERS, MOST_MEGABYTES = 1.3, 2.0, 2.6, 100

_ONE_CLIENT = "import botocore.session; botocore.session.get_session().create_client('dynamodb')"
_PROBE = """
import json, sys, time
event, answer = json.load(sys.stdin), None
began = time.perf_counter()
{start}
seconds = time.perf_counter() - began
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([answer, seconds * 1000, int(peak.split()[1]) / 1024]))
"""


class _ColdStarts:
    def __init__(self, artifact: Artifact, stack: Stack, endpoint: str) -> None:
        self._artifact, self._stack, self._endpoint = artifact, stack, endpoint
        self.ms: dict[str, list[float]] = defaultdict(list)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.megabytes: dict[str, float] = defaultdict(float)

    def import_of(self, name: str) -> None:
        function = self._stack.blueprint.require_function(name)
        start = f"import {function.handler.rpartition('.')[0]}"
        self._compare(name, start, dict(function.environment), None)

    def of(self, name: str, act: Callable[[], object]) -> None:
        """Run `act`, with the first invocation of that function in a process of its own."""
        warm, before = self._stack.lambdas.run, len(self.ms[name])

        def run(function: Function, event: Json, host: str | None = None) -> Outcome:
            if function.logical != name or len(self.ms[name]) > before:
                return warm(function, event, host)
            module, _, handler = function.handler.rpartition(".")
            start = f"from {module} import {handler}; answer = {handler}(event, None)"
            sockets = f"{self._endpoint}/{self._stack.blueprint.socket_stage}"
            variables = function.environment | {"SOCKET_ENDPOINT": sockets}
            return Outcome("cold", self._compare(name, start, variables, event))

        with patch.object(self._stack.lambdas, "run", run):
            act()
        assert len(self.ms[name]) > before, f"{name} was not invoked"

    def _compare(self, name: str, start: str, variables: Json, event: Any) -> Any:
        """A shared machine's speed drifts by the second, so each start has its own baseline."""
        self._probe(BASELINE, PLAY, _ONE_CLIENT, {}, None)
        answer = self._probe(name, name, start, variables, event)
        self.times[name].append(self.ms[name][-1] / self.ms[BASELINE][-1])
        return answer

    def _probe(self, name: str, folders: str, start: str, variables: Json, event: Any) -> Any:
        env = DUMMY_AWS | variables | {"AWS_ENDPOINT_URL": self._endpoint}
        code = _PROBE.format(start=start)
        printed = self._artifact.run(folders, code, env=env, stdin=json.dumps(event))
        assert '"level":"ERROR"' not in printed, printed
        answer, ms, megabytes = json.loads(printed.splitlines()[-1])
        self.ms[name].append(ms)
        self.megabytes[name] = max(self.megabytes[name], megabytes)
        return answer


def measure(scratch: Path) -> Findings:
    starts = cold_starts(build_for_this_machine(scratch / "build"), ROUNDS)
    ms = {name: median(samples) for name, samples in starts.ms.items()}
    times = {BASELINE: 1.0} | {name: median(ratios) for name, ratios in starts.times.items()}
    waited = max(WAITED_FOR, key=times.__getitem__)
    slowest = max(times.keys() - {PLAY, BASELINE, *WAITED_FOR}, key=times.__getitem__)
    peak = max(starts.megabytes.values())
    verdicts = [
        Verdict(
            f"Cold start, {what}",
            f"at most {most} × botocore's",
            f"{times[name]:.2f} ×",
            times[name] <= most,
        )
        for what, name, most in (
            ("the play function", PLAY, MOST_FOR_PLAY),
            ("the slowest that a player waits for", waited, MOST_FOR_WAITED),
            ("the slowest other", slowest, MOST_FOR_OTHERS),
        )
    ]
    memory = f"under {MOST_MEGABYTES} MB", f"{peak:.0f} MB", peak < MOST_MEGABYTES
    heads = ("import and first call", "median ms", "× botocore's", "peak MB")
    rows = ((n, round(ms[n]), f"{times[n]:.2f}", round(starts.megabytes[n])) for n in ms)
    return Findings([*verdicts, Verdict("Cold start, memory", *memory)], [table(heads, rows)])


def cold_starts(artifact: Artifact, rounds: int) -> _ColdStarts:
    # The new processes have the real clock, so the stack must too.
    with seeded_stack(seed=None) as stack, aws_on_loopback(stack) as endpoint:
        starts = _ColdStarts(artifact, stack, endpoint)
        for _ in range(rounds):
            _one_of_each(stack, starts)
    assert starts.ms.keys() == {BASELINE, *artifact.functions}, "a function was left out"
    return starts


def _one_of_each(stack: Stack, starts: _ColdStarts) -> None:
    """Each function gets the work that it most often does."""
    ana, bea = games.sign_up(stack, 2)
    games.make_reachable(ana)
    sockets, rng = games.open_match(ana, bea), Random()
    while not views.plays(view := games.latest(sockets[0])):
        games.step(sockets, rng)
    starts.of(PLAY, lambda: sockets[0].send(views.frames(view)[0]))
    assert games.latest(sockets[1])["version"] == view["version"] + 1, "the play did not stand"

    game = Table([ana, bea]).open("weekend")
    mine, theirs = (game.view(player)["hand"][0]["id"] for player in (ana, bea))
    bounce = {"email": f"bounce+{ana.id}@simulator.amazonses.com"}
    work: dict[str, Callable[[], object]] = {
        "CardsFunction": lambda: game.act(ana, "serve", mine, to=bea.id),
        "TablesFunction": lambda: game.view(ana),
        "OutboxFunction": lambda: game.act(bea, "serve", theirs, to=ana.id),
        "DeadlinesFunction": lambda: stack.invoke("DeadlinesFunction", {"table": game.id}),
        "MatchesFunction": lambda: ana("POST /v1/matches", {"opponent": "friend"}),
        "PlayersFunction": lambda: games.sign_up(stack, 1),
        "DecksFunction": lambda: ana("GET /v1/decks"),
        "BouncesFunction": lambda: ana("POST /v1/me/email", bounce),
        "WebFunction": lambda: ana("GET /"),
        "ConsoleFunction": lambda: stack.request("GET", "/operator/sign-in"),
        "DocsFunction": lambda: ana("GET /docs"),
    }
    for name, act in work.items():
        starts.of(name, act)
    starts.import_of("WebPushFunction")  # its work would call a real push service
