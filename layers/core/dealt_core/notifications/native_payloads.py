"""A push as APNs and FCM v1 want it, inside SNS's message.

A repeat carries the same id, and replaces the first on the phone's screen.
"""

import json
from functools import partial
from typing import Any

from dealt_core.notifications.devices import Platform
from dealt_core.notifications.pushes import WORTH_SHOWING_FOR, Push
from dealt_rules.dealt.events import NoticeKind

_SECONDS = str(int(WORTH_SHOWING_FOR.total_seconds()))  # SNS would keep trying for four weeks
_TO_ANSWER = (NoticeKind.SERVED, NoticeKind.COUNTERED, NoticeKind.REMINDER)

_compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def sns_message(platform: Platform, push: Push) -> dict[str, Any]:
    payloads, attributes = _fcm(push) if platform is Platform.FCM else _apns(push)
    return {
        "Message": _compact({"default": push.body, **payloads}),
        "MessageAttributes": {
            f"AWS.SNS.MOBILE.{name}": {"DataType": "String", "StringValue": value}
            for name, value in attributes.items()
        },
    }


def _fcm(push: Push) -> tuple[dict[str, str], dict[str, str]]:
    # On Android only a channel can decide whether a notification sounds.
    notification = {
        "tag": push.id,
        "channel_id": "quiet" if push.silent else _category(push),
        "notification_count": push.badge,
        **({"notification_priority": "PRIORITY_LOW"} if push.silent else {"default_sound": True}),
    }
    message = {
        "notification": {"title": push.title, "body": push.body},
        "data": _ids(push) | {"group": _group(push)},
        "android": {"priority": "high", "ttl": f"{_SECONDS}s", "notification": notification},
    }
    return {"GCM": _compact({"fcmV1Message": {"message": message}})}, {"FCM.TTL": _SECONDS}


def _apns(push: Push) -> tuple[dict[str, str], dict[str, str]]:
    aps = {
        "alert": {"title": push.title, "body": push.body},
        "badge": push.badge,
        "thread-id": _group(push),
        "category": _category(push),
        **({"interruption-level": "passive"} if push.silent else {"sound": "default"}),
    }
    attributes = {
        "APNS.PUSH_TYPE": "alert",
        "APNS.COLLAPSE_ID": push.id,
        "APNS.TTL": _SECONDS,
        "APNS_SANDBOX.TTL": _SECONDS,
    }
    return dict.fromkeys(("APNS", "APNS_SANDBOX"), _compact({"aps": aps, **_ids(push)})), attributes


def _ids(push: Push) -> dict[str, str]:
    named = ("id", "kind", "table", "card", "match")
    return {name: value for name in named if (value := getattr(push, name))}


def _group(push: Push) -> str:
    return push.table or "matches"


def _category(push: Push) -> str:
    if push.match:
        return "matches"
    return "cards" if push.kind in _TO_ANSWER else "tables"
