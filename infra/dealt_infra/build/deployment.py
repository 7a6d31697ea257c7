"""`sam deploy` on a fresh build.

The first time, we ask the questions ourselves: `sam deploy --guided` wants a yes for each route
that has no gateway authorizer, which is all of them, and gives up at the first plain Enter.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from dealt_infra.build.builder import build
from dealt_infra.build.tools import BuildError, Sam, checkout

_ADDRESS = r"[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+"
_STACK = r"[A-Za-z][A-Za-z0-9-]{0,23}"


def deploy(arguments: list[str], *, architecture: str | None, out: Path | None) -> int:
    root = checkout()
    if _given(arguments, "--template-file", "--template", "-t"):
        raise BuildError("This deploys the template that it builds, so it takes no other.")
    architecture = _agreed(architecture, arguments)
    settings = root / "samconfig.toml"
    told = _given(arguments, "--stack-name", "--config-file", "--guided", "-g")
    if not told and not settings.exists():
        settings.write_text(interview(), encoding="utf-8")
        print(f"Saved in {settings}. Edit it to set other parameters.")

    print(f"Building for {architecture}", file=sys.stderr)
    artifact, sam = build(architecture, out), Sam(root)
    ours = [f"--template-file={artifact.template_file}"]
    if not _given(arguments, "--capabilities"):
        ours += ["--capabilities", "CAPABILITY_IAM"]
    if _given(arguments, "--config-file"):
        arguments = _with_whole_path(arguments, "--config-file")
    elif settings.exists():
        # SAM would look beside the built template, in a folder that every build replaces.
        ours.append(f"--config-file={settings}")
    elif not _given(arguments, "--s3-bucket", "--resolve-s3", "--guided", "-g"):
        ours.append("--resolve-s3")
    return subprocess.call([sam.program, "deploy", *ours, *arguments], env=sam.environment())


def _given(arguments: list[str], *options: str) -> bool:
    return any(argument.partition("=")[0] in options for argument in arguments)


def _with_whole_path(arguments: list[str], option: str) -> list[str]:
    whole = list(arguments)
    for place, argument in enumerate(arguments):
        if argument.startswith(f"{option}="):
            whole[place] = f"{option}={Path(argument.partition('=')[2]).resolve()}"
        elif place and arguments[place - 1] == option:
            whole[place] = str(Path(argument).resolve())
    return whole


def _agreed(option: str | None, arguments: list[str]) -> str:
    """`--architecture`, or the template's parameter among SAM's arguments, or the default."""
    overrides: list[str] = re.findall(
        r"""\bArchitecture(?:=|,ParameterValue=)["']?(\w*)""", " ".join(arguments)
    )
    wanted = {*overrides, *([option] if option else [])} or {"arm64"}
    if wanted not in ({"arm64"}, {"x86_64"}):
        asked = " and ".join(sorted(wanted))
        raise BuildError(f"The architecture is either arm64 or x86_64, not {asked}.")
    return wanted.pop()


def interview() -> str:
    print("The first deployment needs four answers. docs/operations.md explains them.")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or "us-east-1"
    # Names that CloudFormation makes from the stack's must fit in 64 characters.
    stack = _ask("Stack name (up to 24 letters, digits and -)", _STACK, "dealt")
    region = _ask("AWS Region", r"[a-z]{2}(-[a-z]+)+-\d+", region)
    parameters = [f"SenderAddress={_ask('Address that mail comes from', _ADDRESS)}"]
    if operator := _ask("Address for alarms and reports (empty for none)", f"({_ADDRESS})?"):
        parameters.append(f"OperatorAddress={operator}")
    settings = {
        "stack_name": stack,
        "region": region,
        "resolve_s3": True,
        "s3_prefix": stack,
        "confirm_changeset": True,
        "fail_on_empty_changeset": False,
        "parameter_overrides": parameters,
    }
    lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    return f"version = 0.1\n\n[default.deploy.parameters]\n{lines}"


def _ask(question: str, pattern: str, default: str = "") -> str:
    while True:
        try:
            answer = input(f"{question} [{default}]: " if default else f"{question}: ").strip()
        except EOFError:
            raise BuildError(
                "There is no samconfig.toml and nobody to ask. Pass --stack-name, --region and"
                " --parameter-overrides SenderAddress=..."
            ) from None
        if re.fullmatch(pattern, answer or default, re.ASCII):
            return answer or default
        print("That is not valid.")
