"""The docs are held to the product where a test can do it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES += [ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.skipif(not all(map(shutil.which, ("bash", "curl"))), reason="needs bash and curl")
def test_the_readmes_first_game_plays_to_its_summary(shared_server):
    readme = PAGES[0].read_text(encoding="utf-8")
    (script,) = re.findall(r"```bash\n(.*?)```", readme, flags=re.DOTALL)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = {**os.environ, "API": shared_server.url, "PATH": path, "no_proxy": "127.0.0.1"}
    bash = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(bash, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    _dare, accepted, fulfilled, summary = done.stdout.splitlines()
    assert (accepted, fulfilled) == ("pending", "done")
    assert re.search(r"'most_done': \['\w+'\]", summary)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_docs_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)"]+))?', prose(page))
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links
        if not (target := page.parent / path if path else page).exists()
        or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path}" not in prose(PAGES[0])] == []
