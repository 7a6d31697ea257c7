import socket
import subprocess
import sys

from dealt_infra.demo import command
from dealt_infra.demo.client import Api


def test_with_no_url_the_demo_plays_both_games_to_the_end_on_a_stack_of_its_own(tmp_path):
    demo = [sys.executable, "-m", "dealt_infra", "demo"]
    done = subprocess.run(demo, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert "Fulfilled the most: Bea (1 dare)" in done.stdout
    assert "has no cards left, and wins" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_where_the_clock_cannot_leap_it_does_the_rest_and_sends_no_mail(
    server, monkeypatch, capsys
):
    async def deployed(_):
        return False

    monkeypatch.setattr(Api, "is_local", deployed)
    assert command.main(["--url", f"{server.url}/"]) == 0
    story = capsys.readouterr().out
    assert "clock cannot leap" in story
    assert "has no cards left, and wins" in story
    assert server.mail == []


def test_a_stack_that_is_not_there_fails_the_smoke_test_in_one_line(capsys):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert command.main(["--url", f"http://127.0.0.1:{unheard.getsockname()[1]}"]) == 1
    assert capsys.readouterr().err.strip().startswith("The demo failed: Cannot connect")
