"""A break is accepted only if the changelog's upgrade steps name what broke, in backticks."""

import re
from pathlib import Path

CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"

# What each kind of finding is about: the route, code, value, field, type or flag that changed.
_SUBJECTS = (
    r"^[A-Z]+ (/\S*) is gone$",
    r"^[A-Z]+ (/\S*): body is no longer",
    r"no longer has the code (\w+)$",
    r"may no longer be (?!string$|integer$|null$|any value$)(\w+)$",
    r"([\w-]+)(?:\[\])? (?:is|may|has|needs) [\w ]+$",
)


def subject(finding):
    return next(filter(None, (re.search(kind, finding) for kind in _SUBJECTS)))[1]


def unannounced(findings, changelog=None):
    text = changelog or CHANGELOG.read_text(encoding="utf-8")
    steps = re.search(r"^### Upgrading.*?(?=^##?#? |\Z)", text, flags=re.M | re.S)[0]
    named = {word for quoted in re.findall(r"`([^`]+)`", steps) for word in quoted.split()}
    return sorted({finding for finding in findings if subject(finding) not in named})
