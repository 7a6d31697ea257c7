"""On paper: the monthly bill, and the number of daily players at which each quota is met."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from dealt_infra.runner.template import blueprint
from dealt_rules import codes
from tools.bench.bill import cost
from tools.bench.findings import Findings, Verdict, table
from tools.bench.usage import Usage, Use, of_a_match, of_a_table

DAILY_PLAYERS = (1_000, 100_000, 10_000_000)
DAY, DAYS_A_MONTH = 86400, 30

# Assumed. A daily player plays two matches a day, and always sits at one weekend table of four.
MATCHES_A_DAY = 2 / 2
TABLES_A_DAY = 1 / 4 / 2.5
PEAK = 4  # times the day's mean
STREAM_SHARDS = 4  # one for each partition of a new on-demand table


@dataclass(frozen=True)
class Quota:
    name: str
    most: float
    uses: tuple[Use, ...]
    lifted_by: str
    daily: bool = False  # else it is a rate, which must bear the peak

    def met_at(self, a_player: Usage) -> float:
        a_day = sum(a_player[use] for use in self.uses)
        return self.most / (a_day if self.daily else a_day * PEAK / DAY)


def _quotas() -> list[Quota]:
    """AWS's defaults, and the limits that the template and the code set themselves."""
    plan, asking = blueprint.load(), "a quota request"
    outboxes = STREAM_SHARDS * int(plan.mapping.get("ParallelizationFactor", 1))
    throttle, requests = (int(plan.parameters[f"{of}PerSecond"]) for of in ("Frames", "Requests"))
    gateway = (Use.MESSAGES, Use.REQUESTS)
    return [
        Quota("SES's sandbox, 200 emails a day", 200, (Use.MAILS,), "leaving it", daily=True),
        # Lambda allows ten invocations a second for each, which binds first while they are short.
        Quota("a new account's 10 concurrent Lambdas", 10 * 10, (Use.INVOCATIONS,), asking),
        Quota(
            f"{outboxes} outbox invocations at once, on {STREAM_SHARDS} shards",
            outboxes,
            (Use.OUTBOX_SECONDS,),
            "more partitions: raise the table's warm throughput",
        ),
        Quota(
            f"the stage's {throttle:,} plays a second",
            throttle,
            (Use.PLAY_FRAMES,),
            "the parameter `FramesPerSecond`",
        ),
        Quota(
            f"{requests:,} requests a second, were they all on one route",
            requests,
            (Use.REQUESTS,),
            "the parameter `RequestsPerSecond`",
        ),
        Quota("1,000 concurrent Lambdas", 1000 * 10, (Use.INVOCATIONS,), asking),
        Quota("API Gateway, 10,000 requests a second", 10_000, gateway, asking),
        Quota("API Gateway, 500 new sockets a second", 500, (Use.CONNECTIONS,), asking),
        Quota("DynamoDB, 40,000 write units a second", 40_000, (Use.WRITE_UNITS,), asking),
        Quota("DynamoDB, 40,000 read units a second", 40_000, (Use.READ_UNITS,), asking),
        Quota("Scheduler, 1,000 invocations a second", 1000, (Use.SCHEDULES,), asking),
        Quota(
            "half of the invite codes in use",
            len(codes.ALPHABET) ** codes.LONG / 2,
            (Use.CODE_DAYS,),
            "a sixth character, which is a change to the code",
            daily=True,
        ),
    ]


def measure(scratch: Path) -> Findings:
    match, weekend = of_a_match(), of_a_table()
    a_player: Usage = defaultdict(
        float, {use: MATCHES_A_DAY * match[use] + TABLES_A_DAY * weekend[use] for use in Use}
    )
    quotas = sorted(_quotas(), key=lambda quota: quota.met_at(a_player))
    verdicts = []
    for fewer, players in pairwise((0, *DAILY_PLAYERS)):
        met = (quota.name for quota in quotas if fewer < quota.met_at(a_player) <= players)
        bill = f"${players * DAYS_A_MONTH * cost(a_player):,.0f} a month"
        measured = f"{bill}; {next(met, 'no new limit')}"
        verdicts.append(
            Verdict(f"On paper, {players:,} daily players", "bill; first limit", measured, None)
        )
    rows = ((q.name, f"{float(f'{q.met_at(a_player):.2g}'):,.0f}", q.lifted_by) for q in quotas)
    return Findings(verdicts, [table(("limit", "met at, daily players", "what lifts it"), rows)])
