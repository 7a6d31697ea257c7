"""What a browser's subscription must be, and the stack's VAPID key (RFC 8030, 8291 and 8292).

The cryptography is slow to load, so it is imported where it is used.
"""

import base64
import re

from dealt_core.platform import stack_keys
from dealt_core.platform.settings import Listed
from dealt_core.platform.stack_keys import StackKey

AUTH_BYTES = 16
POINT_BYTES = 65

_SERVICES = re.compile(
    r"(fcm|android)\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple|notify\.windows)\.com"
)
# Narrower than a URL's grammar, so that no two parsers can disagree on its host.
_ENDPOINT = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[::1\])(:(?P<port>[0-9]{1,5}))?/[!-~]*"
)
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class _Settings:
    web_push_hosts = Listed()


def origin(endpoint: str) -> str | None:
    """The endpoint's origin, or None if it is not a push service's. A player chose this URL."""
    url = _ENDPOINT.fullmatch(endpoint)
    if url is None or (url["scheme"] == "http" and url["host"] not in _LOOPBACK):
        return None
    usual = url["port"] in (None, "443" if url["scheme"] == "https" else "80")
    host = url["host"] if usual else f"{url['host']}:{url['port']}"
    allowed = {entry.lower().removesuffix(":443") for entry in _Settings().web_push_hosts}
    return f"{url['scheme']}://{host}" if _SERVICES.fullmatch(host) or host in allowed else None


def usable_keys(*, p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = _decoded(p256dh), _decoded(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (POINT_BYTES, AUTH_BYTES)


def vapid_key() -> StackKey:
    """A private key in PEM, and the public one in base64url. Each subscription is tied to it."""

    def make() -> tuple[str, str]:
        from webpush.vapid import VAPID  # type: ignore[import-untyped]

        private, _, public = VAPID.generate_keys()
        return private.decode(), public

    return stack_keys.get_or_make("vapid", make)


def _decoded(text: str) -> bytes:
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), altchars="-_", validate=True)
