"""Reading the catalogues: a folder for each language, with a TOML file for each subject.

A key is the file's name and the path within it: `core.errors.banned`. A table whose keys are
CLDR's plural categories is one text, with a form for each.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT = "es"  # the game's own language

_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}

Entry = str | list[str] | dict[str, str]


def languages() -> list[str]:
    found = {path.parent.name for path in FOLDER.glob("*/*.toml")}
    return [DEFAULT, *sorted(found - {DEFAULT})]


@cache
def entries(language: str) -> Mapping[str, Entry]:
    subjects = (path.stem for path in sorted((FOLDER / language).glob("*.toml")))
    return dict(_flat({name: subject(language, name) for name in subjects}))


@cache
def subject(language: str, name: str) -> Mapping[str, Any]:
    import tomllib  # a Crapette play needs no text, so its cold start does not wait for this

    path = FOLDER / language / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


@cache
def section(name: str) -> Mapping[str, str]:
    """The keys of the tables with this name, in whichever subject, by their last part."""
    parts = {key: key.split(".") for key in entries(DEFAULT)}
    return {path[-1]: key for key, path in parts.items() if path[1:-1] == [name]}


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, dict) and not ("other" in value and value.keys() <= _PLURAL_FORMS):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
