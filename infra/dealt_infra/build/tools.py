"""What a build needs besides the checkout: Lambda's own Python, and the SAM CLI."""

import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

PYTHON = "3.13"

# Bytecode is the same across a version's final releases, and differs in its previews.
_INTRODUCE = (
    "import sys; v = sys.version_info;"
    "print(sys.implementation.name, f'{v[0]}.{v[1]}', v.releaselevel, sys.executable)"
)

_READ_OVERRIDES = """
import json, sys, click
from samcli.cli.types import CfnParameterOverridesType
try:
    print(json.dumps(CfnParameterOverridesType().convert(json.load(sys.stdin), None, None)))
except click.ClickException as error:
    sys.exit(error.message)
"""


class BuildError(Exception):
    """Told to the user as it is, with no traceback."""


def checkout() -> Path:
    for folder in (Path(__file__).resolve().parents[3], Path.cwd()):
        if (folder / "template.yaml").is_file() and (folder / "requirements/sam.txt").is_file():
            return folder
    raise BuildError("A build needs the sources: run this in a checkout of Dealt.")


def run(doing: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Quiet unless it fails."""
    done = subprocess.run(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        last_lines = "\n".join(done.stdout.splitlines()[-25:])
        raise BuildError(f"Could not {doing}:\n{last_lines}")


def lambda_python(root: Path) -> Path:
    if chosen := os.environ.get("LAMBDA_PYTHON"):
        if python := _working(chosen):
            return python
        raise BuildError(f"LAMBDA_PYTHON is {chosen}, which does not run as CPython {PYTHON}.")
    for candidate in _candidates(root):
        if python := _working(candidate):
            return python
    raise BuildError(
        f"python{PYTHON} was not found, and Lambda's bytecode must be compiled by it. Install it"
        f" (`uv python install {PYTHON}` or `pyenv install {PYTHON}`), or set LAMBDA_PYTHON to it."
    )


def _candidates(root: Path) -> Iterator[str | Path]:
    name = f"python{PYTHON}"
    yield root / ".tools/python313/bin" / name
    yield from (Path(folder) / name for folder in os.get_exec_path())
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    yield from sorted(pyenv.glob(f"versions/{PYTHON}*/bin/{name}"), reverse=True)
    if uv := shutil.which("uv"):
        asking = [uv, "python", "find", "--no-project", PYTHON]
        yield subprocess.run(asking, capture_output=True, text=True).stdout.strip()


def _working(candidate: str | Path) -> Path | None:
    """Being there is not enough: pyenv leaves a shim on PATH for a version that is not active."""
    with suppress(OSError, subprocess.TimeoutExpired):
        asking = [str(candidate), "-I", "-c", _INTRODUCE]
        said = subprocess.run(asking, capture_output=True, text=True, timeout=30).stdout
        _, found, executable = said.partition(f"cpython {PYTHON} final ")
        if found:
            return Path(executable.strip())
    return None


def environment_for(root: Path, name: str, what: str, python: str | Path = sys.executable) -> Path:
    """.tools/NAME, with requirements/NAME.txt installed in it."""
    home, pins = (root / ".tools" / name).resolve(), root / f"requirements/{name}.txt"
    # An environment does not survive a move, so its place is part of the stamp.
    stamp, wanted = home / "installed", hashlib.sha256(pins.read_bytes() + bytes(home)).hexdigest()
    home.parent.mkdir(exist_ok=True)
    with home.with_suffix(".lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if not (stamp.is_file() and stamp.read_text() == wanted):
            print(f"Installing {what} in {home}", file=sys.stderr)
            run(f"make an environment for {what}", python, "-m", "venv", "--clear", home)
            pip = (home / "bin/python", "-m", "pip", "install", "--requirement", pins)
            run(f"install {what}", *pip, "--require-hashes", "--no-deps", "--no-compile", "--quiet")
            stamp.write_text(wanted)
    return home


class Sam:
    """The pinned SAM CLI, in an environment of its own, since its pins clash with ours."""

    def __init__(self, root: Path) -> None:
        self._home = environment_for(root, "sam", "the SAM CLI")
        self.program = self._home / "bin/sam"
        self.pip: tuple[str | Path, ...] = (self._home / "bin/python", "-m", "pip")

    def environment(self, given: Mapping[str, str] = os.environ) -> dict[str, str]:
        # The version is pinned, so SAM need not ask the index for a newer one.
        (self._home / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
        return {"SAM_CLI_TELEMETRY": "0", **given, "__SAM_CLI_APP_DIR": str(self._home)}

    def read_overrides(self, overrides: object) -> dict[str, str]:
        """By SAM's own parser, which has a quoting of its own and follows `file://`."""
        reading = (self._home / "bin/python", "-I", "-c", _READ_OVERRIDES)
        done = subprocess.run(reading, input=json.dumps(overrides), capture_output=True, text=True)
        if done.returncode:
            raise BuildError(f"Could not read the parameters: {done.stderr.strip()}")
        return dict(json.loads(done.stdout))
