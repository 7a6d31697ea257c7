"""Both sides of the filter: what it masks or hides wrongly, and what it misses.

The sentences are model-written, and the filter was not tuned on them. If you mend it to fit one of
them, write new ones before you quote a rate.
"""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from dealt_core.players.moderation import is_adult, mask
from tools.bench.findings import Findings, Verdict, table

SENTENCES = Path(__file__).parent / "sentences"
LANGUAGES = {"es": "Spanish", "en": "English"}
PEOPLE = {
    "es": ("es_ES", "es_MX", "es_AR", "es_CO", "es_CL"),
    "en": ("en", "en_US", "en_GB", "en_IE", "en_NZ", "en_IN"),
}
PLACES = {
    "es": ("es", "es_ES", "es_MX", "es_AR", "es_CO", "es_CL"),
    "en": ("en", "en_US", "en_GB", "en_IE", "en_NZ", "en_IN", "en_CA", "en_AU"),
}
NAME_LISTS = ("first_names", "first_names_female", "first_names_male", "last_names")
PLACE_LISTS = (
    *("countries", "states", "regions", "provinces", "counties", "departments"),
    *("cities", "municipalities", "communes"),
)
MOST_MASKED = 0.001


def measure(scratch: Path) -> Findings:
    verdicts, rows = [], []
    for code, language in LANGUAGES.items():
        for kind, names in (
            ("names", _from_faker("person", PEOPLE[code], NAME_LISTS)),
            ("places", _from_faker("address", PLACES[code], PLACE_LISTS)),
        ):
            masked = [name for name in names if mask(name) != name]
            what, holds = f"{language} {kind} masked", len(masked) <= MOST_MASKED * len(names)
            verdicts.append(
                Verdict(what, f"at most {MOST_MASKED:.1%}", _rate(masked, names), holds)
            )
            rows.append((what, ", ".join(masked) or "none"))
        for kind in ("adult", "ordinary"):
            texts = (SENTENCES / f"{kind}.{code}.txt").read_text("utf-8").splitlines()
            found = list(filter(is_adult, texts))
            what = f"{language} {kind} sentences found adult"
            verdicts.append(Verdict(what, "", _rate(found, texts), None))
    return Findings(verdicts, [table(("list", "which"), rows)])


def _from_faker(provider: str, locales: Iterable[str], lists: Iterable[str]) -> list[str]:
    classes = [import_module(f"faker.providers.{provider}.{each}").Provider for each in locales]
    names = set()
    for listed in (getattr(each, name, ()) for each in classes for name in lists):
        if isinstance(listed, dict):  # names with their weights, or codes with their names
            listed = [value if isinstance(value, str) else key for key, value in listed.items()]
        for entry in () if isinstance(listed, property) else listed:
            names.add(entry if isinstance(entry, str) else entry[-1])  # a code, then its name
    return sorted(names)


def _rate(some: list[str], of: list[str]) -> str:
    return f"{len(some):,} of {len(of):,} ({len(some) / len(of):.2%})"
