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


def entries(language: str) -> Mapping[str, Entry]:
    subjects = (path.stem for path in sorted((FOLDER / language).glob("*.toml")))
    return {key: text for name in subjects for key, text in _entries_of(language, name).items()}


def entry(language: str, key: str) -> Entry:
    """It reads only the key's own file, since a cold start would wait for the others."""
    name = key.partition(".")[0]
    return _entries_of(language, name).get(key) or _entries_of(DEFAULT, name)[key]


@cache
def _entries_of(language: str, name: str) -> Mapping[str, Entry]:
    return dict(_flat({name: subject(language, name)}))


@cache
def subject(language: str, name: str) -> Mapping[str, Any]:
    import tomllib  # a Crapette play needs no text, so its cold start does not wait for this

    path = FOLDER / language / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


@cache
def section(name: str) -> Mapping[str, str]:
    """The keys of the tables with this name, in whichever subject, by their last part."""
    paths = sorted((FOLDER / DEFAULT).glob("*.toml"))
    subjects = (path.stem for path in paths if f"[{name}" in path.read_text("utf-8"))
    parts = {key: key.split(".") for each in subjects for key in _entries_of(DEFAULT, each)}
    return {path[-1]: key for key, path in parts.items() if path[1:-1] == [name]}


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, dict) and not ("other" in value and value.keys() <= _PLURAL_FORMS):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
