"""Notices to phones, through SNS: APNs, and FCM v1."""

import json
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError

from dealt_core.delivery import devices
from dealt_core.delivery.channels import Device
from dealt_core.delivery.devices import Platform
from dealt_core.delivery.notices import Notice, NoticeItem
from dealt_core.platform import aws, chance, clock, outbox, store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import Payload, RetryLater
from dealt_core.platform.store import Key
from dealt_core.players.profiles import Profile, partition, shown_name, still_active
from dealt_core.texts import Locale
from dealt_outbox.push_texts import LINES, STOLE
from dealt_rules.dealt.events import NoticeKind

WORTH_SHOWING_FOR = timedelta(hours=24)  # SNS would keep trying for four weeks

_compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class RetryPush(Payload):
    """A push that SNS did not take the first time."""

    KIND = "push"
    IS_MESSAGE = True

    player: str
    device: str  # its sort key
    notice: str
    table_name: str


def push(
    reader: Profile, phones: list[Device], notice: Notice, *, table_name: str, actor: Profile | None
) -> None:
    """A push that SNS refuses becomes a job of its own, so that it holds up no other."""
    for device in list(phones):
        try:
            if not _publish(device, notice, _words(reader, notice, table_name, actor)):
                phones.remove(device)
        except RetryLater:
            again = RetryPush(reader.player, device.sk, notice.id, table_name)
            name = chance.digest(notice.id + device.sk)[:32]
            store.try_write(outbox.enqueue(reader.pk, name, again), still_active(reader.player))


def push_again(job: RetryPush) -> None:
    player = job.player
    device_key = Key(Device, partition(player), job.device)
    notice_key, reader_key = NoticeItem.key(player, job.notice), Profile.key(player)
    found = store.read(device_key, notice_key, reader_key)
    device, item, reader = found.get(device_key), found.get(notice_key), found.get(reader_key)
    if device is None or item is None or reader is None or not reader.active:
        return
    notice = item.view()
    if clock.now() < notice.at + WORTH_SHOWING_FOR:
        actor = store.get(Profile.key(notice.actor)) if notice.actor else None
        _publish(device, notice, _words(reader, notice, job.table_name, actor))


def _words(
    reader: Profile, notice: Notice, table_name: str, actor: Profile | None
) -> dict[str, str]:
    locale = Locale(reader.locale)
    body = locale.pick(LINES[notice.kind]).format(actor=shown_name(actor, locale))
    # Somebody who was never let in sees nothing of the table (D6).
    title = "Dealt" if notice.kind is NoticeKind.DECLINED else table_name
    return {"title": title, "body": body + (locale.pick(STOLE) if notice.stolen else "")}


def _publish(device: Device, notice: Notice, words: dict[str, str]) -> bool:
    """False if the device has gone, and has been dropped."""
    if device.endpoint is None:
        return True
    try:
        aws.client("sns").publish(
            TargetArn=device.endpoint,
            MessageStructure="json",
            **_message(Platform(device.platform), notice, words),
        )
    except BotoCoreError as error:
        raise RetryLater(type(error).__name__) from error
    except ClientError as error:
        code, message = (str(error.response["Error"].get(k, "")) for k in ("Code", "Message"))
        no_endpoint = code == "InvalidParameter" and "No endpoint found" in message
        if (code == "NotFound" or no_endpoint) and _mended(device):
            raise RetryLater("the endpoint was missing") from error
        if code in ("EndpointDisabled", "NotFound") or no_endpoint:
            devices.drop(device)
            return False
        if code not in ("InvalidParameter", "ParameterValueInvalid"):
            raise RetryLater(code) from error
        logger.error("SNS will never take this push", cause=code)
    return True


def _mended(device: Device) -> bool:
    try:
        return devices.mend(device)
    except (ClientError, BotoCoreError) as error:
        raise RetryLater(type(error).__name__) from error


def _message(platform: Platform, notice: Notice, words: dict[str, str]) -> dict[str, Any]:
    """A repeat carries the same id, and replaces the first on the phone's screen."""
    ids = {"id": notice.id, "kind": notice.kind.value, "table": notice.table}
    if notice.card:
        ids["card"] = notice.card
    seconds = str(int(WORTH_SHOWING_FOR.total_seconds()))
    if platform is Platform.FCM:
        android = {"priority": "high", "ttl": f"{seconds}s", "notification": {"tag": notice.id}}
        fcm = {"message": {"notification": words, "data": ids, "android": android}}
        payloads, attributes = {"GCM": _compact({"fcmV1Message": fcm})}, {"FCM.TTL": seconds}
    else:
        aps = {"alert": words, "sound": "default", "thread-id": notice.table}
        payloads = dict.fromkeys(("APNS", "APNS_SANDBOX"), _compact({"aps": aps, **ids}))
        attributes = {
            "APNS.PUSH_TYPE": "alert",
            "APNS.COLLAPSE_ID": notice.id,
            "APNS.TTL": seconds,
            "APNS_SANDBOX.TTL": seconds,
        }
    return {
        "Message": _compact({"default": words["body"], **payloads}),
        "MessageAttributes": {
            f"AWS.SNS.MOBILE.{name}": {"DataType": "String", "StringValue": value}
            for name, value in attributes.items()
        },
    }
