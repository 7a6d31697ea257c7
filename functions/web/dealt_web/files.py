"""The web client's files. Only what is listed here is ever served."""

import gzip
import hashlib
import html
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from string import Template

STATIC = Path(__file__).parent / "static"
SVG = "image/svg+xml"

_TYPES = {".js": "text/javascript; charset=utf-8", ".svg": SVG}
# The shared styles, in the order of the cascade; each area's own follow. They go as one file,
# since the page is blank until all have come.
_STYLES = ("base", "controls", "overlays", "welcome")
_FALLBACK_LANGUAGE = "en"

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
    """One for each folder in texts/. What a language lacks is said in English."""
    fallback = read_catalogue(STATIC / "texts" / _FALLBACK_LANGUAGE)
    folders = sorted(path for path in (STATIC / "texts").iterdir() if path.is_dir())
    return {folder.name: fallback | read_catalogue(folder) for folder in folders}


@cache
def assets() -> dict[str, File]:
    """By their path under /app/. A request picks from these, and never names a file on disk."""
    sheets = [STATIC / f"styles/{name}.css" for name in _STYLES]
    sheets += [path for path in sorted(STATIC.rglob("*.css")) if path not in sheets]
    style = File("text/css; charset=utf-8", b"".join(path.read_bytes() for path in sheets))
    texts = {
        f"texts/{language}.json": File(
            "application/json",
            json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).encode(),
        )
        for language, catalogue in catalogues().items()
    }
    return {"style.css": style, **texts} | {
        path.relative_to(STATIC).as_posix(): File(_TYPES[path.suffix], path.read_bytes())
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def release() -> str:
    """Goes in the assets' addresses, so that they can be cached for good and never get mixed."""
    listing = "".join(f"{name} {file.digest}\n" for name, file in assets().items())
    return hashlib.sha256(listing.encode()).hexdigest()[:10]


@cache
def page() -> File:
    app = f"/app/{release()}"
    texts = "\n".join(
        f'<link rel="texts" hreflang="{language}" href="{app}/texts/{language}.json" '
        f'title="{html.escape(str(catalogue["shared.language"]))}">'
        for language, catalogue in catalogues().items()
    )
    shell = Template((STATIC / "index.html").read_text("utf-8"))
    return File("text/html; charset=utf-8", shell.substitute(app=app, texts=texts).encode())
