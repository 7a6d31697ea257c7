"""The released template and commands, as surface.json has them, go on working."""

import copy
import json
from pathlib import Path

import pytest

from tests.released import surface
from tests.released.changelog import unannounced

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_bytes())


def template_breaks(old, new):
    for part in ("parameters", "outputs", "resources"):
        yield from (f"{name} is gone" for name in old[part] if name not in new[part])
    for route in old["routes"]:
        greedy = f"{route.partition('{')[0]}{{proxy+}}"  # which answers the same addresses
        yield from [f"{route} is gone"] * (
            route not in new["routes"] and greedy not in new["routes"]
        )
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


CHECKS = {
    "template": (template_breaks, surface.template),
    "commands": (command_breaks, surface.commands),
}


@pytest.mark.parametrize("part", CHECKS)
def test_nothing_that_was_released_is_broken(part):
    breaks, present = CHECKS[part]
    assert unannounced(breaks(RELEASED[part], present())) == []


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
    ],
)
def test_a_breaking_change_is_found(part, change, told):
    changed = copy.deepcopy(RELEASED[part])
    change(changed)
    assert told in "\n".join(CHECKS[part][0](RELEASED[part], changed))
