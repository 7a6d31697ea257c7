"""What a release offers besides its two documents: its template and its commands.

`python -m tests.released.surface > tests/released/surface.json` records a release.
"""

import argparse
import inspect
import json
from contextlib import suppress
from importlib import import_module
from unittest import mock

from dealt_infra import cli
from dealt_infra.runner.template import source

# SAM names these itself, and they hold nothing that a replacement would lose.
_NAMED_BY_SAM = ("AWS::Lambda::LayerVersion", "AWS::Lambda::Version", "AWS::Lambda::Permission")
_RULES_OF_A_PARAMETER = ("Type", "Default", "AllowedValues", "AllowedPattern", "MinValue")
_TOOLS = {
    "make bench": "tools.bench.command",
    "make build": "dealt_infra.build.command",
    "make simulate": "tools.simulation.command",
}


def surface():
    return {"template": template(), "commands": commands()}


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
        "resources": {
            name: kind for name, kind in sorted(types.items()) if kind not in _NAMED_BY_SAM
        },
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


if __name__ == "__main__":
    parts = (
        f' "{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(one)}" for key, one in entries.items())
        + "\n }"
        for part, entries in surface().items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
