"""Every language has every text, every text is used, and a new language needs only its folder."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from dealt_core.texts import Locale, catalogue

ROOT = Path(__file__).parents[3]
OURS = catalogue.entries(catalogue.DEFAULT)


def blanks(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry] * isinstance(entry, str)
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("locale", list(Locale)[1:])
def test_a_language_has_every_key_with_the_same_blanks(locale):
    theirs = catalogue.entries(locale)
    assert theirs.keys() == OURS.keys()
    assert [key for key in OURS if blanks(OURS[key]) != blanks(theirs[key])] == []


def strings_in_the_source():
    """Whole strings, and the beginnings of those that are put together."""
    whole = set()
    for path in (*ROOT.glob("layers/**/*"), *ROOT.glob("functions/**/*")):
        if path.suffix == ".py":
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    whole.add(node.value)
        elif "templates" in path.parts and path.is_file():
            whole.update(re.findall(r"""["']([\w.]+)["']""", path.read_text(encoding="utf-8")))
    beginnings = {text for text in whole if re.fullmatch(r"\w+(\.\w+)*\.", text)}
    return whole, beginnings


def test_every_key_is_used_and_every_key_that_is_used_exists():
    whole, beginnings = strings_in_the_source()

    def used(key):
        subject, *path = key.split(".")
        if key.startswith("filter.sets."):  # the filter's own lists use these
            return f"{{{path[-1]}}}" in str(catalogue.subject("es", "filter"))
        put_together = any(key.startswith(beginning) for beginning in beginnings)
        # Error codes, causes and the like are found by their last part, and word lists by subject.
        return key in whole or put_together or {(subject, *path)[-2], path[-1]} <= whole

    assert [key for key in OURS if not used(key)] == []
    subjects = {key.partition(".")[0] for key in OURS}
    named = {text for text in whole if re.fullmatch(r"\w+(\.\w+)+", text)}
    files = (".html", ".txt", ".js", ".json", ".css", ".routes")
    named = {text for text in named if not text.endswith(files)}
    tables = {key.rpartition(".")[0] for key in OURS}
    assert [key for key in named - OURS.keys() - tables if key.partition(".")[0] in subjects] == []


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("es;q=0, en", "en"),
        ("es;q=0", "en"),
        ("en;q=0.2, es-MX;q=0.9", "es"),
        ("de-DE,de;q=0.9,EN-gb;q=0.8", "en"),
        ("en, es", "en"),
        ("est, enm", "es"),
        ("en;q=nonsense, *", "es"),
        (None, "es"),
    ],
)
def test_the_language_is_the_one_that_the_header_wants_most(header, language):
    assert Locale.accepted(header) == language


IN_FRENCH = """
import json
from dealt_infra.runner.stack import Stack
from tests.support.player import Player
from tests.support.tables import Table

with Stack(seed=1) as stack:
    zoe, ana = Player(stack, "Zoé", locale="fr"), Player(stack, "Ana", locale="es")
    table = Table(zoe, ana, deck="piso")
    deck = [card["text"] for card in ana.ok("GET", "/v1/decks/piso")["cards"]]
    hand = [card["text"] for card in table.view(zoe)["hand"]]
    print(json.dumps([zoe.post(f"{table.path}/start").json["detail"], hand, deck]))
"""


def test_a_third_language_needs_only_its_folder_and_dares_stay_in_the_decks_own(tmp_path):
    core = shutil.copytree(catalogue.FOLDER.parent, tmp_path / "dealt_core")
    french = shutil.copytree(core / "texts/en", core / "texts/fr") / "core.toml"
    words = french.read_text(encoding="utf-8")
    french.write_text(words.replace("The game has already started.", "Déjà commencée."), "utf-8")

    done = subprocess.run(
        [sys.executable, "-c", IN_FRENCH],
        env={**os.environ, "PYTHONPATH": os.pathsep.join((str(tmp_path), str(ROOT)))},
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stderr
    detail, hand, deck_in_spanish = json.loads(done.stdout.splitlines()[-1])
    assert detail == "Déjà commencée."
    assert len(hand) == 8
    assert set(hand) <= set(deck_in_spanish)
