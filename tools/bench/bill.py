"""The bill for a match and for a table, at list prices and with no free tier."""

from pathlib import Path

from tools.bench.findings import Findings, Verdict, table
from tools.bench.usage import MEAN_MATCH, Usage, Use, of_a_match, of_a_table

MILLION = 1_000_000
MOST_FOR_A_MATCH, MOST_FOR_A_TABLE = 0.0020, 0.0046
WATCHERS = 4
SLOW_PACE = 1.4  # seconds between frames: half the usual pace, so more beats

# US dollars in us-east-1, and the amount that they buy.
PRICES = {
    Use.MESSAGES: ("WebSocket messages", 1.00, MILLION),
    Use.CONNECTION_MINUTES: ("WebSocket minutes", 0.25, MILLION),
    Use.REQUESTS: ("HTTP requests", 1.00, MILLION),
    Use.INVOCATIONS: ("Lambda invocations", 0.20, MILLION),
    Use.GB_SECONDS: ("Lambda GB-seconds, arm64", 13.3334, MILLION),
    Use.WRITE_UNITS: ("DynamoDB write units", 0.625, MILLION),
    Use.READ_UNITS: ("DynamoDB read units", 0.125, MILLION),
    Use.STORED_GB_MONTHS: ("DynamoDB GB-months, with recovery", 0.45, 1),
    Use.LOG_GB: ("GB of logs", 0.50, 1),
    Use.SENT_GB: ("GB sent to players", 0.09, 1),
    Use.PUSHES: ("pushes", 1.00, MILLION),
    Use.SCHEDULES: ("schedules", 1.00, MILLION),
    Use.MAILS: ("emails", 0.16, 1000),
}


def measure(scratch: Path) -> Findings:
    match, weekend = of_a_match(), of_a_table()
    slow = match | {Use.GB_SECONDS: match[Use.GB_SECONDS] + match[Use.WAITING_GB_SECONDS]}
    each_watcher = (cost(of_a_match(watchers=WATCHERS)) - cost(match)) / WATCHERS
    verdicts = [
        Verdict(
            f"The bill for an average match, of {MEAN_MATCH} frames",
            f"at most ${MOST_FOR_A_MATCH:.4f}",
            f"${cost(match):.5f} (${cost(slow):.5f} if AWS takes twice as long,"
            f" ${cost(of_a_match(pace=SLOW_PACE)):.5f} if the players do)",
            cost(match) <= MOST_FOR_A_MATCH,
        ),
        Verdict(f"Each of {WATCHERS} watchers adds", "", f"${each_watcher:.5f}", None),
        Verdict(
            "The bill for a table, 4 players for a weekend",
            f"at most ${MOST_FOR_A_TABLE}",
            f"${cost(weekend):.5f}",
            cost(weekend) <= MOST_FOR_A_TABLE,
        ),
    ]
    heads = ("what", "price", "a match", "$ per 1,000", "a table", "$ per 1,000")
    rows = [
        (
            name,
            f"${price:g}" + {1: "", 1000: " a thousand", MILLION: " a million"}[per],
            *(
                cell
                for usage in (match, weekend)
                for cell in (_amount(usage[use]), f"{1000 * cost(usage, use):.3f}")
            ),
        )
        for use, (name, price, per) in PRICES.items()
    ]
    return Findings(verdicts, [table(heads, rows)])


def cost(usage: Usage, *uses: Use) -> float:
    """Of the uses named, or else of all."""
    return sum(usage[use] * PRICES[use][1] / PRICES[use][2] for use in uses or PRICES)


def _amount(amount: float) -> str:
    return (
        f"{amount:,.0f}"
        if amount >= 10 or round(amount, 9).is_integer()
        else f"{amount:.6f}".rstrip("0")
    )
