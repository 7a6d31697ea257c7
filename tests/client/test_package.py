"""The SDK as an app's developer gets it: packed, installed elsewhere, and used as the docs show."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.conftest import require_no_trouble
from tests.support.server import PATIENCE, Server

pytestmark = pytest.mark.xdist_group("package")

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "node_modules"
PAGES = ("docs/first-app.md", "clients/sdk/README.md")
STAND_INS = {
    "react-native": "react-native",
    "expo-secure-store": "expo-secure-store",
    "async-storage": "@react-native-async-storage/async-storage",
}
STRICT = {
    "strict": True,
    "noEmit": True,
    "module": "preserve",
    "target": "es2022",
    "lib": ["es2022"],
    "jsx": "react-jsx",
    "types": [],
}
NODE = ("node", "--experimental-websocket", "--no-warnings")


def run(*command, cwd, **env):
    ran = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, env=os.environ | env, timeout=280
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def examples():
    """By the file name on each one's first line."""
    text = "".join((ROOT / page).read_text("utf-8") for page in PAGES)
    blocks = re.findall(r"```tsx?\n(.*?)```", text, re.DOTALL)
    return {block.partition("\n")[0].removeprefix("// "): block for block in blocks}


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("runner") / "data") as started:
        yield started
    require_no_trouble(started)


@pytest.fixture(scope="module")
def app(tmp_path_factory, runner):
    if not (shutil.which("npm") and TOOLS.is_dir()):
        pytest.skip("node_modules is missing: install node, then run `npm ci`")
    folder = tmp_path_factory.mktemp("app")
    # Packing writes the declarations beside the source, where other tests would come upon them.
    source = shutil.copytree(ROOT / "clients/sdk", tmp_path_factory.mktemp("source") / "sdk")
    (source.parent / "node_modules").symlink_to(TOOLS)
    run("npm", "pack", f"--pack-destination={folder}", cwd=source)
    shutil.copytree(Path(__file__).with_name("consumer"), folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", *folder.glob("dealt-sdk-*.tgz"), cwd=folder)

    installed = folder / "node_modules"
    for name, package in STAND_INS.items():
        shutil.move(folder / name, installed / package)
    for name in ("react", "react-test-renderer", "@types"):
        (installed / name).symlink_to(TOOLS / name)
    for name, code in examples().items():
        (folder / name).write_text(code.replace("http://localhost:8000", runner.url), "utf-8")
    (folder / "console.d.ts").write_text("declare const console: { log(...all: unknown[]): void };")
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": STRICT}))
    return folder


def built(app, name):
    """As a bundler leaves it, but with the SDK still loaded from where npm put it."""
    outside = [f"--external:{package}" for package in ("dealt-sdk", "react", "react-test-renderer")]
    options = ["--bundle", "--format=esm", "--platform=node", f"--outfile=built/{name}.js"]
    run(TOOLS / ".bin/esbuild", name, *options, *outside, cwd=app)
    return f"built/{name}.js"


def test_the_examples_compile_strictly_with_no_dom_and_mistakes_do_not(app):
    assert len(examples()) == 5
    run(TOOLS / ".bin/tsc", "-p", ".", cwd=app)


def test_the_first_example_serves_a_card(app):
    assert "'accept'" in run(*NODE, built(app, "first-card.ts"), cwd=app)


def test_the_guides_app_runs_and_both_games_are_played_to_their_ends(app, runner):
    place = {"DEALT_URL": runner.url, "TZ": "America/New_York", "LC_ALL": "en_US.UTF-8"}
    assert "# pass 3" in run(*NODE, "--test-reporter=tap", built(app, "play.js"), cwd=app, **place)


def test_the_match_example_plays_against_its_bot_and_ends_with_the_match(app, runner):
    """Its token is noted on the way, so that the test can watch the match and cut it short."""
    spy = """const real = fetch;
    globalThis.fetch = (url, init) => {
      if (url.endsWith("/v1/matches")) console.log(init.headers.Authorization);
      return real(url, init);
    };"""
    (app / "spy.js").write_text(spy)
    command = [*NODE, "--import=./spy.js", built(app, "race.ts")]
    with subprocess.Popen(command, cwd=app, stdout=subprocess.PIPE, text=True) as example:
        try:
            hers = {"Authorization": example.stdout.readline().strip()}
            deadline = time.monotonic() + PATIENCE
            while not (match := with_a_play(runner, hers)):
                assert time.monotonic() < deadline
                time.sleep(0.3)
            runner.request("POST", f"/v1/matches/{match}/resign", headers=hers)
            assert example.communicate(timeout=PATIENCE)[0].startswith("Ana ")
        finally:
            example.kill()


def with_a_play(runner, headers):
    """The player's match, once a card has left their rows."""
    for view in runner.request("GET", "/v1/matches", headers=headers).json["items"]:
        if view["started"] and sum(row["size"] for row in view["players"][0]["rows"]) < 15:
            return view["id"]
    return None
