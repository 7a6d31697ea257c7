"""docs/reliability.md names tests, faults and bugs. They must be the ones that exist."""

import re
from pathlib import Path

from dealt_infra.simulation.faults.plan import Fault
from dealt_infra.simulation.planted import BUGS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/reliability.md").read_text(encoding="utf-8")


def test_every_test_that_the_page_names_exists():
    source = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/*.py"))
    named = set(re.findall(r"`(test_\w+)`", PAGE))
    assert len(named) > 25
    assert named - set(re.findall(r"def (test_\w+)", source)) == set()
    assert [path for path in re.findall(r"`(tests/\S+)`", PAGE) if not (ROOT / path).exists()] == []


def test_the_page_lists_every_fault_and_every_planted_bug():
    plain = " ".join(PAGE.replace("`", "").lower().split())
    listed = (*Fault, *(f"| {name} | {bug.what}".replace("`", "") for name, bug in BUGS.items()))
    assert [entry for entry in listed if entry.lower() not in plain] == []
