"""Dealt installed from a wheel, in a new environment outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest

from tests.support.pins import ROOT, locked, pins

# The first test waits for the tools to be installed.
pytestmark = [pytest.mark.xdist_group("wheel"), pytest.mark.timeout(900)]

CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
NO_NODE = CLEAN | {"PATH": ""}


def run(*command, cwd, env=CLEAN):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    out = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", "-d", out, cwd=ROOT)
    (built,) = out.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def dealt(wheel, tmp_path_factory):
    """The wheel's own metadata says what to install; the lock only picks the versions."""
    home = tmp_path_factory.mktemp("installed")
    versions = locked("requirements/run.txt").items()
    (home / "versions").write_text("".join(f"{name}=={version}\n" for name, version in versions))
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=home)
    pip = (sys.executable, "-m", "pip", "--python", home / "venv/bin/python")
    run(*pip, "install", "--quiet", "--no-compile", "--constraint", "versions", wheel, cwd=home)
    return home / "venv/bin/dealt"


def test_the_wheel_installs_no_generic_top_level_name(wheel):
    tops = {name.partition("/")[0] for name in ZipFile(wheel).namelist()}
    packages = {
        path.name for pattern in ("*/*/", "infra/") for path in ROOT.glob(f"{pattern}dealt_*")
    }
    assert {top for top in tops if not top.endswith(".dist-info")} == packages


def test_the_wheel_asks_for_the_versions_that_are_tested_and_deployed():
    asked = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    project, local = pins("\n".join(asked)), locked("requirements/run.txt")
    assert len(project) == len(asked)
    assert project.items() <= local.items()
    assert locked("layers/core/requirements.txt").items() <= local.items()
    assert local.items() <= locked("requirements/test.txt").items()
    assert locked("requirements/rehearse.txt").items() <= local.items()


def test_the_installed_demo_plays_both_games(dealt, tmp_path):
    assert "Both games work" in run(dealt, "demo", cwd=tmp_path, env=NO_NODE)


def test_the_installed_runner_serves_its_pages_and_its_operator(dealt, tmp_path):
    serve = [dealt, "serve", "--port", "0"]
    with subprocess.Popen(
        serve, cwd=tmp_path, env=NO_NODE, stdout=subprocess.PIPE, text=True
    ) as up:
        try:
            found = (re.search(r"Play at +http://(\S+)", line) for line in up.stdout)
            host = next(filter(None, found))[1]
            for page in ("/docs", "/openapi.json", "/_dev", "/sw.js", "/privacy"):
                assert fetch(host, page)
            scripts = re.findall(r'<script[^>]* src="([^"]+)"', fetch(host, "/"))
            for script in scripts:  # which grows, until every import has been served
                for name in re.findall(r'(?:from|import) "(\.[^"]+)";', fetch(host, script)):
                    if urljoin(script, name) not in scripts:
                        scripts.append(urljoin(script, name))
            assert {"sdk", "dealt", "crapette"} <= {*"/".join(scripts).split("/")}
            assert run(dealt, "admin", "reports", "--url", host, cwd=tmp_path) == "None.\n"
        finally:
            up.terminate()


def fetch(host, path):
    with closing(HTTPConnection(host)) as connection:
        connection.request("GET", path)
        reply = connection.getresponse()
        assert reply.status == 200, path
        return reply.read().decode()


def test_a_git_url_installs_the_very_files_of_the_wheel(wheel, tmp_path):
    """So all that these tests show of the wheel holds for it too."""
    clone, listing = tmp_path / "repository", ("ls-files", "-z", "-co", "--exclude-standard")
    for name in run("git", *listing, cwd=ROOT).split("\0"):
        if (ROOT / name).is_file() and not name.startswith("tests/"):
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    author = ("-c", "user.name=Dealt", "-c", "user.email=dealt@example.com")
    for command in (("init", "-q"), ("add", "-A"), (*author, "commit", "-qm", "All")):
        run("git", *command, cwd=clone)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))

    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
    into = ("--no-build-isolation", "--target", "installed", f"git+{clone.as_uri()}")
    run(*pip, *into, cwd=tmp_path, env=CLEAN | {"PATH": str(tmp_path / "bin")})

    packaged = ZipFile(wheel)
    for name in packaged.namelist():
        if ".dist-info/" not in name:
            assert (tmp_path / "installed" / name).read_bytes() == packaged.read(name), name


def test_the_wheel_has_nothing_that_only_contributors_need(wheel):
    unwanted = re.compile(r"\b(tests?|tools|node_modules|mobile|bench|simulation)/|\.test\.|\.md$")
    assert [name for name in ZipFile(wheel).namelist() if unwanted.search(name)] == []


def test_the_installed_commands_can_use_the_credentials_of_aws_login(dealt, tmp_path):
    asking = "import botocore.credentials as c; print(c.EC is not None)"
    assert run(dealt.with_name("python"), "-c", asking, cwd=tmp_path) == "True\n"
