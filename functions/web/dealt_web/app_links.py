"""The two files that let the operator's app open invite links and use passkeys."""

import json

from dealt_core.platform.settings import env
from dealt_web.files import File

APP_PATHS = ("/j/*", "/m/*", "/table/*")


def apple() -> File:
    apps = env.apple_app_ids
    details = [{"appIDs": apps, "components": [{"/": path} for path in APP_PATHS]}]
    return _json(
        {"applinks": {"details": details if apps else []}, "webcredentials": {"apps": apps}}
    )


def android() -> File:
    package = env.android_package
    fingerprints = [fingerprint.upper() for fingerprint in env.android_fingerprints]
    # Android takes the paths from the app's own intent filters.
    statement = {
        "relation": [
            "delegate_permission/common.handle_all_urls",
            "delegate_permission/common.get_login_creds",
        ],
        "target": {
            "namespace": "android_app",
            "package_name": package,
            "sha256_cert_fingerprints": fingerprints,
        },
    }
    return _json([statement] if package and fingerprints else [])


def _json(document: object) -> File:
    return File("application/json", json.dumps(document).encode())
