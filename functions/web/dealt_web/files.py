"""The web client's files. Only what is listed here is ever served."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel and a build carry the clients inside this package. A checkout keeps them at its top.
CLIENTS = (_PACKAGE if (_PACKAGE / "clients").is_dir() else _PACKAGE.parents[2]) / "clients"
STATIC = CLIENTS / "web"
SDK = CLIENTS / "sdk/src"
WORKER = STATIC / "worker/worker.js"
BUNDLE = "bundle.js"
SCRIPT, SVG = "text/javascript; charset=utf-8", "image/svg+xml"

_BUNDLED = _PACKAGE / BUNDLE
_PICTURES = {".svg": SVG, ".png": "image/png"}
# The shared styles, in the order of the cascade; each area's own follow. They go as one file,
# since the page is blank until all have come.
_STYLES = ("base", "controls", "overlays", "welcome")

Catalogue = dict[str, str | dict[str, str]]


@dataclass(frozen=True)
class File:
    content_type: str
    data: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:16]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.data, mtime=0)


def read_catalogue(folder: Path) -> Catalogue:
    """A language's texts. A key starts with the name of its subject's file."""
    return {
        f"{path.stem}.{key}": text
        for path in sorted(folder.glob("*.json"))
        for key, text in json.loads(path.read_bytes()).items()
    }


@cache
def catalogues() -> dict[str, Catalogue]:
    """What only the web client says, by language. The SDK has the rest."""
    folders = sorted(path for path in (STATIC / "texts").iterdir() if path.is_dir())
    return {folder.name: read_catalogue(folder) for folder in folders}


@cache
def assets() -> dict[str, File]:
    """By their path under /app/. A request picks from these, and never names a file on disk."""
    sheets = [STATIC / f"styles/{name}.css" for name in _STYLES]
    sheets += [path for path in sorted(STATIC.rglob("*.css")) if path not in sheets]
    style = File("text/css; charset=utf-8", b"".join(path.read_bytes() for path in sheets))
    texts = {
        f"texts/{language}.json": File("application/json", _compact(catalogue).encode())
        for language, catalogue in catalogues().items()
    }
    pictures = {
        path.relative_to(STATIC).as_posix(): File(_PICTURES[path.suffix], path.read_bytes())
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _PICTURES
    }
    # Modules keep their folders, since the web client's import the SDK's by relative paths.
    modules = {
        path.relative_to(CLIENTS).as_posix(): File(SCRIPT, path.read_bytes())
        for path in sorted([*STATIC.rglob("*.js"), *SDK.rglob("*.js")])
        if path not in (WORKER, SDK / "react.js")
    }
    bundle = {BUNDLE: _bundle()} if is_bundled() else {}
    return {"style.css": style, **texts, **pictures, **modules, **bundle}


@cache
def is_bundled() -> bool:
    """A build bundles the client, so that a first visit costs few invocations."""
    return _BUNDLED.is_file()


def inline_style() -> str:
    """What a bundled client's page holds itself, to save one more."""
    return assets()["style.css"].data.decode() if is_bundled() else ""


def needed_to_start() -> list[str]:
    if is_bundled():
        return [BUNDLE]
    return [name for name in assets() if not name.startswith("icons/")]


@cache
def release() -> str:
    """Goes in the assets' addresses, so that they can be cached for good and never get mixed."""
    listing = "".join(f"{name} {file.digest}\n" for name, file in assets().items())
    return hashlib.sha256(listing.encode()).hexdigest()[:10]


def base_path() -> str:
    return f"/app/{release()}"


def _bundle() -> File:
    texts = f"window.dealtTexts = {_compact(catalogues())};\n"
    return File(SCRIPT, texts.encode() + _BUNDLED.read_bytes())


def _compact(texts: object) -> str:
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":"))
