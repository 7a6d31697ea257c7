"""What makes the web client an app: its manifest and its service worker."""

import json

from dealt_core.texts import Locale
from dealt_web import files, pages, replies
from dealt_web.files import File


def manifest(locale: Locale) -> File:
    # The cards keep clear of the edges, so the same picture can be cut to any shape.
    icons = [
        {
            "src": f"{files.base_path()}/icons/{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    document = {
        "id": "/",
        "name": "Dealt",
        "short_name": "Dealt",
        "description": locale.text("pages.tagline"),
        "lang": locale,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#171026",
        "theme_color": "#171026",
        "categories": ["games"],
        "icons": icons,
    }
    return File("application/manifest+json", json.dumps(document).encode())


def worker() -> File:
    """It carries the page, which saves a request and makes each release a new worker."""
    page = pages.client()
    release = {
        "name": files.release(),
        "files": [f"{files.base_path()}/{name}" for name in files.needed_to_start()],
        "page": page.data.decode(),
        "headers": {"Content-Type": page.content_type, **replies.protections()},
    }
    source = files.WORKER.read_text("utf-8")
    return File(files.SCRIPT, f"const RELEASE = {json.dumps(release)};\n{source}".encode())
