"""The host that this stack's passkeys belong to, and the pages and apps that may use them."""

import re
from base64 import urlsafe_b64encode
from ipaddress import ip_address
from urllib.parse import urlsplit

from dealt_core.http.request import current
from dealt_core.platform.problems import Problem
from dealt_core.platform.settings import env


def host() -> str | None:
    """An IP address can have no passkeys. A laptop's has a name, `localhost`, that can."""
    name = urlsplit(current().base_url).hostname or ""
    try:
        return "localhost" if ip_address(name).is_loopback else None
    except ValueError:
        return name


def required_host() -> str:
    if name := host():
        return name
    raise Problem("no_passkeys")


def origins() -> list[str]:
    """An iOS app's is the site's own. An Android app's is made from its certificate."""
    site = urlsplit(current().base_url)
    port = f":{site.port}" if site.port else ""
    typed = (one.replace(":", "") for one in env.android_fingerprints)
    # A mistyped one must not shut out the browsers too.
    hashes = (bytes.fromhex(one) for one in typed if re.fullmatch("[0-9A-Fa-f]{64}", one))
    apps = (f"android:apk-key-hash:{urlsafe_b64encode(h).decode().rstrip('=')}" for h in hashes)
    return [f"{site.scheme}://{required_host()}{port}", *apps]
