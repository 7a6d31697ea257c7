"""The web client's modules as one file, since on AWS each file costs an invocation."""

import shutil
from pathlib import Path

from dealt_infra.build.tools import BuildError, run

# functions/web/Makefile puts these in the package.
CLIENTS = ("clients/web", "clients/sdk/src")


def bundle(root: Path, package: Path) -> None:
    """`package` is a copy of dealt_web, which serves the bundle once it has one."""
    run(
        "bundle the web client",
        _esbuild(root),
        package / "clients/web/boot.js",
        "--bundle",
        "--minify",
        "--format=esm",
        "--charset=utf8",
        "--target=safari15.4,firefox121,chrome105",
        f"--outfile={package / 'bundle.js'}",
    )


def _esbuild(root: Path) -> Path:
    program = root / "node_modules/.bin/esbuild"
    if not program.exists():
        npm = shutil.which("npm")
        if npm is None:
            raise BuildError("npm was not found. Install Node.js: a build bundles the web client.")
        quietly = ("--ignore-scripts", "--no-audit", "--no-fund")
        run("install esbuild", npm, "ci", f"--prefix={root}", "--include=dev", *quietly)
    return program
