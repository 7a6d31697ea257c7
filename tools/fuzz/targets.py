"""Each target takes any bytes, and raises only if a parser breaks a promise."""

import json
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import cache

from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError
from pydantic import ValidationError

from dealt_core.games import invites
from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.http.errors import as_problem, problem_response
from dealt_core.http.fields import Body, checked_cursor
from dealt_core.http.request import Request
from dealt_core.notifications.inbox import NoticeItem
from dealt_core.platform.problems import Problem
from dealt_core.players import user_text
from dealt_core.texts import Locale
from dealt_crapette import frames as socket_frames
from dealt_decks.importing import Choices, read_file
from dealt_decks.importing.workbooks import is_workbook
from dealt_decks.previews import ImportPreview
from dealt_rules import codes as short_codes
from dealt_rules.crapette.cards import DECK
from dealt_rules.dealt.cards import Intensity
from tools.contract.openapi import apps


def deck_files(data: bytes) -> None:
    """A file is refused in words, or gives a deck that survives being downloaded and read again.

    Whatever was skipped on the way can be told too.
    """
    for default in (None, Intensity.SUAVE):
        try:
            reading = read_file(data, Choices(default))
            preview = asdict(ImportPreview.of(reading, Locale.ES))
            assert json.dumps(preview, ensure_ascii=False).encode()
            deck = reading.deck()
        except Problem as problem:
            _require_tellable(problem)
            line = int(problem.extra.get("line", 1))  # or, in JSON, the item
            assert is_workbook(data) or line <= 1 + sum(map(data.count, b"\n\r,"))
            continue
        assert FEWEST_CARDS <= len(deck) <= MOST_CARDS
        assert all(user_text.DARE.clean(text) == text for _, text in deck)
        assert read_file(as_downloaded(deck), Choices()).deck() == deck


def as_downloaded(deck: list[tuple[Intensity, str]]) -> bytes:
    """As the web client's decks/csv.js writes it."""
    rows = ["\ufefftext,intensity"]
    for intensity, text in deck:
        guard = "'" if text.lstrip("'").startswith(tuple("-=+@＝＋－＠")) else ""
        rows.append('"' + guard + text.replace('"', '""') + f'",{intensity}')
    return "".join(f"{row}\r\n" for row in rows).encode()


def codes(data: bytes) -> None:
    if code := short_codes.read_code(_text(data)):
        assert short_codes.read_code(short_codes.written(code)) == code
        assert invites.Code.key(code).storable


def links(data: bytes) -> None:
    for game in invites.Game:
        target, secret = invites.read_link(_text(data), game)
        # compare_digest raises for anything but ASCII.
        assert invites.opens(secret, kept=secret)
        if target:
            link = invites.link("https://dealt.example", game, target, secret)
            assert invites.read_link(link, game) == (target, secret)


def cursors(data: bytes) -> None:
    try:
        cursor = checked_cursor(_text(data))
    except Problem as problem:
        _require_tellable(problem)
    else:
        assert NoticeItem.key("player", cursor or "").storable


def bodies(data: bytes) -> None:
    """Every route's model gets the body, as the resolver would give it."""
    request = Request("id", "POST /", "/", "", {}, data, "127.0.0.1", "", Locale.EN)
    try:
        parsed = json.loads(request.read_json())
    except Problem as problem:
        _require_tellable(problem)
        return
    assert request.fingerprint
    for model in _models():
        try:
            model.model_validate(parsed)
        except ValidationError as error:
            faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
            _require_tellable(as_problem(RequestValidationError(faults)))
        except Problem as problem:
            _require_tellable(problem)


def user_texts(data: bytes) -> None:
    for kind in (user_text.NAME, user_text.DARE, user_text.REASON):
        with suppress(user_text.BadText):
            clean = kind.clean(_text(data))
            assert kind.clean(clean) == clean
            assert 0 < len(clean.encode()) <= kind.most * user_text.BYTES_A_CHARACTER
            controls = {char for char in clean if unicodedata.category(char) == "Cc"}
            assert controls <= ({"\n"} if kind.lines else set())


def frames(data: bytes) -> None:
    try:
        frame = socket_frames.read(_text(data), arrived=0)
    except Problem as problem:
        _require_tellable(problem)
    else:
        assert frame.match.isascii()
        assert len(frame.moves) <= socket_frames.MOST_MOVES
        assert all(move.card in DECK and move.on in DECK for move in frame.moves)


def _text(data: bytes) -> str:
    """JSON can carry half a surrogate pair, so the parsers must meet those too."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "surrogateescape")


def _require_tellable(problem: Problem) -> None:
    assert problem.status < 500
    for locale in Locale:
        assert problem_response(problem, locale).body
        assert len(problem.detail(locale).encode()) < 1000


@cache
def _models() -> list[type[Body]]:
    apps()  # importing the functions defines their models
    models = [Body]
    for model in models:
        models += model.__subclasses__()
    return models


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target
    for target in (deck_files, codes, links, cursors, bodies, user_texts, frames)
}
