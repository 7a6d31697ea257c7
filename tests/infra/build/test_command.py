"""The build's guards and `deploy`'s command line. tests/artifact runs the real thing."""

import io
import json
import tomllib
from types import SimpleNamespace

import boto3
import pytest
import yaml
from botocore.exceptions import ClientError
from samtranslator.yaml_helper import yaml_parse

from dealt_infra.build import deployment, tools
from dealt_infra.build.command import main
from dealt_infra.build.preflight import Finding
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.template import source
from dealt_infra.runner.template.resolver import check_parameters

UNASKED = "--stack-name dealt --parameter-overrides SenderAddress=dealt@example.com"


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """All that it has is a pyenv shim that does not work."""
    program(tmp_path / "shims/python3.13", "echo 'pyenv: command not found' >&2; exit 127")
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path))
    monkeypatch.delenv("LAMBDA_PYTHON", raising=False)
    return tmp_path


@pytest.mark.parametrize("place", ["versions/3.13.2/bin", ".tools/python313/bin"])
def test_python_is_found_past_a_shim_that_fails(bare_machine, place):
    program(bare_machine / place / "python3.13", "echo cpython 3.13 final /real/python")
    assert str(tools.lambda_python(bare_machine)) == "/real/python"


def test_uv_is_asked_for_python(bare_machine):
    program(bare_machine / "uvs/python", "echo cpython 3.13 final /real/python")
    program(bare_machine / "shims/uv", f"echo {bare_machine}/uvs/python")
    assert str(tools.lambda_python(bare_machine)) == "/real/python"


def test_a_missing_or_wrong_python_is_explained(bare_machine, monkeypatch):
    with pytest.raises(tools.BuildError, match="uv python install"):
        tools.lambda_python(bare_machine)
    program(bare_machine / "old", "echo cpython 3.12 final /old/python")
    monkeypatch.setenv("LAMBDA_PYTHON", str(bare_machine / "old"))
    with pytest.raises(tools.BuildError, match="LAMBDA_PYTHON is"):
        tools.lambda_python(bare_machine)


def test_a_folder_that_is_not_a_build_is_never_replaced(tmp_path, capsys):
    (tmp_path / "template.yaml").write_text("Resources: {}")
    assert main(["--out", str(tmp_path)]) == 1
    assert "something other than a build" in capsys.readouterr().err
    assert (tmp_path / "template.yaml").read_text() == "Resources: {}"


class Aws:
    """A session, and its CloudFormation client, in an account with one stack or none."""

    meta = SimpleNamespace(region_name="eu-west-1")

    def __init__(self):
        self.values, self.defaults, self.status = {}, {}, "UPDATE_COMPLETE"

    def session(self, **options):
        self.options = options
        return SimpleNamespace(client=lambda _: self)

    def describe_stacks(self, StackName):
        self.options["stack"] = StackName
        if not self.values:
            raise ClientError({"Error": {"Message": "Stack with id x does not exist"}}, "Describe")
        values = [{"ParameterKey": k, "ParameterValue": v} for k, v in self.values.items()]
        return {"Stacks": [{"StackStatus": self.status, "Parameters": values}]}

    def get_template_summary(self, StackName):
        defaults = self.defaults.items()
        return {"Parameters": [{"ParameterKey": k, "DefaultValue": v} for k, v in defaults]}


@pytest.fixture
def aws(monkeypatch):
    account = Aws()
    monkeypatch.setattr(deployment.boto3, "Session", account.session)
    return account


@pytest.fixture(scope="module")
def built_template():
    template = yaml_parse(source.find().read_text())
    del template["Parameters"]["Architecture"]
    return f"# Built\n{json.dumps(template)}"


@pytest.fixture
def deploy(tmp_path, monkeypatch, aws, built_template):
    """Gives what SAM got, or None. The built template is named for its architecture."""

    def build(architecture, _):
        (tmp_path / architecture).write_text(built_template)
        return tmp_path / architecture

    def read_overrides(sources):
        pairs = (pair.split("=") for source in sources for pair in source or ())
        return {name: value.strip('"') for name, value in pairs}

    def findings(_, sender):
        return [Finding("the sender", False, f"checked {sender}")]

    program(tmp_path / "sam", f'echo "$@" > {tmp_path}/called')
    sam = SimpleNamespace(program=tmp_path / "sam", environment=dict, read_overrides=read_overrides)
    monkeypatch.setattr(deployment, "checkout", lambda: tmp_path)
    monkeypatch.setattr(deployment, "Sam", lambda _: sam)
    monkeypatch.setattr(deployment, "build", build)
    monkeypatch.setattr(deployment.preflight, "findings", findings)
    monkeypatch.chdir(tmp_path)

    def run(arguments="", typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        failed = main(["deploy", *arguments.split()])
        assert bool(failed) != (tmp_path / "called").exists()
        return None if failed else (tmp_path / "called").read_text().split()

    return run


def read(path):
    return yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def test_the_first_deployment_asks_and_the_second_remembers(deploy, tmp_path):
    first = deploy(typed="my_stack\ngames\neu-west-1\n\ndealt@example.com\n\n\n\n")
    settings = tmp_path / "samconfig.toml"
    saved = tomllib.loads(settings.read_text())["default"]["deploy"]["parameters"]
    assert (saved["stack_name"], saved["region"]) == ("games", "eu-west-1")
    assert saved["parameter_overrides"] == ["SenderAddress=dealt@example.com"]
    assert first == [
        *("deploy", f"--template-file={tmp_path}/arm64"),
        *("--parameter-overrides", f"file://{tmp_path}/parameters.yaml"),
        "--region=eu-west-1",
        *("--capabilities", "CAPABILITY_IAM", f"--config-file={settings}"),
    ]
    assert deploy() == first


@pytest.mark.parametrize("asking", ["--architecture x86_64", "Architecture=x86_64"])
def test_either_way_of_naming_the_architecture_decides_the_build(deploy, asking, tmp_path):
    arguments = deploy(f"{UNASKED} {asking}")
    assert {f"--template-file={tmp_path}/x86_64", "--resolve-s3"} <= set(arguments)
    assert "--architecture" not in arguments


def test_a_settings_file_is_found_from_where_the_command_was_run(deploy, tmp_path):
    assert deploy(f"{UNASKED} --config-file live.toml")[-1] == f"--config-file={tmp_path}/live.toml"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("", "nobody to ask"),
        ("-t template.yaml", "takes no other"),
        ("--guided", "Leave out --guided"),
        (f"{UNASKED} Architecture=x86_64 --architecture arm64", "not arm64 and x86_64"),
        (f"{UNASKED} TermVersion=2", "no parameter TermVersion"),
        (f"{UNASKED} MinimumAge=9", "at least 13"),
        ("--stack-name dealt", "SenderAddress needs a value"),
    ],
)
def test_a_deployment_that_cannot_be_right_does_not_start(deploy, capsys, arguments, told):
    assert deploy(arguments) is None
    assert told in capsys.readouterr().err


def test_a_profile_that_does_not_exist_is_told(deploy, monkeypatch, capsys):
    monkeypatch.setattr(deployment.boto3, "Session", boto3.session.Session)
    assert deploy(f"{UNASKED} --profile nobody") is None
    assert "nobody" in capsys.readouterr().err


def test_a_stack_whose_first_deployment_failed_is_told_how_to_start_again(deploy, aws, capsys):
    aws.values, aws.status = {"SenderAddress": "dealt@example.com"}, "ROLLBACK_COMPLETE"
    assert deploy(UNASKED) is None
    assert "delete-stack --stack-name dealt --region eu-west-1" in capsys.readouterr().err


def test_staging_is_asked_for_apart_and_saved_beside_production(deploy, aws, tmp_path, capsys):
    deploy(typed="\neu-west-1\nlive@example.com\n\nJosé O'Neill, S.L.\nhelp@example.com\n")
    deploy("--config-env staging", typed="\neu-west-3\ntrial@example.com\n\n\n\n")
    saved = tomllib.loads((tmp_path / "samconfig.toml").read_text())
    live, staging = (saved[name]["deploy"]["parameters"] for name in ("default", "staging"))
    assert (live["stack_name"], staging["stack_name"]) == ("dealt", "dealt-staging")
    assert live["parameter_overrides"][1:] == [
        'OperatorName="José O\'Neill, S.L."',
        'SupportAddress="help@example.com"',
    ]
    assert (aws.options["stack"], aws.options["region_name"]) == ("dealt-staging", "eu-west-3")
    assert "Warning: checked trial@example.com" in capsys.readouterr().err


def test_the_checks_follow_the_arguments_over_the_file(deploy, aws, capsys):
    deploy(typed="\neu-west-1\nlive@example.com\n\n\n\n")
    deploy("--region=eu-west-3 --profile me --parameter-overrides SenderAddress=new@example.com")
    assert aws.options == {"stack": "dealt", "region_name": "eu-west-3", "profile_name": "me"}
    assert "checked new@example.com" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "region"),
    [("", "eu-west-3"), ("--region us-east-2 --region us-west-2", "us-west-2")],
)
def test_it_deploys_to_the_region_that_it_checked(deploy, aws, monkeypatch, options, region):
    monkeypatch.setenv("AWS_REGION", "eu-west-3")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    assert f"--region={region}" in deploy(f"{options} {UNASKED}")
    assert aws.options["region_name"] == region


def test_the_template_changes_with_the_parameters_so_that_versions_are_published(deploy, tmp_path):
    def variables(arguments=""):
        deploy(arguments, typed="\n\ndealt@example.com\n\n\n\n")
        return read(tmp_path / "arm64")["Globals"]["Function"]["Environment"]

    first = variables()
    assert variables() == first
    assert variables("--parameter-overrides TermsVersion=2") != first
    settings = tmp_path / "samconfig.toml"
    settings.write_text(settings.read_text().replace("dealt@", "other@"))
    assert variables() != first


def test_the_deployed_template_refuses_a_value_that_would_not_reach_the_functions(deploy, tmp_path):
    deploy(f"{UNASKED} FilterWords=ñoño,a.b*(🍺")
    declared = read(tmp_path / "arm64")["Parameters"]
    given = read(tmp_path / "parameters.yaml")
    check_parameters(declared, given | {"MinimumAge": "14", "RequestsPerSecond": "20"})
    assert json.dumps(declared, ensure_ascii=False).isascii()
    for name, value in {"FilterWords": "ñoño", "MinimumAge": "16", "DomainName": "a.b"}.items():
        with pytest.raises(RunnerError, match=name):
            check_parameters(declared, {name: value})
        assert "make deploy" in declared[name]["ConstraintDescription"]


def test_an_upgrade_keeps_what_was_chosen_and_takes_the_new_defaults(deploy, aws, tmp_path):
    aws.defaults = {"RequestsPerSecond": "2000", "MinimumAge": "14", "TermsVersion": "1"}
    aws.values = aws.defaults | {"SenderAddress": "dealt@example.com", "MinimumAge": "16"}
    deploy("--stack-name dealt")
    assert read(tmp_path / "parameters.yaml") == {"RequestsPerSecond": "100"}
    check_parameters(read(tmp_path / "arm64")["Parameters"], aws.values)
