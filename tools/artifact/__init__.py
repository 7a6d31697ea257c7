"""A finished build, and a way to run code in it as Lambda would."""

import json
import os
import platform
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from dealt_infra.build import libraries
from dealt_infra.build.builder import build
from dealt_infra.build.tools import BuildError, checkout, lambda_python


@dataclass(frozen=True)
class ColdStart:
    answers: list[Any]
    import_seconds: float
    first_call_seconds: float
    peak_megabytes: float
    modules: dict[str, str]  # the file of each module that was imported
    compiled: list[str]  # files that had no usable bytecode
    log: str


@dataclass(frozen=True)
class Artifact:
    folder: Path
    python: Path

    @property
    def template_file(self) -> Path:
        return self.folder / "template.yaml"

    @cached_property
    def template(self) -> Any:
        return yaml.safe_load(self.template_file.read_text(encoding="utf-8"))

    @property
    def functions(self) -> dict[str, Any]:
        """Their properties, by logical id."""
        return {
            name: resource["Properties"]
            for name, resource in self.template["Resources"].items()
            if resource["Type"] == "AWS::Serverless::Function"
        }

    def folders(self, function: str) -> list[Path]:
        """The function's own, then its layers'."""
        own = self.functions[function]
        layers = [*self.template["Globals"]["Function"]["Layers"], *own.get("Layers", ())]
        uris = [self.template["Resources"][x["Ref"]]["Properties"]["ContentUri"] for x in layers]
        return [self.folder / own["CodeUri"], *(self.folder / uri / "python" for uri in uris)]

    def run(self, function: str, code: str, *, env: Mapping[str, str], stdin: str = "") -> str:
        """What `code` prints in a new Python that has only the function's folders and `env`."""
        folders = self.folders(function)
        done = subprocess.run(
            [self.python, "-S", "-B", "-P", "-c", code],  # no site-packages, and read-only
            env={
                "LANG": "en_US.UTF-8",
                "TZ": ":UTC",
                "PYTHONTZPATH": "",  # count on no zone files but the layer's
                "AWS_EC2_METADATA_DISABLED": "true",
                "AWS_CONFIG_FILE": os.devnull,
                "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
                **env,
                "PYTHONPATH": os.pathsep.join(map(str, folders)),
            },
            cwd=folders[0],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        if done.returncode:
            raise BuildError(f"{function} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def invoke(self, function: str, *events: Any, env: Mapping[str, str]) -> ColdStart:
        """Import the handler in a new process, and hand it the events in turn."""
        bootstrap = Path(__file__).with_name("bootstrap.py").read_text(encoding="utf-8")
        order = {"name": function, "handler": self.functions[function]["Handler"], "events": events}
        printed = self.run(function, bootstrap, env=env, stdin=json.dumps(order))
        log, _, report = printed.rstrip("\n").rpartition("\n")
        return ColdStart(**json.loads(report), log=log)


def build_for_this_machine(out: Path, *, sources: Path | None = None) -> Artifact:
    """A build whose handlers can be run here, with `Artifact.run` and `Artifact.invoke`."""
    template = build(this_architecture(), out, sources=sources)
    return Artifact(template.parent, lambda_python(checkout()))


def this_architecture() -> str:
    for architecture, machine in libraries.MACHINES.items():
        if sys.platform == "linux" and platform.machine() == machine:
            return architecture
    raise BuildError("Lambda's binaries run only on Linux, on arm64 or x86_64.")
