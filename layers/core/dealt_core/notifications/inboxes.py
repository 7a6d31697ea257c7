"""Putting notices into inboxes, each once, together with the jobs that will mail them."""

from collections.abc import Mapping

from dealt_core.notifications import card_mail, wording
from dealt_core.notifications.audience import Audience
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.platform import outbox, store
from dealt_core.platform.outbox import Payload
from dealt_core.players.profiles import Profile, unless_leaving


def fill(audience: Audience, summaries: Mapping[tuple[str, str], Payload]) -> None:
    """`summaries` are by player and notice."""
    told = [listener for listener in audience.listeners if listener.notices]
    for listener in told:
        if (reader := audience.reader(listener)) is None:
            continue
        pushed = any(device.working for device in listener.devices)
        for item in listener.notices:
            mail = [] if pushed else card_mail.requesting(reader, item)
            if reader.email and (summary := summaries.get((reader.player, item.id))):
                mail.append(outbox.enqueue(reader.pk, item.id, summary))
            store.try_write(store.put(item, NoticeItem.pk.does_not_exist()), *mail)

    # A deletion may have swept an inbox meanwhile. Looking afterwards costs a read, where a
    # transaction that checked the profile would make each notice four write units and not one.
    heard = (item for each in told if each.sockets or each.devices for item in each.notices)
    audience.found = store.read(*(Profile.key(each.player) for each in told), *wording.keys(heard))
    for listener in told:
        if unless_leaving(audience.found.get(Profile.key(listener.player))) is None:
            for item in listener.notices:
                store.try_write(store.delete(item.primary_key))
