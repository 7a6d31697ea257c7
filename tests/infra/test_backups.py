"""`dealt backup` and `dealt restore`."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from dealt_core.workflows.erasure import REMEMBERED
from dealt_infra.backups import backup
from dealt_infra.cli import main
from dealt_infra.runner.stack import Stack
from tests.support.admin import serve, started_table
from tests.support.player import Player

MOST_SIGN_UPS = 300  # for each writer


def dealt(*arguments):
    return main([str(argument) for argument in arguments])


def test_a_copy_taken_under_load_is_whole_and_plays_on(server, make_stack, tmp_path):
    ana, bea, table = started_table(server)
    ana.confirm_email("ana@example.com")
    serve(ana, bea, table)
    tokens, busy, copied = [], threading.Event(), threading.Event()

    def sign_up():
        for _ in range(MOST_SIGN_UPS):
            tokens.append(Player(server).token)
            if len(tokens) > 30:
                busy.set()
            if copied.is_set():
                break

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(sign_up) for _ in range(4)]
        assert busy.wait(60)
        before = list(tokens)
        assert dealt("backup", tmp_path / "copies", "--data", server.data) == 0
        copied.set()
    for writer in writers:
        writer.result()
    assert len(tokens) > len(before)

    (copy,) = (tmp_path / "copies").iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    assert dealt("restore", copy, "--data", tmp_path / "new") == 0
    ana.stack = bea.stack = stack = make_stack(data=tmp_path / "new")
    assert len({Player(stack, token=token).id for token in before}) == len(before)
    # A sign-up is one transaction, so no copy may hold a part of one.
    profiles, sessions = (
        {item["pk"]["S"] for item in stack.items() if item["kind"]["S"] == kind}
        for kind in ("profile", "token")
    )
    assert profiles == sessions
    assert [card["state"] for card in bea.ok("GET", table)["cards"]] == ["waiting"]
    stack.advance(61 * 3600)
    assert "List-Unsubscribe" in stack.mail[-1]["headers"]


def test_restoring_over_the_data_undoes_play_but_no_deletion(make_stack, tmp_path, capsys):
    data = tmp_path / "data"
    stack = make_stack(data=data)
    ana, bea, table = started_table(stack)
    cai = Player(stack, "Cai")
    dealt("backup", tmp_path / "copies", "--data", data)
    (copy,) = (tmp_path / "copies").iterdir()
    serve(ana, bea, table)
    cai.ok("DELETE", "/v1/me")

    assert dealt("restore", copy, "--data", data, "--yes") == 1
    assert "Another runner is using" in capsys.readouterr().err
    stack.close()
    assert dealt("restore", copy, "--data", data, "--yes") == 0

    ana.stack = cai.stack = stack = make_stack(data=data)
    stack.drain()
    assert ana.ok("GET", table)["cards"] == []
    assert cai.get("/v1/me").status == 401
    assert cai.id not in str(stack.items())


def test_the_log_of_a_lost_database_is_not_applied_to_the_restored_one(make_stack, tmp_path):
    stack = make_stack(data=tmp_path / "data")
    Player(stack, "Ana")
    items = stack.items()
    dealt("backup", tmp_path / "copies", "--data", tmp_path / "data")
    (copy,) = (tmp_path / "copies").iterdir()
    Player(stack, "Bea")
    crashed = shutil.copytree(tmp_path / "data", tmp_path / "crashed")
    (crashed / "stack.sqlite").unlink()
    assert (crashed / "stack.sqlite-wal").stat().st_size

    assert dealt("restore", copy, "--data", crashed) == 0
    assert make_stack(data=crashed).items() == items


def test_old_copies_go_once_a_new_one_is_made_and_nothing_else_does(tmp_path):
    copies, now = tmp_path / "copies", datetime.now(UTC)
    old, recent = ((now - timedelta(days=days)).strftime(backup.NAME) for days in (36, 34))
    for name in (old, recent, "dealt-mine"):
        (copies / name).mkdir(parents=True)

    Stack(tmp_path / "data").close()
    assert dealt("backup", copies, "--data", tmp_path / "data") == 0
    left = {path.name for path in copies.iterdir()}
    assert (len(left), {recent, "dealt-mine"} <= left, old in left) == (3, True, False)
    assert backup.KEPT < REMEMBERED


def test_a_failed_backup_prunes_too_but_never_the_last_whole_copy(tmp_path, capsys):
    copies, now = tmp_path / "copies", datetime.now(UTC)
    older, last, cut_short = ((now - timedelta(days=n)).strftime(backup.NAME) for n in (38, 37, 36))
    for name in (older, last):
        Stack(copies / name).close()
    (copies / cut_short).mkdir()

    assert dealt("backup", copies, "--data", tmp_path / "lost") == 1
    assert [path.name for path in copies.iterdir()] == [last]
    assert f"{last} is over 35 days old" in capsys.readouterr().err


@pytest.mark.parametrize("damaged", [False, True])
def test_what_is_no_copy_is_refused_and_the_data_stays(make_stack, tmp_path, capsys, damaged):
    stack = make_stack(data=tmp_path / "data")
    ana = Player(stack)
    stack.close()
    if damaged:
        Stack(tmp_path / "copy").close()
        (tmp_path / "copy/stack.sqlite").write_text("something else entirely" * 100)
    assert dealt("restore", tmp_path / "copy", "--data", tmp_path / "data", "--yes") == 1
    assert ("not a database" if damaged else "not a data folder") in capsys.readouterr().err
    ana.stack = make_stack(data=tmp_path / "data")
    assert ana.get("/v1/me").status == 200
