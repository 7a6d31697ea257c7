"""Connections to one host, kept open between calls. urllib3's cost a fifth of a play's CPU more."""

import ssl
from collections.abc import Mapping
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from botocore.exceptions import ConnectionClosedError, HTTPClientError
from botocore.httpsession import get_cert_path
from botocore.utils import get_environ_proxies
from urllib3.util import wait_for_read

from dealt_core.platform import aws


class KeepAlive:
    """It fails with botocore's errors, which its callers already tell apart."""

    def __init__(self, url: str) -> None:
        self._url, self._address = url, urlsplit(url)
        self._idle: list[HTTPConnection] = []

    def post(
        self, path: str, headers: Mapping[str, str], body: bytes
    ) -> tuple[HTTPResponse, bytes]:
        connection = self._take()
        try:
            if connection.sock is None:
                _connect(connection)
            connection.request("POST", path, body, headers)
            response = connection.getresponse()
            return response, response.read()
        except (OSError, HTTPException) as error:
            connection.close()
            if isinstance(error, ConnectionResetError | BrokenPipeError | ssl.SSLEOFError):
                raise ConnectionClosedError(endpoint_url=self._url) from error
            raise HTTPClientError(error=error) from error
        finally:
            self._idle.append(connection)

    def _take(self) -> HTTPConnection:
        try:
            connection = self._idle.pop()
        except IndexError:
            return self._new()
        # An idle connection with something to read has been closed from the other end.
        if connection.sock and wait_for_read(connection.sock, timeout=0):
            connection.close()
        return connection

    def _new(self) -> HTTPConnection:
        host = self._address.netloc
        if self._address.scheme != "https":
            return HTTPConnection(host, timeout=aws.CONNECT_SECONDS)
        proxy = get_environ_proxies(self._url).get("https")
        first_hop = urlsplit(proxy).netloc if proxy else host
        connection = HTTPSConnection(first_hop, timeout=aws.CONNECT_SECONDS, context=_tls())
        if proxy:
            connection.set_tunnel(host)
        return connection


def _connect(connection: HTTPConnection) -> None:
    connection.connect()
    connection.sock.settimeout(aws.READ_SECONDS)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context(cafile=get_cert_path(True))
