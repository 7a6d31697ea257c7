"""A push as APNs and FCM v1 want it, inside a request to SNS.

A repeat carries the same id, and replaces the first on the phone's screen.
"""

import json
from functools import partial
from typing import Any

from dealt_core.notifications import policy
from dealt_core.notifications.devices import Device, Platform
from dealt_core.notifications.pushes import Push

_SECONDS = str(int(policy.PUSH_LASTS.total_seconds()))  # SNS would keep trying for four weeks

_compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))

Json = dict[str, Any]


def alert(device: Device, push: Push, category: str) -> Json:
    named = ("id", "kind", "player", "table", "card", "match")
    ids = {name: value for name in named if (value := getattr(push, name))}
    words, group = {"title": push.title, "body": push.body}, push.table or "matches"
    if device.platform == Platform.APNS:
        sound = {"interruption-level": "passive"} if push.silent else {"sound": "default"}
        aps = {"alert": words, "badge": push.badge, "thread-id": group, "category": category}
        return _for_apple(device, aps | sound, ids, replacing=push.id)
    # On Android only a channel can decide whether a notification sounds.
    notification = {
        "tag": push.id,
        "channel_id": "quiet" if push.silent else category,
        "notification_count": push.badge,
        **({"notification_priority": "PRIORITY_LOW"} if push.silent else {"default_sound": True}),
    }
    # With the app in front, expo-notifications replaces by the tag in `data`.
    message = {"notification": words, "data": ids | {"tag": push.id, "group": group}}
    return _for_google(device, message, {"priority": "high", "notification": notification})


def badge(device: Device, count: int, *, table: str) -> Json:
    """It shows nothing. iOS sets the badge itself, and on Android that is left to the app."""
    ids = {"kind": "badge", "player": device.player, "table": table}
    if device.platform == Platform.APNS:
        return _for_apple(device, {"badge": count}, ids, replacing="badge")
    return _for_google(device, {"data": ids | {"badge": str(count)}}, {"priority": "normal"})


def _for_apple(device: Device, aps: Json, ids: Json, *, replacing: str) -> Json:
    # expo-notifications hands an app only what is under `body`.
    payload = _compact({"aps": aps, **ids, "body": ids})
    attributes = {
        "APNS.PUSH_TYPE": "alert",  # Apple's name for all that it shows, a badge too
        "APNS.COLLAPSE_ID": replacing,
        "APNS.TTL": _SECONDS,
        "APNS_SANDBOX.TTL": _SECONDS,
    }
    return _request(device, {"APNS": payload, "APNS_SANDBOX": payload}, attributes)


def _for_google(device: Device, message: Json, android: Json) -> Json:
    whole = message | {"android": android | {"ttl": f"{_SECONDS}s"}}
    payload = _compact({"fcmV1Message": {"message": whole}})
    return _request(device, {"GCM": payload}, {"FCM.TTL": _SECONDS})


def _request(device: Device, payloads: dict[str, str], attributes: dict[str, str]) -> Json:
    return {
        "TargetArn": device.endpoint,
        "MessageStructure": "json",
        "Message": _compact({"default": "Dealt", **payloads}),
        "MessageAttributes": {
            f"AWS.SNS.MOBILE.{name}": {"DataType": "String", "StringValue": value}
            for name, value in attributes.items()
        },
    }
