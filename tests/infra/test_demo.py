import asyncio
import socket
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import aiohttp
import pytest

from dealt_infra.demo import client, command
from dealt_infra.demo.client import Api, DemoFailed, Player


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


def test_a_stack_that_has_lost_its_invite_pages_fails_the_smoke_test(
    shared_server, monkeypatch, capsys
):
    ask = aiohttp.ClientSession.get
    monkeypatch.setattr(
        aiohttp.ClientSession, "get", lambda self, url: ask(self, url.replace("/j/", "/lost/"))
    )
    assert command.main(["--url", shared_server.url]) == 1
    assert "an invite's page under /j/ answered 404" in capsys.readouterr().err


def test_a_stack_that_is_not_there_fails_the_smoke_test_in_one_line(capsys):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert command.main(["--url", f"http://127.0.0.1:{unheard.getsockname()[1]}"]) == 1
    assert capsys.readouterr().err.strip().startswith("The demo failed: Cannot connect")


def test_a_smoke_test_that_fails_deletes_its_accounts(shared_server, monkeypatch, capsys):
    tokens = []

    async def fail(api, players, **_):
        tokens.extend(player.token for player in players)
        raise DemoFailed("no notice")

    monkeypatch.setattr(command, "play_table", fail)
    assert command.main(["--url", shared_server.url]) == 1
    assert "no notice" in capsys.readouterr().err
    asking = ({"Authorization": f"Bearer {token}"} for token in tokens)
    assert [shared_server.request("GET", "/v1/me", headers=h).status for h in asking] == [401] * 3


@pytest.mark.parametrize(("minutes", "arrives"), [(10, True), (20, False)])
def test_it_waits_minutes_for_a_new_stream_but_not_for_ever(monkeypatch, minutes, arrives):
    clock = SimpleNamespace(now=0)

    async def sleep(seconds):
        clock.now += seconds

    async def send(api, method, path, *_):
        items = [{"kind": "served"}] * (clock.now > 60 * minutes)
        return {"http_status": 404 if "_dev" in path else 200, "items": items}

    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(client, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(Api, "send", send)
    waiting = Player(Api(None, ""), "id", "Bea", "token").told("served")
    with nullcontext() if arrives else pytest.raises(DemoFailed, match="got no `served`"):
        asyncio.run(waiting)
    assert clock.now > 600
