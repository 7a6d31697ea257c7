"""Publishing a deck from a file like a built-in deck's."""

from collections import Counter
from itertools import count
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from dealt_core.games.decks import bulletin, pages, published
from dealt_core.games.decks.bulletin import Bulletin
from dealt_core.games.decks.edition import SharedEdition, folded
from dealt_core.games.decks.own import FEWEST_CARDS, MOST_CARDS
from dealt_core.platform import store
from dealt_core.players import user_text
from dealt_rules.dealt.cards import Intensity
from dealt_rules.dealt.state import Term

# Above any id that a later release may give a dare of the same deck.
FIRST_NEW_ID, MOST_ID = 10_001, 999_999

_Name = Annotated[str, AfterValidator(user_text.NAME.clean)]
_Text = Annotated[str, AfterValidator(user_text.DARE.clean)]


class _Dare(BaseModel):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, _Text]  # by language

    id: int | None = Field(default=None, ge=1, le=MOST_ID)
    intensity: Intensity
    remote: bool = False
    long: bool = False
    days: int | None = Field(default=None, ge=1, lt=Term.MONTH.lasts.days)


class _Deck(BaseModel):
    id: str = Field(pattern=f"^{published.ID.pattern}$")
    name: dict[str, _Name] = Field(min_length=1)
    about: dict[str, _Text] = Field(min_length=1)
    dares: list[_Dare] = Field(min_length=FEWEST_CARDS, max_length=MOST_CARDS)


def publish(data: object) -> SharedEdition:
    """ValueError says what is wrong with `data`. The same file twice is one version."""
    deck, news = _parsed(data), bulletin.read()
    if len({*news.versions, deck.id}) > published.MOST_DECKS:
        raise ValueError(f"At most {published.MOST_DECKS} decks can be published.")
    current = published.newest(news).get(deck.id)
    before = published.shared_edition(deck.id, current) if current else None
    # The id of a dare that was dropped is never given again: it may be withdrawn, or vetoed.
    last = news.versions.get(deck.id)
    last_id = pages.read(deck.id, last)[0]["last_id"] if last else FIRST_NEW_ID - 1
    dares = _numbered(deck, before, last_id)
    about = {"name": deck.name, "about": deck.about}
    version = published.next_version(deck.id, news)
    edition = SharedEdition.of(deck.id, version, {**about, "dares": dares})
    if before and _contents(before) == _contents(edition):
        return before

    entries = {f"{name}:{n}" for name, n in (news.versions | {deck.id: version}).items()}
    as_read = (
        Bulletin.published == news.published
        if news.published
        else Bulletin.published.does_not_exist()
    )
    rows = [{**about, "last_id": max(last_id, *edition.texts)}, *dares]
    writes = bulletin.changing(Bulletin.published.set(entries), as_read)
    if not store.try_write(*writes, *pages.writing(deck.id, version, rows)):
        raise ValueError("Something else was published meanwhile. Try again.")
    return edition


def _parsed(data: object) -> _Deck:
    try:
        deck = _Deck.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
    if deck.id == "import":
        raise ValueError("id: `import` is the name of a route.")
    own_language = next(iter(deck.name))
    for number, dare in enumerate(deck.dares):
        texts = dare.model_extra or {}
        if own_language not in texts or not texts.keys() <= deck.name.keys():
            raise ValueError(
                f"dares.{number}: it needs `{own_language}`, and no language but `name`'s."
            )
    return deck


def _numbered(deck: _Deck, before: SharedEdition | None, last_id: int) -> list[dict[str, Any]]:
    """A dare with no id takes that of its text in the version before, or else a new one."""
    known = {folded(before.original(dare)): dare for dare in before.texts} if before else {}
    fresh = count(max(last_id, *(dare.id or 0 for dare in deck.dares)) + 1)
    dares = [dare.model_dump(mode="json", exclude_defaults=True) for dare in deck.dares]
    keys = [folded(dare[next(iter(deck.name))]) for dare in dares]
    for dare, key in zip(dares, keys, strict=True):
        dare["id"] = dare.get("id") or known.get(key) or next(fresh)
    for what, values in (("text", keys), ("id", [dare["id"] for dare in dares])):
        ((value, times),) = Counter(values).most_common(1)
        if times > 1:
            raise ValueError(f"dares.{values.index(value)}: another dare has the same {what}.")
    return dares


def _contents(edition: SharedEdition) -> object:
    labels = [(dare.id, dare.intensity, dare.remote, dare.days) for dare in edition.dares]
    return edition.name, edition.about, edition.texts, labels
