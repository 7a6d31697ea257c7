"""`sam deploy` on a fresh build."""

import os
import subprocess
import sys
import tomllib
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

import boto3
import yaml
from botocore.exceptions import BotoCoreError, ClientError

from dealt_infra.build import parameters, preflight
from dealt_infra.build.builder import ARCHITECTURES, build
from dealt_infra.build.interview import interview
from dealt_infra.build.tools import BuildError, Sam, checkout

_OVERRIDES = "--parameter-overrides"


def deploy(arguments: list[str], *, architecture: str | None, out: Path | None) -> int:
    root, arguments = checkout(), _one_word_each(arguments)
    if {"--template-file", "--template", "-t"} & {*arguments}:
        raise BuildError("This deploys the template that it builds, so it takes no other.")
    if {"--guided", "-g"} & {*arguments}:
        raise BuildError("Leave out --guided. The first deployment asks its own questions.")
    # SAM would look for it beside the built template, in a folder that every build replaces.
    settings = Path(_value(arguments, "--config-file") or root / "samconfig.toml").resolve()
    environment = _value(arguments, "--config-env") or "default"
    if not {"--stack-name", "--config-file"} & {*arguments} and not _saved(settings, environment):
        earlier = settings.read_text(encoding="utf-8") if settings.exists() else None
        settings.write_text(interview(environment, earlier), encoding="utf-8")
        print(f"Saved in {settings}. Edit it to set other parameters.")

    sam, saved = Sam(root), _saved(settings, environment)
    given = sam.read_overrides([saved.get("parameter_overrides") or None, _overrides(arguments)])
    architecture = _agreed(architecture, given.pop("Architecture", None))
    stack, region, profile = (
        _value(arguments, f"--{name}") or saved.get(name.replace("-", "_"))
        for name in ("stack-name", "region", "profile")
    )
    if not stack:
        raise BuildError(f"{settings} names no stack. Set stack_name there, or pass --stack-name.")
    try:
        region = region or os.environ.get("AWS_REGION")
        session = boto3.Session(region_name=region, profile_name=profile)
        deployed = parameters.Deployed.read(session.client("cloudformation"), stack)
    except (BotoCoreError, ClientError) as error:
        raise BuildError(f"Could not look for the stack {stack}. {error}") from None
    if sender := {**deployed.values, **given}.get("SenderAddress"):
        for finding in preflight.findings(session, sender):
            if not finding.ok:
                print(f"Warning: {finding.detail}\n", file=sys.stderr)

    print(f"Building for {architecture}", file=sys.stderr)
    template = build(architecture, out)
    # SAM takes the last of an option that is given twice.
    ours = [f"--template-file={template}", *pinned(template, given, deployed)]
    if region:  # SAM does not read AWS_REGION, and must deploy where we looked
        ours.append(f"--region={region}")
    if "--capabilities" not in arguments:
        ours += ["--capabilities", "CAPABILITY_IAM"]
    if settings.exists() or "--config-file" in arguments:
        ours.append(f"--config-file={settings}")
    elif not {"--s3-bucket", "--resolve-s3"} & {*arguments}:
        ours.append("--resolve-s3")
    return subprocess.call([sam.program, "deploy", *arguments, *ours], env=sam.environment())


def pinned(template: Path, given: dict[str, str], deployed: parameters.Deployed) -> list[str]:
    """Pins the template, and gives SAM's arguments for it. A file needs no quoting."""
    overrides = template.with_name("parameters.yaml")
    overrides.write_text(yaml.safe_dump(parameters.pin(template, given, deployed)), "utf-8")
    return [_OVERRIDES, f"file://{overrides}"]


def _one_word_each(arguments: list[str]) -> list[str]:
    return [word for a in arguments for word in (a.split("=", 1) if a.startswith("--") else [a])]


def _value(arguments: list[str], option: str) -> str | None:
    """The last, as SAM takes it."""
    return dict(pairwise(arguments)).get(option)


def _overrides(arguments: list[str]) -> list[str]:
    after = arguments[arguments.index(_OVERRIDES) + 1 :] if _OVERRIDES in arguments else []
    return list(takewhile(lambda word: not word.startswith("-"), after))


def _saved(file: Path, environment: str) -> dict[str, Any]:
    """What a samconfig file tells `sam deploy`."""
    if not file.is_file():
        return {}
    try:
        text = file.read_text(encoding="utf-8-sig")
        whole = tomllib.loads(text) if file.suffix == ".toml" else yaml.safe_load(text)
    except (ValueError, yaml.YAMLError) as error:
        raise BuildError(f"Could not read {file}: {error}") from None
    commands = (whole or {}).get(environment, {})
    shared, own = (commands.get(name, {}).get("parameters", {}) for name in ("global", "deploy"))
    return {**shared, **own}


def _agreed(option: str | None, parameter: str | None) -> str:
    wanted = {name for name in (option, parameter) if name} or {"arm64"}
    if len(wanted) > 1 or not wanted <= {*ARCHITECTURES}:
        asked = " and ".join(sorted(wanted))
        raise BuildError(f"The architecture is either arm64 or x86_64, not {asked}.")
    return wanted.pop()
