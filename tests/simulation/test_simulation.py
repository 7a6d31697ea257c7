"""A short simulation, and the proof that it can fail. `make simulate` runs the long one.

Any change to the product changes what a seed does, so the tests that wait for something to
happen try seed after seed, up to a bound.
"""

import os
import subprocess
import sys
from collections import Counter

import pytest

from tools.simulation.command import SEEDS, main
from tools.simulation.faults.plan import Fault
from tools.simulation.oracle.deliveries import REACHED
from tools.simulation.planted import BUGS
from tools.simulation.run import ACTIONS, Plan, simulate

MOST_SEEDS = 30

PLAYED = ("tables", "ends of tables", "notices", "pushes", "summaries", "sign-ins")
PLAYED += ("accounts deleted", "plays that stood", "strangers paired", "requests refused")
PLAYED += ("web pushes", "card mails", "reminders mailed", "badges", "reached in the last round")

# A lost write or a doubled one can surface first as an illegal change, or as a refusal.
WRONG = ("every acknowledged action stands, once", "every change is a legal move")
CAUGHT_BY = {
    "no-profile-check": ("no move lands after a block, a ban or a deletion",),
    "no-hold": ("a table holds its deck",),
    "lost-update": WRONG,
    "no-receipt": (*WRONG, "a refused action changes nothing", "a refusal is true"),
    "stale-reads": ("a refusal is true", "every notice and summary is delivered"),
    "covered-card": ("every card is in one place", "every change is a legal move"),
    "open-hand": ("no secret reaches the wrong player",),
    "watched-stock": ("no secret reaches the wrong player",),
    "line-kept": ("a line seats nobody twice",),
    "no-backstop": ("every table ends",),
    "no-revival": ("every notice and summary is delivered",),
    "mailed-again": ("a summary doubles only in its window",),
    "failing-device-counts": (REACHED,),
    "friend-doubled": ("every acknowledged action stands, once",),
    "absent-wins": ("a match ends as the rules say",),
    "no-consent": ("a rematch needs consent",),
    "drink-for-a-minor": ("no secret reaches the wrong player", "every change is a legal move"),
    "any-audience": ("no child is dealt a deck for adults",),
    "name-kept": ("a deleted name is nowhere",),
}


# Seeds that showed a rarer bug when this was written. Trying them first only saves time.
LIKELY = {"name-kept": 5, "absent-wins": 5, "no-profile-check": 19, "no-backstop": 3}
LIKELY |= dict.fromkeys(("no-hold", "watched-stock", "no-revival", "mailed-again"), 2)


def storms(bug=None):
    seeds = sorted(range(1, MOST_SEEDS + 1), key=lambda seed: seed != LIKELY.get(bug))
    return (simulate(Plan(seed, 150, bug, storm=True)) for seed in seeds)


def test_every_check_holds_while_every_kind_of_fault_fires():
    awaited, counts = {*Fault, *PLAYED} - {Fault.STALE}, Counter()
    for result in storms():
        assert result.check is None, result.failure
        counts += result.counts
        if awaited <= counts.keys():
            break
    assert awaited - counts.keys() == set()
    assert counts[Fault.STALE] == 0, "the product has no read that could be stale"


def test_a_seed_has_one_trace_in_any_process_with_any_hash_seed_and_with_no_shortcut():
    plan = Plan(7, 60, storm=True)
    here = simulate(plan)
    assert here.check is None, here.failure
    assert simulate(plan).digest == here.digest
    assert simulate(Plan(8, 1, storm=True)).digest != simulate(Plan(9, 1, storm=True)).digest

    for hash_seed, options in (("1", []), ("2", ["--wire"])):
        elsewhere = subprocess.run(
            [sys.executable, *plan.command.split()[1:], *options],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
            check=True,
        )
        assert f"trace {here.digest}\n" in elsewhere.stdout


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_caught_by_the_check_that_is_meant_for_it(bug):
    caught = next((result for result in storms(bug) if result.check in CAUGHT_BY[bug]), None)
    assert caught, f"{MOST_SEEDS} seeds did not show it"
    assert bool(caught.counts[Fault.STALE]) == (bug == "stale-reads")


def test_a_failure_prints_the_command_that_replays_it(capsys):
    failed = next(result for result in storms("no-receipt") if result.check)
    command = failed.failure.rpartition("Replay it: python -m tools.simulation ")[2]

    assert main(command.split()) == 1
    assert failed.failure in capsys.readouterr().out


def test_with_no_arguments_it_plans_at_least_three_hundred_thousand_actions():
    assert SEEDS * ACTIONS >= 300_000
