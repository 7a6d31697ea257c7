"""The benchmarks' own workings, at a small size. No time is judged here."""

import asyncio
import json
from random import Random

import aiohttp
import pytest

from dealt_core.players import rate_limits
from dealt_infra.demo.client import Api
from tests.support.raw_aws import TABLE, operators_client
from tools.bench import (
    command,
    distant_match,
    fairness,
    floor,
    games,
    growth,
    guest,
    load,
    match_players,
    pool,
    remote,
    table_players,
    views,
)
from tools.bench.findings import Findings, Spread, Verdict
from tools.bench.meter import metered


def test_the_floor_makes_the_same_write_as_a_play_and_posts_as_much(make_stack, tmp_path):
    def first_play(action):
        stack = make_stack(template=floor.template_in(tmp_path))
        sockets, rng = games.open_match(*games.sign_up(stack, 2, "Ana")), Random(0)
        while not views.plays(view := games.latest(sockets[0])):
            games.step(sockets, rng)
        with metered(stack) as invoked:
            sockets[0].send(views.frames(view)[0] | {"action": action})
        return invoked[0]

    ours, lowest = first_play("play"), first_play("floor")

    assert ours.function != lowest.function
    assert [call.error for call in lowest.calls] == [None] * 3
    assert ours.calls[0].request == lowest.calls[0].request
    for real, canned in zip(ours.posts, lowest.posts, strict=True):
        assert real.request["ConnectionId"] == canned.request["ConnectionId"]
        assert len(canned.request["Data"]) == pytest.approx(len(real.request["Data"]), rel=0.05)


def test_each_table_that_fills_the_store_is_whole_and_its_own(make_stack, tmp_path):
    growth.fill(tmp_path, 3)

    stack = make_stack(data=tmp_path, seed=None)
    kinds = [item["kind"]["S"] for item in stack.items()]
    assert [kinds.count(kind) for kind in ("table", "code", "profile", "place")] == [3, 3, 12, 12]
    stack.advance(61 * games.HOUR)
    assert sum(item.get("about") == {"S": "ended"} for item in stack.items()) == 12


def test_a_small_crowd_plays_both_games_and_nothing_is_lost(shared_server):
    crowd = load.Crowd(2, 1, seconds=2, match_thinks=(0, 0.02), table_thinks=(0, 0.2))

    outcome = asyncio.run(load.bear(shared_server.url, crowd))

    assert outcome.faults == []
    assert outcome.actions
    assert len(outcome.plays.ms) + outcome.plays.refused == outcome.plays.sent


def test_the_audits_notice_a_lost_action_and_a_lost_view(shared_server, monkeypatch):
    async def audit():
        async with aiohttp.ClientSession() as session:
            api = Api(session, shared_server.url)
            ana, bea = await api.sign_up("Ana"), await api.sign_up("Bea")
            table = await table_players.Table.open([ana, bea])
            table.states["never served"] = "waiting"
            table.notices[bea.id, "served", "never served"] += 1
            seated, other = await match_players.seat(ana, bea, match_players.Ledger())
            await seated.until(lambda: len(seated.versions) == 2)
            seated.versions.remove(seated.view["version"])
            monkeypatch.setattr(match_players, "PATIENCE_SECONDS", 0.01)
            faults = [*await table.audit(), *await match_players.audit(seated)]
            await asyncio.gather(seated.close(), other.close())
            return faults

    cards, notices, version = asyncio.run(audit())

    assert ("cards" in cards, "notices" in notices, "never came" in version) == (True, True, True)


def test_a_deployment_is_measured_through_its_api_and_its_players_are_deleted(server):
    play, ping = remote.measure(server.url, plays=5).verdicts

    assert play.what.startswith("Play to opponent")
    assert ping.measured.endswith(" ms")
    server.drain()
    assert "Ana" not in json.dumps(operators_client(server, "dynamodb").scan(TableName=TABLE))


def test_a_deployment_that_does_not_answer_is_told_plainly(shared_server, capsys):
    assert command.main(["--url", f"{shared_server.url}/nothing"]) == 1
    assert "could not be measured: POST /v1/players answered 404" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("argv", "said"),
    [
        (["speed"], "no part is called 'speed'"),
        (["--url", "dealt.example"], "must start with https://"),
        (["load", "--url", "http://127.0.0.1"], "latency alone"),
    ],
)
def test_a_wrong_argument_is_named(argv, said, capsys):
    with pytest.raises(SystemExit):
        command.main(argv)
    assert said in capsys.readouterr().err


@pytest.mark.parametrize(("holds", "word"), [(True, "holds"), (False, "MISSES")])
def test_each_target_is_printed_with_its_result(holds, word, monkeypatch, capsys):
    found = Findings([Verdict("Speed", "1 ms", "2 ms", holds)])
    monkeypatch.setattr(fairness, "measure", lambda scratch: found)

    assert command.main(["fairness"]) == 0
    assert word in capsys.readouterr().out.splitlines()[-1]


def test_the_p99_of_a_thousand_samples_leaves_ten_above_it():
    assert Spread.of(range(1000, 0, -1)) == Spread(median=500.5, p99=990)


def test_the_simulated_match_repeats_and_distance_loses_it():
    far = distant_match.Trial(level=3, round_trip=1000)

    assert fairness.wins(far, 20) == fairness.wins(far, 20) <= 0.2
    assert fairness.wins(distant_match.Trial(level=3, round_trip=20), 20) >= 0.25


def test_in_the_pool_a_play_is_cold_only_if_every_instance_is_busy():
    together, apart = ([(0, 0, "play"), (gap, 1, "play")] for gap in (10, 100))

    assert [pool.cold_plays(frames, beats=0) for frames in (together, apart)] == [1, 0]
    assert pool.cold_plays(together, beats=2) == 0


def test_a_guests_request_is_counted_as_often_as_its_limit_allows_in_a_day(stack):
    (ana,) = games.sign_up(stack, 1)
    codes = guest.spent(
        ana, rate_limits.MAILS, lambda: ana("POST /v1/me/email", {"email": "ana@example.com"})
    )
    assert codes.times == 24 * rate_limits.MAILS.most
    assert codes.dollars > codes.times * 0.0001, "SES's price alone"
