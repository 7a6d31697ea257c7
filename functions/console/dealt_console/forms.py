"""What a request's form and query hold."""

import re
from urllib.parse import parse_qsl

from dealt_core.http.request import current

HOME = "/operator"

_OUR_PAGE = re.compile(rf"{HOME}(/[a-z0-9-]{{1,40}}){{0,2}}")


class Fields(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""


def form() -> Fields:
    return _fields(current().body.decode("utf-8", "replace"))


def query() -> Fields:
    return _fields(current().query)


def within_console(path: str) -> str:
    """Where to go next comes from outside, and must not lead there."""
    return path if _OUR_PAGE.fullmatch(path) else HOME


def _fields(encoded: str) -> Fields:
    return Fields({name: value.strip() for name, value in parse_qsl(encoded)})
