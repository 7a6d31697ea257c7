"""The two files that let iOS and Android open invite links in the operator's app."""

import json

from dealt_core.platform import settings
from dealt_web.files import File

INVITE_PATHS = ("/j/*", "/m/*")


def apple() -> File:
    apps = _listed("APPLE_APP_IDS")
    details = [{"appIDs": apps, "components": [{"/": path} for path in INVITE_PATHS]}]
    return _json({"applinks": {"details": details if apps else []}})


def android() -> File:
    package = (settings.optional("ANDROID_PACKAGE") or "").strip()
    fingerprints = [fingerprint.upper() for fingerprint in _listed("ANDROID_FINGERPRINTS")]
    # Android takes the paths from the app's own intent filters.
    statement = {
        "relation": ["delegate_permission/common.handle_all_urls"],
        "target": {
            "namespace": "android_app",
            "package_name": package,
            "sha256_cert_fingerprints": fingerprints,
        },
    }
    return _json([statement] if package and fingerprints else [])


def _listed(setting: str) -> list[str]:
    return (settings.optional(setting) or "").replace(",", " ").split()


def _json(document: object) -> File:
    return File("application/json", json.dumps(document).encode())
