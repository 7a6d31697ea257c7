"""From the checkout to the folders that `sam deploy` zips."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from dealt_infra.build import lazy_imports, libraries
from dealt_infra.build.bundle import CLIENTS, bundle
from dealt_infra.build.tools import BuildError, Sam, checkout, lambda_python, run

ARCHITECTURES = tuple(libraries.MACHINES)

_FIRST_LINE = "# Built by dealt_infra.build"
_LIBRARY_LAYER, _PINS = "CoreLayer", "layers/core/requirements.txt"


def build(
    architecture: str = "arm64", out: Path | None = None, *, sources: Path | None = None
) -> Path:
    """Gives the built template. An earlier build in `out` is replaced once this one is whole.

    `sources` is a copy of another release, to build in place of the checkout.
    """
    root = checkout()
    usual = root / ".aws-sam/build"  # where `sam local invoke` looks
    out = (out or usual).resolve()
    if out != usual.resolve():
        _require_replaceable(out)
    python, sam = lambda_python(root), Sam(root)

    with TemporaryDirectory(prefix="dealt-build-") as scratch:
        built = _sam_build(sam, sources or root, Path(scratch), architecture)
        if sources is None:
            bundle(root, built / "WebFunction/dealt_web")
        ours = libraries.quoted_words(built.rglob("*.py"))
        layer = built / _LIBRARY_LAYER / "python"
        libraries.install(sam, python, (sources or root) / _PINS, layer, architecture)
        libraries.trim(layer, services=ours)
        lazy_imports.defer(layer)
        _compile(python, built)
        _fix_architecture(built / "template.yaml", architecture)
        if out.exists():
            shutil.rmtree(out)
        out.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(built, out)
    return out / "template.yaml"


def _require_replaceable(out: Path) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    template = out / "template.yaml"
    if not (template.is_file() and template.read_bytes().startswith(_FIRST_LINE.encode())):
        raise BuildError(f"{out} holds something other than a build. Choose another --out.")


def _sam_build(sam: Sam, root: Path, scratch: Path, architecture: str) -> Path:
    sources, built = scratch / "sources", scratch / "built"
    left_out = shutil.ignore_patterns("requirements.txt", "__pycache__", "node_modules")
    for folder in ("functions", "layers", *CLIENTS):
        if (root / folder).is_dir():  # the rehearsal's earlier release has no clients/
            shutil.copytree(root / folder, sources / folder, ignore=left_out)
    shutil.copy(root / "template.yaml", sources)
    run(
        "run `sam build`",
        sam.program,
        "build",
        f"--template-file={sources / 'template.yaml'}",
        f"--build-dir={built}",
        f"--cache-dir={scratch / 'cache'}",
        "--parameter-overrides",
        f"Architecture={architecture}",
        env=sam.environment(),
    )
    return built


def _compile(python: Path, built: Path) -> None:
    """Lambda's folders are read-only, so it would compile every module on every cold start.

    Unchecked hashes, because a zip does not keep the file times that bytecode usually holds.
    """
    how = ("--invalidation-mode=unchecked-hash", "-q", "-f", "-j0")
    # Without the scratch folder's name in it, unchanged code makes an unchanged upload.
    run("compile the bytecode", python, "-I", "-m", "compileall", *how, "-s", built, built)


def _fix_architecture(path: Path, architecture: str) -> None:
    """The binaries are for one architecture, so the built template offers no choice of it."""

    def fixed(node: Any) -> Any:
        if node == {"Ref": "Architecture"}:
            return architecture
        if isinstance(node, dict):
            return {key: fixed(value) for key, value in node.items()}
        return [fixed(value) for value in node] if isinstance(node, list) else node

    template = fixed(yaml.safe_load(path.read_text(encoding="utf-8")))
    del template["Parameters"]["Architecture"]
    body = yaml.safe_dump(template, sort_keys=False)
    path.write_text(f"{_FIRST_LINE} for {architecture}.\n{body}", encoding="utf-8")
