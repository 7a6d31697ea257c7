"""Field types that several request bodies share."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from aws_lambda_powertools.event_handler.openapi.params import Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictStr, model_validator

from dealt_core.platform.problems import invalid
from dealt_core.players import user_text

T = TypeVar("T")

PAGE_SIZE = 50


class Body(BaseModel):
    """A request's body. Unknown fields are ignored, so a newer app works on an older server."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # a cold start needs only one


def _described(kind: user_text.TextKind) -> str:
    return f"1 to {kind.most} characters as people count them, one of them visible."


Name = Annotated[
    StrictStr, AfterValidator(user_text.NAME.clean), Field(description=_described(user_text.NAME))
]
DareText = Annotated[
    StrictStr, AfterValidator(user_text.DARE.clean), Field(description=_described(user_text.DARE))
]
ReasonText = Annotated[
    StrictStr,
    AfterValidator(user_text.REASON.clean),
    Field(description=_described(user_text.REASON)),
]
Cursor = Annotated[str | None, Query(description="The `cursor` of the page before.")]


def checked_cursor(cursor: str | None) -> str | None:
    if cursor and not (len(cursor) <= 64 and cursor.isascii() and cursor.isalnum()):
        raise invalid("cursor", "cursor")
    return cursor or None


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    cursor: str | None


class InviteRequest(Body):
    """Either a `code` or a `link`."""

    code: StrictStr | None = Field(None, description="As typed: `DLT·7K2M`, `dlt-7k2m`, `7k2m`.")
    link: StrictStr | None = Field(None, description="The whole URL of an invite.")

    @model_validator(mode="after")
    def _one_of_the_two(self) -> "InviteRequest":
        if (self.code is None) == (self.link is None):
            raise invalid("code", "code_or_link")
        return self


class ReportRequest(Body):
    reason: ReasonText
