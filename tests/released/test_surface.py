"""The released template, commands and rules, as surface.json has them, go on working."""

import copy
import json
from contextlib import suppress
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.released import surface

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_bytes())
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def template_breaks(old, new):
    for part in ("parameters", "outputs", "resources", "routes"):
        yield from (f"{name} is gone" for name in old[part] if name not in new[part])
    for name, kind in old["resources"].items():
        if new["resources"].get(name, kind) != kind:
            yield f"{name} has another type"
    for name, rules in new["parameters"].items():
        if name not in old["parameters"]:
            yield from [f"{name} needs a default"] * ("Default" not in rules)
        elif rules != old["parameters"][name]:
            yield f"{name} has other rules"


def command_breaks(old, new):
    for command, was in old.items():
        if command not in new:
            yield f"{command} is gone"
            continue
        lost = was["flags"].items() - new[command]["flags"].items()
        yield from (f"{command} {flag} is gone" for flag, _ in sorted(lost))
        if len(new[command]["needs"]) > len(was["needs"]):
            yield f"{command} needs more arguments"


def rules_breaks(old, new):
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif isinstance(was, list) and isinstance(new[name], list):
            yield from (f"{name}: {one}" for one in call_breaks(was, new[name]))
        elif was is not None and new[name] != was:
            yield f"{name} is something else"


def call_breaks(was, now):
    before, after = ([p[0] for p in both if p[1] in BY_POSITION] for both in (was, now))
    if after[: len(before)] != before:
        yield "its parameters have moved"
    yield from (f"{name} is gone" for name, *_ in was if name not in [p[0] for p in now])
    required = [name for name, _, needed in was if needed]
    for name, kind, needed in now:
        if needed and not kind.startswith("VAR_") and name not in required:
            yield f"{name} is required"


def present_rules():
    """By looking each released name up, since one may have moved and be imported where it was."""
    found = {}
    for name in RELEASED["rules"]:
        module, _, path = name.partition(":")
        *way, last = path.split(".")
        with suppress(ImportError, AttributeError):
            owner = reduce(getattr, way, import_module(module))
            is_field = last in getattr(owner, "__dataclass_fields__", ())
            value = getattr(owner, last, None) if is_field else getattr(owner, last)
            found[name] = surface.signature(value)
    return found


CHECKS = {
    "template": (template_breaks, surface.template),
    "commands": (command_breaks, surface.commands),
    "rules": (rules_breaks, present_rules),
}


@pytest.mark.parametrize("part", CHECKS)
def test_nothing_that_was_released_is_broken(part):
    breaks, present = CHECKS[part]
    assert list(breaks(RELEASED[part], present())) == []


FITS, SERVE = "dealt_rules.crapette.cards:fits", "dealt_rules.dealt.serving:serve"


@pytest.mark.parametrize(
    ("part", "change", "told"),
    [
        ("template", lambda t: t["resources"].pop("Store"), "Store is gone"),
        ("template", lambda t: t["resources"].update(Store="AWS::S3::Bucket"), "another type"),
        ("template", lambda t: t["outputs"].remove("Url"), "Url is gone"),
        ("template", lambda t: t["routes"].remove("GET /account"), "GET /account is gone"),
        ("template", lambda t: t["parameters"].update(New={}), "New needs a default"),
        ("template", lambda t: t["parameters"]["DomainName"].pop("Default"), "other rules"),
        ("commands", lambda c: c.pop("dealt admin ban"), "dealt admin ban is gone"),
        ("commands", lambda c: c["dealt serve"]["flags"].pop("--port"), "--port is gone"),
        ("commands", lambda c: c["dealt demo"]["needs"].append("--url"), "needs more"),
        ("rules", lambda r: r.pop(FITS), "fits is gone"),
        ("rules", lambda r: r[FITS].pop(), "on is gone"),
        ("rules", lambda r: r[SERVE].append(["more", "KEYWORD_ONLY", True]), "more is required"),
        ("rules", lambda r: r[SERVE].insert(0, ["a", BY_POSITION[1], False]), "have moved"),
    ],
)
def test_a_breaking_change_is_found(part, change, told):
    changed = copy.deepcopy(RELEASED[part])
    change(changed)
    assert told in "\n".join(CHECKS[part][0](RELEASED[part], changed))
