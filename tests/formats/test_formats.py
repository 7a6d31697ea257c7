"""What each release stored opens whole in this one, and play goes on from it."""

import json
import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from dealt_core.games.matches.items import MatchItem
from dealt_core.platform import store
from tests.support.crapette import Phone, play_until
from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, refusal, summaries

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FORMATS = [str(number) for number in range(1, store.FORMAT + 1)]


def sample(number, name):
    return json.loads((HERE / number / name).read_text(encoding="utf-8"))


def put_raw(stack, *items):
    with stack.acting_as():
        for item in items:
            store.call("put_item", TableName=store.calls.table_name(), Item=item)


def within(old, new):
    """Later releases may add fields, but must not change or drop any."""
    if isinstance(old, dict):
        return {key: within(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [within(a, b) for a, b in zip(old, new, strict=True)]
    return new


def as_answered_today(answer):
    """A notice's topic is now its kind, and a player with no time zone has no quiet hours."""

    def upgraded(fields):
        if fields.get("time_zone") == "UTC" and "quiet_hours" in fields:
            fields["quiet_hours"] = {"start": "00:00", "end": "00:00"}
        topic = fields.pop("topic", None)
        return fields | {"kind": topic} if topic else fields

    return json.loads(json.dumps(answer), object_hook=upgraded)


@pytest.fixture(
    params=[(n, source) for n in FORMATS for source in ("items", "folder")], ids="-".join
)
def opened(request, make_stack, tmp_path):
    number, source = request.param
    known = sample(number, "known.json")
    if source == "folder":
        stack = make_stack(data=shutil.copytree(HERE / number / "data", tmp_path / "data"))
    else:
        stack = make_stack(deliver=False)
        stack.clock.move_to(datetime.fromisoformat(known["now"]))
        put_raw(stack, *sample(number, "items.json"))
        stack.deliver = True
    return stack, known


def players_of(stack, known):
    return {name: Player(stack, token=token) for name, token in known["tokens"].items()}


def test_there_is_a_sample_and_a_documented_key_for_every_kind_of_item():
    paths = (*ROOT.glob("layers/**/*.py"), *ROOT.glob("functions/**/*.py"))
    sources = (path.read_text(encoding="utf-8") for path in paths)
    declared = {kind for text in sources for kind in re.findall(r'discriminator="(\w+)"', text)}
    items = sample(FORMATS[-1], "items.json")
    # Unsubscribe links are signed now, so only format 1 wrote their items.
    assert {item["kind"]["S"] for item in items} | {"unsubscriber"} == declared
    assert {item["format"]["N"] for item in items} == {FORMATS[-1]}
    documented = (ROOT / "docs" / "storage.md").read_text(encoding="utf-8")
    assert [kind for kind in declared if f"| `{kind}` |" not in documented] == []


def test_everyone_sees_what_they_saw(opened):
    stack, known = opened
    stack.deliver = False  # or the news that is waiting would find the old sockets gone
    players = players_of(stack, known)
    for name, path, answer in known["answers"]:
        answer = as_answered_today(answer)
        for notice in answer["items"] if path == "/v1/me/notices" else ():
            if players[name].get(f"/v1/tables/{notice['table']}").status == 404:
                notice.pop("table_name", None)  # whoever has left no longer learns it
        assert within(answer, players[name].ok("GET", path)) == answer, path


def test_the_tables_play_on_to_their_summaries(opened):
    stack, known = opened
    ana, bea, cai, dan, eva, *_ = players_of(stack, known).values()
    running, mailed = known["running"], len(summaries(stack, "ana@example.com"))
    ends_at = ana.ok("GET", running)["ends_at"]
    assert (
        ana.ok("POST", f"{running}/extend", {"by": "day"}, key="extend-once")["ends_at"] == ends_at
    )
    assert kinds(bea).count("extended") == 1

    ana.ok("POST", f"{known['waiting']}/refuse")
    assert len(ana.ok("POST", f"{running}/players/{dan.id}/admit")["players"]) == 4
    assert dan.post("/v1/tables/join", {"code": known["lobby_code"]}).status == 200
    assert refusal(eva.post("/v1/tables/join", {"code": known["lobby_code"]})) == (404, "not_found")
    assert bea.ok("POST", f"{known['ended']}/rematch")["hand"][0]["text"].startswith("Reto número")
    stack.advance(5 * DAY)
    assert len(summaries(stack, "ana@example.com")) == mailed + 2
    assert cai.ok("GET", "/v1/me/export")["reports"]


def test_the_match_plays_on_to_its_winner_and_the_search_finds_a_stranger(opened):
    stack, known = opened
    players = players_of(stack, known)
    players["Ana"].ok("POST", "/v1/matches", {"opponent": "anyone"})
    assert players["Cai"].ok("GET", f"/v1/matches/{known['search']}")["phase"] == "flipping"
    gus, hal = (Phone(players[name], known["match"]) for name in ("Gus", "Hal"))
    assert play_until(gus, hal, lambda: gus.view["winner"]) in (gus.player.id, hal.player.id)


def test_codes_tickets_and_links_still_work_and_accounts_can_be_deleted(opened):
    stack, known = opened
    players = players_of(stack, known)
    assert players["Dan"].ok("POST", "/v1/me/email/confirm", {"code": known["dans_code"]})["email"]
    assert stack.connect(known["ticket"]).send({"action": "ping"}) == [{"type": "pong"}]
    stack.request("POST", known["unsubscribe"])
    assert players["Ana"].ok("GET", "/v1/me")["summaries"] is False
    for player in players.values():
        player.ok("DELETE", "/v1/me")
    assert [item for item in stack.items() if item["pk"]["S"].startswith("PLAYER#")] == []


def test_a_table_of_a_newer_format_is_refused_and_left_as_it_is(stack):
    ana = Player(stack)
    table = Table(ana, Player(stack), term="night")
    (item,) = (item for item in stack.items() if item["kind"]["S"] == "table")
    newer = {**item, "format": {"N": str(store.FORMAT + 1)}}
    put_raw(stack, newer)
    assert refusal(ana.get(table.path)) == (503, "newer_format")
    assert refusal(ana.post(f"{table.path}/leave")) == (503, "newer_format")
    home = ana.ok("GET", "/v1/tables")
    assert (home["items"], home["unreadable"]) == ([], [table.id])
    stack.advance(13 * 3600)
    assert newer in stack.items()
    assert stack.failures
    stack.troubles.clear()


@pytest.mark.parametrize("number", ["1", "2"])
def test_a_match_stored_with_an_obscene_name_opens_with_it_masked(number):
    raw = next(
        i for i in sample(number, "items.json") if i["kind"]["S"] == "match" and "names" in i
    )
    raw["names"]["L"][0] = {"S": "Bob gilipollas"}
    assert store.load(MatchItem, raw).names[0] == "Bob •••"
