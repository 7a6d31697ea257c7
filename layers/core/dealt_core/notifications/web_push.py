"""Sending a push to a browser: encrypted for it alone (RFC 8291), and signed (RFC 8292).

The cryptography is slow to load, so only the web push function imports this.
"""

import json
import time
from dataclasses import asdict
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import jwt
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm
from jwt.utils import der_to_raw_signature
from webpush import WebPush  # type: ignore[import-untyped]
from webpush.types import WebPushSubscription  # type: ignore[import-untyped]

from dealt_core import clock
from dealt_core.notifications import policy, subscriptions
from dealt_core.notifications.devices import Device
from dealt_core.notifications.pushes import Delivery, Push
from dealt_core.platform import logs, outbound, store
from dealt_core.platform.settings import env

LONGEST_WAIT = timedelta(hours=2)
TOKEN_RENEWED_EVERY = 6 * 3600  # seconds. Each is good for at least as long again

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_FOR_GOOD = (400, 401, 403, 413)


def send(delivery: Delivery) -> None:
    device = delivery.device
    origin = subscriptions.origin(device.endpoint)
    if origin is None:  # the operator has taken its host off the list
        delivery.device_gone()
        return
    wait = min(timedelta(minutes=2 ** min(delivery.failures, 10)), LONGEST_WAIT)
    try:
        answer = outbound.post(
            device.endpoint, *_sealed(delivery.push(store.read()), device, origin=origin)
        )
    except outbound.Unreachable as silence:
        logs.logger.warning("web push failed", service=origin, cause=str(silence))
        delivery.failed(again_in=wait)
        return
    if 200 <= answer.status < 300:
        delivery.went()
    elif answer.status in _GONE:
        delivery.device_gone()
    else:
        logs.logger.warning("web push failed", service=origin, cause=answer.status)
        asked = min(_retry_after(answer.headers.get("retry-after", "")), policy.PUSH_LASTS)
        delivery.failed(again_in=None if answer.status in _FOR_GOOD else max(wait, asked))


def _retry_after(header: str) -> timedelta:
    """It is a number of seconds or a date."""
    try:
        if header.strip().isdecimal():
            return timedelta(seconds=int(header))
        return parsedate_to_datetime(header) - clock.now()
    except (ValueError, TypeError, OverflowError):
        return timedelta()


def _sealed(push: Push, device: Device, *, origin: str) -> tuple[dict[str, str], bytes]:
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
    headers = {
        "Authorization": f"vapid t={_token(private, origin)}, k={key.public}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(policy.PUSH_LASTS.total_seconds())),
        "Urgency": "normal" if push.silent else "high",
    }
    return headers, body


class _RepeatableSignature(ECAlgorithm):
    """ES256 with no chance in it (RFC 6979)."""

    def sign(self, msg: bytes, key: ec.EllipticCurvePrivateKey) -> bytes:
        signed = key.sign(msg, ec.ECDSA(hashes.SHA256(), deterministic_signing=True))
        return der_to_raw_signature(signed, key.curve)


def _token(private: bytes, origin: str) -> str:
    """Apple wants a new token at most hourly. Every instance makes the same, so none is stored.

    The push library's own token leaves the port out of `aud`. The service judges `exp` by the
    real time, whatever the game's clock says.
    """
    expires = (int(time.time()) // TOKEN_RENEWED_EVERY + 2) * TOKEN_RENEWED_EVERY
    claims = {"aud": origin, "sub": f"mailto:{env.sender_address}", "exp": expires}
    signer = jwt.PyJWS(algorithms=[])
    signer.register_algorithm("ES256", _RepeatableSignature(ECAlgorithm.SHA256))
    return signer.encode(json.dumps(claims).encode(), private, "ES256")
