"""A push as its service takes it: encrypted for one browser (RFC 8291), and signed (RFC 8292)."""

import json
import time
from dataclasses import asdict

import jwt
from cryptography.hazmat.primitives import serialization
from webpush import WebPush  # type: ignore[import-untyped]
from webpush.types import WebPushSubscription  # type: ignore[import-untyped]

from dealt_core.notifications import subscriptions
from dealt_core.notifications.devices import Device
from dealt_core.notifications.pushes import WORTH_SHOWING_FOR, Push
from dealt_core.platform.settings import env

SIGNED_FOR_SECONDS = 12 * 3600


def sealed(push: Push, device: Device, *, origin: str) -> tuple[dict[str, str], bytes]:
    """The request's headers and its body."""
    key = subscriptions.vapid_key()
    private = key.secret.encode()
    public = (
        serialization.load_pem_private_key(private, password=None)
        .public_key()
        .public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    )
    subscription = WebPushSubscription.model_validate(
        {"endpoint": origin, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    )
    payload = json.dumps(asdict(push), ensure_ascii=False, separators=(",", ":"))
    body = WebPush(private, public, env.sender_address).get(payload, subscription).encrypted
    # The library's own token leaves the port out of `aud`. The service judges `exp` by the real
    # time, whatever the game's clock says.
    claims = {
        "aud": origin,
        "sub": f"mailto:{env.sender_address}",
        "exp": int(time.time()) + SIGNED_FOR_SECONDS,
    }
    headers = {
        "Authorization": f"vapid t={jwt.encode(claims, private, 'ES256')}, k={key.public}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(WORTH_SHOWING_FOR.total_seconds())),
        "Urgency": "normal" if push.silent else "high",
    }
    return headers, body
