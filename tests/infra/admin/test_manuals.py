"""The operator's pages keep up with the template and the command."""

import re

import botocore.session
from botocore import xform_name

from dealt_infra.admin.command import _parser
from dealt_infra.runner.template import blueprint
from tests.support.pins import ROOT

OPERATIONS = (ROOT / "docs/operations.md").read_text(encoding="utf-8")


def first_cells(page):
    return " ".join(re.findall(r"^\| (.*?) \|", page, re.MULTILINE))


def test_every_parameter_and_alarm_is_explained_and_the_alarms_are_priced():
    watched = blueprint.load()
    alarms, explained = watched.all("AWS::CloudWatch::Alarm"), first_cells(OPERATIONS)
    assert [name for name in (*watched.parameters, *alarms) if f"`{name}`" not in explained] == []
    assert f"| {len(alarms)} alarms |" in OPERATIONS


def test_every_command_is_explained():
    commands = re.findall(r"^    ([a-z-]+)\b", _parser().format_help(), re.MULTILINE)
    explained = re.findall(r"`([a-z-]+)", first_cells((ROOT / "docs/admin.md").read_text("utf-8")))
    assert "roll-back" in commands
    assert set(commands) <= set(explained)


def test_the_aws_commands_name_real_operations_and_options():
    session, checked = botocore.session.get_session(), 0
    lines = OPERATIONS.replace("\\\n", " ")
    for service, verb, rest in re.findall(r"\baws ([\w-]+) (\w+-[\w-]+)([^`\n]*)", lines):
        model = session.get_service_model(service)
        operation = {xform_name(name, "-"): name for name in model.operation_names}[verb]
        members = model.operation_model(operation).input_shape.members
        known = {"query", "output", *(xform_name(member, "-") for member in members)}
        assert set(re.findall(r" --([\w-]+)", rest)) <= known, verb
        checked += 1
    assert checked > 10
