"""Requests to services that are not AWS. Like the clock, this is a seam for the local runner."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import urllib3

CONNECT_SECONDS = 2
READ_SECONDS = 3


class Unreachable(Exception):
    """No answer came. The request may have arrived all the same."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str] = field(default_factory=dict)  # with names in lower case


class Transport(Protocol):
    def post(self, url: str, headers: dict[str, str], body: bytes) -> Answer: ...


class Network:
    """A player chose the URL, so no redirect is followed and the answer's body is not read."""

    def post(self, url: str, headers: dict[str, str], body: bytes) -> Answer:
        timeout = urllib3.Timeout(connect=CONNECT_SECONDS, read=READ_SECONDS)
        try:
            # A new connection each time: Lambda drops those that lie idle.
            with urllib3.PoolManager(timeout=timeout, retries=False) as pool:
                reply = pool.request(
                    "POST", url, headers=headers, body=body, redirect=False, preload_content=False
                )
                reply.close()
        except urllib3.exceptions.HTTPError as error:
            raise Unreachable(type(error).__name__) from None  # its message holds the URL
        return Answer(reply.status, {name.lower(): value for name, value in reply.headers.items()})


_transport: Transport = Network()


def use(transport: Transport) -> None:
    global _transport
    _transport = transport


def post(url: str, headers: dict[str, str], body: bytes) -> Answer:
    return _transport.post(url, headers, body)
