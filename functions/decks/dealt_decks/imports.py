"""Making a deck from a file, or showing first what it would be."""

from http import HTTPStatus
from typing import Annotated

from aws_lambda_powertools.event_handler import Response, content_types
from aws_lambda_powertools.event_handler.openapi.params import Query
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.request import current
from dealt_core.platform.problems import invalid
from dealt_core.players import user_text
from dealt_decks import own_decks, quotas
from dealt_decks.importing import Choices, Reading, read_file
from dealt_decks.importing.choices import read_levels
from dealt_decks.importing.decoding import ENCODINGS
from dealt_decks.importing.words import intensity_in
from dealt_decks.importing.workbooks import is_workbook
from dealt_decks.models import AUDIENCE, Dares, about
from dealt_decks.previews import ImportedDeck, ImportPreview, SkippedLine
from dealt_rules.dealt.cards import Audience, Intensity

router = APIGatewayHttpRouter()

_NAME = Query(
    description=f"The deck's name: 1 to {user_text.NAME.most} characters. A preview needs none."
)
_INTENSITY = Query(description="For dares that have no level: suave, picante, intenso or infernal.")
_PREVIEW = Query(description="`true` stores nothing, and answers with what was read.")
_LEVELS = Query(
    description="What the file's own words, numbers or headings mean, as in "
    "`easy:suave,hard:intenso`. `skip` leaves a level's dares out."
)
_COLUMN = Query(description="The dares' column: its header, or its number from 1.")
_SHEET = Query(
    description="The dares' sheet: its name, or its number in a preview's `sheets`, from 1."
)
_ENCODING = Query(description=f"For a file that is not Unicode: {', '.join(ENCODINGS)}.")


@router.post(
    "/v1/decks/import",
    **about("import_deck", "Make a deck from a file, or preview it", *own_decks.MAKING),
)
def import_file(
    name: Annotated[str | None, _NAME] = None,
    intensity: Annotated[str | None, _INTENSITY] = None,
    preview: Annotated[bool, _PREVIEW] = False,
    levels: Annotated[str | None, _LEVELS] = None,
    column: Annotated[str | None, _COLUMN] = None,
    sheet: Annotated[str | None, _SHEET] = None,
    encoding: Annotated[str | None, _ENCODING] = None,
    audience: Annotated[Audience | None, Query(description=AUDIENCE)] = None,
) -> Response[ImportedDeck | ImportPreview]:
    default = intensity_in(intensity or "")
    if intensity and default is None:
        raise invalid("intensity", "choice", expected=", ".join(Intensity))
    if encoding and encoding not in ENCODINGS:
        raise invalid("encoding", "choice", expected=", ".join(ENCODINGS))
    choices = Choices(default, read_levels(levels or ""), column or "", sheet or "", encoding or "")
    if preview:
        caller = authenticate()
        shown = ImportPreview.of(_read(caller, choices), caller.locale)
        return Response(HTTPStatus.OK, content_types.APPLICATION_JSON, shown)
    return Response(
        HTTPStatus.CREATED, content_types.APPLICATION_JSON, _store(_named(name), audience, choices)
    )


def _store(name: str, audience: Audience | None, choices: Choices) -> ImportedDeck:
    told: list[tuple[list[SkippedLine], str | None]] = []

    def read(caller: Caller) -> Dares:
        reading = _read(caller, choices)
        told.append((SkippedLine.all_of(reading, caller.locale), reading.encoding))
        return reading.deck()

    deck = own_decks.make(name, audience, read)
    skipped, encoding = told[-1]
    return ImportedDeck(**vars(deck), skipped=skipped, encoding=encoding)


def _read(caller: Caller, choices: Choices) -> Reading:
    """It is charged first, since a file that is refused has cost as much to read."""
    request = current()
    least = quotas.WORKBOOK if is_workbook(request.body) else 0
    if request.attempts == 1:
        quotas.spend_on_reading(caller, max(least, len(request.body) // 1024))
    return read_file(request.body, choices, sent_as=request.headers.get("content-type", ""))


def _named(name: str | None) -> str:
    if name is None:
        raise invalid("name", "missing")
    try:
        return user_text.NAME.clean(name)
    except user_text.BadText as bad:
        raise invalid("name", bad.cause, **bad.facts) from None
