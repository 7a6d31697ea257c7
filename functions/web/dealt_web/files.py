"""The web client's files. Only what is listed here is ever served."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from string import Template

STATIC = Path(__file__).parent / "static"
SVG = "image/svg+xml"

_TYPES = {".js": "text/javascript; charset=utf-8", ".svg": SVG}
# In the order of the cascade. They go as one file, since the page is blank until all have come.
_STYLES = ("base", "controls", "overlays", "welcome", "table", "cards", "felt")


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


@cache
def assets() -> dict[str, File]:
    """By their path under /app/. A request picks from these, and never names a file on disk."""
    style = b"".join((STATIC / f"styles/{name}.css").read_bytes() for name in _STYLES)
    return {"style.css": File("text/css; charset=utf-8", style)} | {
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
    html = Template((STATIC / "index.html").read_text("utf-8"))
    return File("text/html; charset=utf-8", html.substitute(app=f"/app/{release()}").encode())
