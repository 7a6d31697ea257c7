"""`sam deploy` on a fresh build.

The first time, we ask the questions ourselves: `sam deploy --guided` wants a yes for each route
that has no gateway authorizer, which is all of them, and gives up at the first plain Enter.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import time
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import Any

from dealt_infra.build import preflight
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
    environment = _value(arguments, "--config-env") or "default"
    told = _given(arguments, "--stack-name", "--config-file", "--guided", "-g")
    if not told and not _saved(settings, environment):
        earlier = settings.read_text(encoding="utf-8") if settings.exists() else None
        settings.write_text(interview(environment, earlier), encoding="utf-8")
        print(f"Saved in {settings}. Edit it to set other parameters.")
    file = Path(_value(arguments, "--config-file") or settings)
    for finding in preflight.findings(_destination(arguments, _saved(file, environment))):
        print(f"Warning: {finding}\n", file=sys.stderr)

    print(f"Building for {architecture}", file=sys.stderr)
    artifact, sam = build(architecture, out), Sam(root)
    _stamp(Path(artifact.template_file), arguments, file)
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


def _value(arguments: list[str], option: str) -> str | None:
    words = [w for a in arguments for w in (a.split("=", 1) if a.startswith("--") else [a])]
    return next((word for before, word in pairwise(words) if before == option), None)


def _saved(file: Path, environment: str) -> dict[str, Any]:
    """What a samconfig.toml tells `sam deploy`."""
    if file.suffix != ".toml" or not file.is_file():
        return {}
    try:
        commands = tomllib.loads(file.read_text(encoding="utf-8-sig")).get(environment, {})
    except ValueError as error:
        raise BuildError(f"{file} is not TOML: {error}") from None
    shared, own = (commands.get(name, {}).get("parameters", {}) for name in ("global", "deploy"))
    return {**shared, **own}


def _destination(arguments: list[str], saved: dict[str, Any]) -> preflight.Destination:
    overrides = saved.get("parameter_overrides", "")
    if _given(arguments, "--parameter-overrides"):
        overrides = " ".join(arguments)
    sender = re.search(
        rf"""SenderAddress(?:=|,ParameterValue=)["'\\]*({_ADDRESS})""", str(overrides)
    )
    stack, region, profile = (
        _value(arguments, f"--{name}") or saved.get(name.replace("-", "_"))
        for name in ("stack-name", "region", "profile")
    )
    region = region or os.environ.get("AWS_REGION")
    return preflight.Destination(stack, region, profile, sender[1] if sender else None)


def _stamp(template: Path, arguments: list[str], settings: Path) -> None:
    """SAM publishes new versions only if the template's text changes, and the aliases would stay
    on the old parameters. So the text is made to follow whatever can set a parameter."""
    files = [settings, *(Path(path) for path in re.findall(r"file://(\S+)", " ".join(arguments)))]
    sources = [arguments, [file.read_bytes() for file in files if file.is_file()]]
    typed = time.time() if _given(arguments, "--guided", "-g") else None
    digest = hashlib.sha256(repr((sources, typed)).encode()).hexdigest()[:16]
    text = template.read_text(encoding="utf-8")
    stamped = text.replace("SETTINGS_DIGEST: none", f"SETTINGS_DIGEST: '{digest}'")
    template.write_text(stamped, encoding="utf-8")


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


def interview(environment: str = "default", earlier: str | None = None) -> str:
    """A samconfig.toml: the `earlier` one, with a section for this environment."""
    print("A new stack needs a few answers. docs/operations.md explains them.")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or "us-east-1"
    usual = "dealt" if environment == "default" else f"dealt-{environment}"
    # Names that CloudFormation makes from the stack's must fit in 64 characters.
    stack = _ask("Stack name (up to 24 letters, digits and -)", _STACK, usual)
    region = _ask("AWS Region", r"[a-z]{2}(-[a-z]+)+-\d+", region)
    parameters = [f"SenderAddress={_ask('Address that mail comes from', _ADDRESS)}"]
    if operator := _ask("Address for alarms and reports (empty for none)", f"({_ADDRESS})?"):
        parameters.append(f"OperatorAddress={operator}")
    for name, question, pattern in (
        ("OperatorName", "Your name, for the terms and the privacy policy", r'[^"\\]{0,100}'),
        ("SupportAddress", "Public address for players (empty for the sender)", f"({_ADDRESS})?"),
    ):
        if answer := _ask(question, pattern, optional=True):
            parameters.append(f'{name}="{answer}"')
    settings = {
        "stack_name": stack,
        "region": region,
        "resolve_s3": True,
        "s3_prefix": stack,
        "confirm_changeset": True,
        "fail_on_empty_changeset": False,
        "parameter_overrides": parameters,
    }
    lines = "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()
    )
    return (earlier or "version = 0.1\n") + f"\n[{environment}.deploy.parameters]\n{lines}"


def _ask(question: str, pattern: str, default: str = "", *, optional: bool = False) -> str:
    while True:
        try:
            answer = input(f"{question} [{default}]: " if default else f"{question}: ").strip()
        except EOFError:
            if optional:  # a script that pipes in the first four answers
                return ""
            raise BuildError(
                "There is no samconfig.toml and nobody to ask. Pass --stack-name, --region and"
                " --parameter-overrides SenderAddress=..."
            ) from None
        if re.fullmatch(pattern, answer or default, re.ASCII):
            return answer or default
        print("That is not valid.")
