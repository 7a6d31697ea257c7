"""A copy of the core gains one folder of catalogues, and a new process plays a table in it."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import dealt_core

ROOT = Path(__file__).parents[3]
PLAY = """
import json, sys
sys.path.insert(0, sys.argv[1])
from dealt_infra.runner.stack import Stack
from tests.support.player import Player
from tests.support.tables import DAY, Table

with Stack(seed=1) as stack:
    ana = Player(stack, "Ana", locale="pl", time_zone="Europe/Warsaw")
    ana.confirm_email("ana@example.com")
    ana.ok("POST", "/v1/me/devices", {"platform": "apns", "token": "ab" * 32})
    bea = Player(stack, "Bea")
    table = Table(bea, ana, term="night")
    table.serve(bea, ana)
    table.serve(ana, bea)
    stack.advance(DAY)
    page = stack.request("GET", stack.mail[-1]["headers"]["List-Unsubscribe"].strip("<>"))
    lines = [push["payload"]["aps"]["alert"]["body"] for push in stack.pushes]
    seen = {"mail": stack.mail, "pushes": lines, "page": page.text, "troubles": stack.troubles}
print(json.dumps(seen))
"""


def add_polish(texts):
    """Every text is the English one marked with «pl», but for a few that are real."""
    (texts / "pl").mkdir()
    for subject in ("mail.toml", "inbox.toml", "tables.toml"):
        marked = re.sub(r'= "', '= "«pl» ', (texts / "en" / subject).read_text("utf-8"))
        dares = 'dares = { one = "1 wyzwanie", few = "{count} wyzwania", other = "{count} wyzwań" }'
        (texts / "pl" / subject).write_text(re.sub(r"(?m)^dares = .*", dares, marked), "utf-8")
    moment = 'cldr_locale = "pl"\n[moment]\nother = "EEEE, d MMMM y, HH:mm"\n'
    (texts / "pl/formats.toml").write_text(moment, "utf-8")


def test_a_third_language_needs_only_its_catalogues_for_mail_and_pushes(tmp_path):
    core = shutil.copytree(Path(dealt_core.__file__).parent, tmp_path / "dealt_core")
    add_polish(core / "texts")
    done = subprocess.run(
        [sys.executable, "-c", PLAY, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout.splitlines()[-1])

    code, summary = seen["mail"]
    assert seen["troubles"] == []
    assert "«pl» Bea has served you a dare." in seen["pushes"]
    assert all(line.startswith("«pl»") for line in seen["pushes"])
    assert code["subject"] == "Dealt: «pl» Confirm your email"
    for part in (summary["text"], summary["html"]):
        assert all(words in part for words in ("2 wyzwania", "Bea i Ana", "(Warszawa)"))
    assert '<html lang="pl">' in seen["page"]
    assert "«pl» Unsubscribe" in seen["page"]
