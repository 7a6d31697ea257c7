"""What a release offers besides its two documents: its template, its commands and its rules.

`python -m tests.released.surface > tests/released/surface.json` records a release.
"""

import argparse
import dataclasses
import inspect
import json
import pkgutil
import re
from contextlib import suppress
from enum import Enum
from importlib import import_module
from unittest import mock

import dealt_rules
from dealt_infra import cli
from dealt_infra.runner.template import source

_HASHED = ("AWS::Lambda::LayerVersion", "AWS::Lambda::Version")  # SAM renames them each release
_RULES_OF_A_PARAMETER = ("Type", "Default", "AllowedValues", "AllowedPattern", "MinValue")
_TOOLS = {
    "make bench": "tools.bench.command",
    "make build": "dealt_infra.build.command",
    "make simulate": "tools.simulation.command",
}


def surface():
    return {"template": template(), "commands": commands(), "rules": rules()}


def template():
    whole = source.transformed({"SenderAddress": "dealt@example.com"})
    types = {name: resource["Type"] for name, resource in whole["Resources"].items()}
    paths = whole["Resources"]["HttpApi"]["Properties"]["Body"]["paths"]
    return {
        "parameters": {
            name: {rule: given[rule] for rule in _RULES_OF_A_PARAMETER if rule in given}
            for name, given in whole["Parameters"].items()
        },
        "outputs": sorted(whole["Outputs"]),
        "resources": {name: kind for name, kind in sorted(types.items()) if kind not in _HASHED},
        "routes": sorted(f"{verb.upper()} {path}" for path in paths for verb in paths[path]),
    }


def commands():
    modules = {f"dealt {name}": module for name, (module, _) in cli.COMMANDS.items()} | _TOOLS
    found = {}
    for name, module in modules.items():
        found |= _arguments(name, _parser_of(import_module(module).main))
    return found


def _parser_of(main):
    catching = mock.patch.object(
        argparse.ArgumentParser, "parse_known_args", autospec=True, side_effect=SystemExit
    )
    with catching as parse, suppress(SystemExit):
        main(*[[]][: len(inspect.signature(main).parameters)])
    return parse.call_args.args[0]


def _arguments(command, parser):
    found = {command: {"flags": {}, "needs": []}}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                found |= _arguments(f"{command} {name}", inner)
            continue
        for flag in action.option_strings:
            found[command]["flags"][flag] = "switch" if action.nargs == 0 else "value"
        if action.required:
            found[command]["needs"].append(
                action.option_strings[0] if action.option_strings else "…"
            )
    return found


def rules():
    """Each public name, with its parameters if it has any."""
    found = {}
    for info in pkgutil.walk_packages(dealt_rules.__path__, "dealt_rules."):
        module = import_module(info.name)
        constants = re.findall(r"^([A-Za-z]\w*)(?::.*)? = ", inspect.getsource(module), re.M)
        for name, value in vars(module).items():
            own = getattr(value, "__module__", None) == info.name
            if not name.startswith("_") and (own or name in constants):
                found[f"{info.name}:{name}"] = signature(value) if own else None
                if own and inspect.isclass(value):
                    members = _members(value).items()
                    found |= {f"{info.name}:{name}.{n}": signature(m) for n, m in members}
    return dict(sorted(found.items()))


def _members(cls):
    fields = [field.name for field in dataclasses.fields(cls)] if _is_record(cls) else []
    names = {*fields, *vars(cls)}
    return {name: getattr(cls, name, None) for name in names if not name.startswith("_")}


def _is_record(value):
    return inspect.isclass(value) and dataclasses.is_dataclass(value)


def signature(value):
    """[name, kind, whether it is required] for each parameter. An enum's member has its value."""
    if isinstance(value, Enum):
        return str(value.value)
    if not (inspect.isroutine(value) or inspect.isclass(value)) or isinstance(value, type(Enum)):
        return None
    with suppress(ValueError):
        parameters = inspect.signature(value).parameters.values()
        return [[p.name, p.kind.name, p.default is p.empty] for p in parameters]
    return None


if __name__ == "__main__":
    parts = (
        f' "{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(one)}" for key, one in entries.items())
        + "\n }"
        for part, entries in surface().items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
