import json
import resource
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import timedelta
from http.client import HTTPException

import pytest
from botocore.exceptions import ClientError

from dealt_core.platform import sockets
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.stack import Stack
from tests.support.player import Player
from tests.support.raw_aws import TABLE, item, operators_client, put
from tests.support.server import Server


def started_table(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    ana.confirm_email("ana@example.com")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    table = ana.ok("POST", "/v1/tables", {"deck": "piso", "term": "weekend"})
    bea.ok("POST", "/v1/tables/join", {"code": table["invite"]["code"]})
    return ana, ana.ok("POST", f"/v1/tables/{table['id']}/start")


def everything(stack):
    lists = (stack.mail, stack.pushes, stack.schedules, stack.stream.pending, stack.sns.endpoints)
    return stack.now, stack.items(), *lists


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def test_a_restart_keeps_everything_and_delivers_what_was_waiting(make_stack, tmp_path):
    with Stack(tmp_path, seed=1) as first:
        ana, table = started_table(first)
        socket = ana.connect()
        first.advance(3600)
        first.deliver = False
        ana.ok("PATCH", "/v1/me", {"name": "Anita"})
        before = everything(first)
        assert all(before)

    second = make_stack(data=tmp_path)
    assert everything(second) == before
    with second.acting_as():
        assert sockets.post(socket.id, {}) is sockets.Posted.GONE
    assert Player(second, "Cris").id not in (player["id"] for player in table["players"])
    second.advance(3 * 86400)
    assert "Anita" in second.mail[-1]["text"]


def test_the_folder_holds_dynamodbs_own_json(tmp_path):
    with Stack(tmp_path, seed=1) as stack:
        put(stack, "a", n=1)
    assert json.loads((tmp_path / "format.json").read_text()) == {"format": 1}
    with closing(sqlite3.connect(tmp_path / "stack.sqlite")) as database:
        ((text,),) = database.execute("SELECT value FROM rows WHERE shelf = 'items'")
    assert json.loads(text) == item("a", n=1)


def test_the_folder_grows_with_the_data_and_not_with_the_writes(tmp_path):
    sizes = []
    for writes in (1, 300):
        with Stack(tmp_path, seed=1) as stack:
            for number in range(writes):
                put(stack, "a", n=number, text="x" * 500)
        sizes.append(sum(path.stat().st_size for path in tmp_path.iterdir()))
    assert sizes[0] == sizes[1]


def test_a_folder_of_a_newer_format_is_refused_untouched(tmp_path):
    Stack(tmp_path).close()
    (tmp_path / "format.json").write_text('{"format": 2}')
    before = contents(tmp_path)
    with pytest.raises(RunnerError, match="format 2, from a newer Dealt"):
        Stack(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["format.json", "stack.sqlite"])
def test_a_damaged_folder_is_refused_untouched(tmp_path, name):
    Stack(tmp_path).close()
    (tmp_path / name).write_text("something else entirely" * 100)
    before = contents(tmp_path)
    with pytest.raises(RunnerError, match="is damaged"):
        Stack(tmp_path)
    assert contents(tmp_path) == before


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RunnerError, match="Cannot keep data in"):
        Stack(tmp_path / "file")


def test_a_write_that_the_disk_refuses_is_undone_and_works_once_there_is_room(make_stack, tmp_path):
    stack = make_stack(data=tmp_path)
    ana = Player(stack)
    deck = {
        "name": "Mine",
        "cards": [{"text": f"{n} " * 90, "intensity": "suave"} for n in range(9)],
    }
    database = stack.stack_context.journal._database
    database.execute("PRAGMA max_page_count = 1")  # SQLite's own "disk is full"
    replies = [ana.post("/v1/decks", deck) for _ in range(4)]
    assert (replies[-1].status, replies[-1].json["code"]) == (503, "busy")
    assert "the disk is full" in stack.troubles[0]
    stack.troubles.clear()
    listed = {deck["id"] for deck in ana.ok("GET", "/v1/decks")["items"] if deck["own"]}
    assert listed == {reply.json["id"] for reply in replies if reply.status == 201}

    database.execute("PRAGMA max_page_count = 100000")
    assert ana.post("/v1/decks", deck).status == 201


def test_a_full_disk_is_told_clearly_and_loses_nothing(tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    with Server(tmp_path, preexec_fn=small_disk) as server:
        table, saved = operators_client(server, "dynamodb"), 0
        with suppress(ClientError):
            while saved < 100:
                table.put_item(TableName=TABLE, Item=item(str(saved), text="x" * 20_000))
                saved += 1
        assert 0 < table.scan(TableName=TABLE, Select="COUNT")["Count"] == saved < 100
        assert server.stop() == 0
    assert "the disk is full" in server.troubles[0]
    assert "Traceback" not in "".join(server.output)
    with Stack(tmp_path) as stack:
        assert len(stack.items()) == saved


def test_kill_9_in_the_midst_of_writing_loses_no_acknowledged_write(server):
    _, table = started_table(server)
    leapt = server.advance(86400)
    tokens = []

    def sign_up_until_killed(enough, reached):
        with suppress(OSError, HTTPException):
            while True:
                tokens.append(Player(server).token)
                if len(tokens) >= enough:
                    reached.set()

    for more in (3, 20, 45):
        reached = threading.Event()
        arguments = (len(tokens) + more, reached)
        writers = [threading.Thread(target=sign_up_until_killed, args=arguments) for _ in range(4)]
        for writer in writers:
            writer.start()
        assert reached.wait(60)
        server.stop(kill=True)
        for writer in writers:
            writer.join()
        server.start()

    assert len({Player(server, token=token).id for token in tokens}) == len(tokens)
    assert leapt < server.now < leapt + timedelta(minutes=10)
    assert {one["input"]["table"] for one in server.schedules} == {table["id"]}
    server.advance(2 * 86400)
    assert len(server.mail) == 2  # the code, and the summary
