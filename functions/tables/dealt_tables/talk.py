"""Table talk: notes on served cards, and the story that holds them."""

from typing import Annotated

import regex
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import AfterValidator, Field, StrictStr, model_validator

from dealt_core.games.tables import note_counts, notes, repository
from dealt_core.games.tables.note_counts import NoteCounts
from dealt_core.games.tables.notes import Note
from dealt_core.games.tables.reading import Reader
from dealt_core.http.auth import Caller, authenticate
from dealt_core.http.commands import Decision, command, no_content
from dealt_core.http.fields import PAGE_SIZE, Body, Cursor, Page, ReportRequest, checked_cursor
from dealt_core.http.request import current
from dealt_core.http.table_commands import TableRequest
from dealt_core.platform.problems import Problem, invalid
from dealt_core.platform.store import Item, Key
from dealt_core.players import rate_limits, reports
from dealt_core.players.rate_limits import HOUR, Limit
from dealt_core.players.user_text import BadText, TextKind
from dealt_rules.dealt import story
from dealt_rules.dealt.story import StoryEntry
from dealt_tables.common import TABLE, about

router = APIGatewayHttpRouter()

NOTE_TEXT = TextKind(280, lines=True)
NOTES = Limit("note", 600, HOUR)

_EMOJI = regex.compile(
    r"(?=.?.?[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3])"
    r"(?=[\p{Extended_Pictographic}\p{Emoji_Component}]{1,12}\Z)\X"
)


def _one_emoji(text: str) -> str:
    if not _EMOJI.fullmatch(text.strip()):
        raise BadText("emoji")
    return text.strip()


class NoteRequest(Body):
    """Either a `text` or an `emoji`."""

    text: Annotated[StrictStr, AfterValidator(NOTE_TEXT.clean)] | None = Field(
        None, description=f"1 to {NOTE_TEXT.most} characters as people count them."
    )
    emoji: Annotated[StrictStr, AfterValidator(_one_emoji)] | None = Field(
        None, description="A single emoji."
    )

    @model_validator(mode="after")
    def _one_of_the_two(self) -> "NoteRequest":
        if (self.text is None) == (self.emoji is None):
            raise invalid("text", "text_or_emoji")
        return self


@router.post(
    f"{TABLE}/cards/<card>/notes",
    status_code=201,
    **about(
        "add_note",
        "Say something about a served card",
        "not_found",
        "above_your_limit",
        "unavailable",
        "rate_limited",
    ),
)
def add_note(table: str, card: str, body: NoteRequest) -> StoryEntry:
    def entry(caller: Caller, note: str) -> StoryEntry:
        at = story.time_of(note)
        return StoryEntry(note, story.NOTE, at, caller.id, None, card, body.text, body.emoji)

    def decide(caller: Caller) -> Decision:
        here = TableRequest.of(caller, table)
        outcome, note = story.talk(here.table, by=caller.id, card_id=card, now=here.now)
        item = Note.key(table, note).new(author=caller.id, card=card, **body.model_dump())
        counted = note_counts.counting(caller.found, here.table, item, 1)
        writes = (*here.writes(lambda _: outcome), *notes.posting(table, item), counted)
        return Decision(*writes, result=note)

    quota = NOTES.for_player(current().player)
    return command(decide, entry, reads=_keys(table), quotas=[quota])


@router.delete(
    f"{TABLE}/notes/<note>",
    status_code=204,
    **about("delete_note", "Delete your note", "not_found"),
)
def delete_note(table: str, note: str) -> None:
    def decide(caller: Caller) -> Decision:
        item = caller.found.get(Note.key(table, note))
        if item is None or item.author != caller.id:
            raise Problem("not_found")
        here = TableRequest.of(caller, table)
        counted = note_counts.counting(caller.found, here.table, item, -1)
        retold = here.writes(lambda _: story.retold(here.table))
        return Decision(*retold, *notes.retracting(table, note, author=caller.id), counted)

    reads = [*_keys(table), Note.key(table, note)]
    command(decide, no_content, reads=reads, even_if_banned=True, budgeted=False)


@router.post(
    f"{TABLE}/notes/<note>/report",
    status_code=204,
    **about("report_note", "Report a note", "not_found", "rate_limited"),
)
def report_note(table: str, note: str, body: ReportRequest) -> None:
    def decide(caller: Caller) -> Decision:
        item = caller.found.get(Note.key(table, note))
        if item is None or not _reader(caller, table).sees(item):
            raise Problem("not_found")
        if item.author == caller.id:
            raise invalid("note", "yourself")
        # Quoted, since its author may delete it before the operator looks.
        return Decision(
            *reports.filing(
                reporter=caller.id,
                reason=body.reason,
                subject=item.author,
                table=table,
                table_note=note,
                quote=item.text or item.emoji,
            )
        )

    reads = [*repository.keys(table), Note.key(table, note)]
    limits = (rate_limits.REPORTS, rate_limits.REPORTS_DAILY)
    command(
        decide,
        no_content,
        reads=reads,
        quotas=[limit.for_player(current().player) for limit in limits],
        budgeted=False,
    )


@router.get(
    f"{TABLE}/timeline",
    **about("get_timeline", "What happened and what was said, newest first", "not_found"),
)
def get_story(table: str, cursor: Cursor = None) -> Page[StoryEntry]:
    reader = _reader(authenticate(*_keys(table)), table)
    return Page(*reader.story(cursor=checked_cursor(cursor), size=PAGE_SIZE))


@router.get(
    f"{TABLE}/cards/<card>/notes",
    **about("list_notes", "What was said of one card, newest first", "not_found"),
)
def list_notes(table: str, card: str, cursor: Cursor = None) -> Page[StoryEntry]:
    reader = _reader(authenticate(*_keys(table)), table)
    return Page(*reader.thread(card, cursor=checked_cursor(cursor), size=PAGE_SIZE))


def _keys(table: str) -> list[Key[Item]]:
    return [*repository.keys(table), NoteCounts.key(table)]


def _reader(caller: Caller, table: str) -> Reader:
    here = TableRequest.of(caller, table)
    here.table.seat(caller.id)
    return Reader(caller.profile, here.loaded)
