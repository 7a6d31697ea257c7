"""A mail server on loopback."""

import asyncio
import email
import email.policy
import socket
import threading
from contextlib import contextmanager

from aiosmtpd.controller import Controller


class Mailbox:
    def __init__(self):
        self.messages, self.refusal, self.verdict = [], None, None
        self.awake, self.reached = threading.Event(), threading.Event()
        self.awake.set()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if not self.awake.is_set():
            self.reached.set()
            await asyncio.to_thread(self.awake.wait, 120)
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return self.verdict or "250 OK"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(**options):
    mailbox = Mailbox()
    mailbox.port = free_port()
    server = Controller(
        mailbox, "127.0.0.1", mailbox.port, server_hostname="mail", ready_timeout=60, **options
    )
    server.start()
    try:
        yield mailbox
    finally:
        mailbox.awake.set()
        server.stop()
