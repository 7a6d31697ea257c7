"""The build's guards and `deploy`'s command line. tests/artifact runs the real thing."""

import io
import tomllib
from types import SimpleNamespace

import pytest

from dealt_infra.build import deployment, tools
from dealt_infra.build.command import main
from dealt_infra.build.preflight import Destination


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


@pytest.fixture
def deploy(tmp_path, monkeypatch):
    """Gives the arguments that SAM got, or None. The built template is named for its build."""
    program(tmp_path / "sam", f'echo "$@" > {tmp_path}/called')
    sam = SimpleNamespace(program=tmp_path / "sam", environment=dict)
    monkeypatch.setattr(deployment, "checkout", lambda: tmp_path)
    monkeypatch.setattr(deployment, "Sam", lambda _: sam)
    monkeypatch.setattr(deployment, "build", lambda name, _: SimpleNamespace(template_file=name))
    monkeypatch.setattr(deployment.preflight, "findings", lambda where: [f"checked {where}"])
    monkeypatch.chdir(tmp_path)

    def run(arguments="", typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        for architecture in ("arm64", "x86_64"):
            (tmp_path / architecture).write_text("SETTINGS_DIGEST: none")
        failed = main(["deploy", *arguments.split()])
        assert bool(failed) != (tmp_path / "called").exists()
        return None if failed else (tmp_path / "called").read_text().split()

    return run


def test_the_first_deployment_asks_and_the_second_remembers(deploy, tmp_path):
    first = deploy(typed="my_stack\ngames\neu-west-1\n\ndealt@example.com\n\n")
    settings = tmp_path / "samconfig.toml"
    saved = tomllib.loads(settings.read_text())["default"]["deploy"]["parameters"]
    assert (saved["stack_name"], saved["region"]) == ("games", "eu-west-1")
    assert saved["parameter_overrides"] == ["SenderAddress=dealt@example.com"]
    capabilities = ["--capabilities", "CAPABILITY_IAM"]
    assert first == ["deploy", "--template-file=arm64", *capabilities, f"--config-file={settings}"]
    assert deploy() == first


@pytest.mark.parametrize(
    "asking", ["--architecture x86_64", "--parameter-overrides Architecture=x86_64"]
)
def test_either_way_of_naming_the_architecture_decides_the_build(deploy, asking):
    arguments = deploy(f"--stack-name dealt {asking}")
    assert {"--template-file=x86_64", "--resolve-s3"} <= set(arguments)
    assert "--architecture" not in arguments


def test_a_settings_file_is_found_from_where_the_command_was_run(deploy, tmp_path):
    assert deploy("--config-file live.toml")[-1] == str(tmp_path / "live.toml")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("", "nobody to ask"),
        ("-t template.yaml", "takes no other"),
        ("--architecture arm64 --parameter-overrides Architecture=x86_64", "not arm64 and x86_64"),
    ],
)
def test_a_deployment_that_cannot_be_right_does_not_start(deploy, capsys, arguments, told):
    assert deploy(arguments) is None
    assert told in capsys.readouterr().err


def test_staging_is_asked_for_apart_and_saved_beside_production(deploy, tmp_path, capsys):
    deploy(typed="\neu-west-1\nlive@example.com\n\nJosé O'Neill, S.L.\nhelp@example.com\n")
    deploy("--config-env staging", typed="\neu-west-3\ntrial@example.com\n\n\n\n")
    saved = tomllib.loads((tmp_path / "samconfig.toml").read_text())
    live, staging = (saved[name]["deploy"]["parameters"] for name in ("default", "staging"))
    assert (live["stack_name"], staging["stack_name"]) == ("dealt", "dealt-staging")
    assert live["parameter_overrides"][1:] == [
        'OperatorName="José O\'Neill, S.L."',
        'SupportAddress="help@example.com"',
    ]
    checked = Destination("dealt-staging", "eu-west-3", None, "trial@example.com")
    assert f"Warning: checked {checked}" in capsys.readouterr().err


def test_the_checks_follow_the_arguments_over_the_file(deploy, capsys):
    deploy(typed="\neu-west-1\nlive@example.com\n\n")
    deploy("--region=eu-west-3 --profile me --parameter-overrides SenderAddress=new@example.com")
    assert (
        str(Destination("dealt", "eu-west-3", "me", "new@example.com")) in capsys.readouterr().err
    )


def test_the_template_changes_with_the_parameters_so_that_versions_are_published(deploy, tmp_path):
    def stamped(arguments=""):
        deploy(arguments, typed="\n\ndealt@example.com\n\n")
        return (tmp_path / "arm64").read_text()

    first = stamped()
    assert stamped() == first
    assert stamped("--parameter-overrides TermsVersion=2") != first
    settings = tmp_path / "samconfig.toml"
    settings.write_text(settings.read_text().replace("dealt@", "other@"))
    assert stamped() != first
