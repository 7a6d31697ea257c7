"""Presence and the timing of round trips, through the real handlers."""

import pytest

from tests.support.crapette import Phone, calls_during, codes, legal, play_until, playing, seated
from tests.support.faults import just_before
from tests.support.player import Player


def pass_time(seconds, *phones):
    for _ in range(seconds // 4):
        phones[0].stack.advance(4)
        for phone in phones:
            phone.send("beat")


def answer_probes(phone, milliseconds, action="ready"):
    """As a client that answers only the probes which come by themselves."""
    frames = phone.send(action)
    while frames and frames[-1]["type"] == "probe":
        phone.stack.advance(milliseconds / 1000)
        frames = phone.send("echo", probe=frames[-1]["probe"])


def timing(phone, trip):
    """What a frame carries that arrives now, over a link with this round trip."""
    probe = next(frame["probe"] for frame in reversed(phone.socket.received) if "probe" in frame)
    since = round(phone.stack.now.timestamp() * 1000) - int(probe)
    return {"probe": probe, "waited_ms": since - trip}


def beat_over(links, times):
    for _ in range(times):
        next(iter(links)).stack.advance(1.7)
        for phone, trip in links.items():
            (heard,) = phone.send("beat", **timing(phone, trip))
    return heard["round_trips_ms"]


def test_a_beat_is_one_write_unit_and_one_post_and_the_opponent_hears_nothing(stack):
    ana, bea = playing(stack)
    version, heard = ana.view["version"], len(bea.socket.received)
    stack.advance(4)
    write, _ = calls_during(stack, lambda: ana.send("beat"))
    assert (write.operation, write.write_units, write.read_units) == ("UpdateItem", 1, 0)
    answer = ana.socket.received[-1]
    assert [answer[k] for k in ("type", "match", "version")] == ["heard", ana.match, version]
    assert answer["wake_at"] == "2027-01-01T12:00:06Z"
    assert len(bea.socket.received) == heard


def test_a_play_counts_as_a_beat_and_is_still_one_round_trip(stack):
    ana, bea = playing(stack)
    stack.advance(4)
    bea.send("beat")
    write, _, _ = calls_during(stack, lambda: ana.play(ana.legal[0]))
    assert (write.error, write.write_units) == (None, 1)
    pass_time(4, bea)
    assert bea.view["phase"] != "paused"


@pytest.mark.parametrize("action", ["sync", "take"])
def test_so_does_any_other_frame_even_a_refused_one_and_it_makes_no_version(stack, action):
    ana, bea = playing(stack)
    version = bea.view["version"]
    for _ in range(3):
        pass_time(4, bea)
        ana.send(action)
    assert (bea.view["version"], bea.view["phase"]) == (version, "playing")


def test_silence_pauses_the_match_on_both_screens_and_a_beat_resumes_it(stack):
    ana, bea = playing(stack)
    before = ana.view
    pass_time(8, ana)
    assert ana.view["phase"] == bea.view["phase"] == "paused"
    assert codes(ana.play(legal(before)[0])) == ["not_playing"]
    bea.send("beat")
    pass_time(4, ana, bea)
    assert [ana.view[k] for k in ("phase", "piles")] == [before[k] for k in ("phase", "piles")]


def test_the_player_opposite_a_silent_one_is_woken_for_the_pause(stack):
    ana, _ = playing(stack)
    began = stack.now
    ana.wake()
    assert (ana.view["phase"], (stack.now - began).total_seconds()) == ("paused", 6)


def test_at_a_quick_pace_a_silent_drop_is_noticed_in_three_seconds_and_no_play_is_undone(stack):
    ana, bea = playing(stack)
    for phone in (bea, ana):
        phone.send("sync", pace_ms=1700)
    dropped, move = stack.now, ana.legal[0]
    stack.advance(1.5)
    assert codes(ana.play(move)) == []
    ana.wake()
    assert (ana.view["phase"], (stack.now - dropped).total_seconds()) == ("paused", 2.7)
    bea.send("sync")
    assert move["card"] in [pile["top"] for pile in bea.view["piles"]]
    assert (bea.view["paused_by"], bea.view["resume_at"] is None) == ([bea.player.id], False)


def test_one_that_does_not_wake_pauses_the_match_with_its_next_play(stack):
    ana, _ = playing(stack)
    pass_time(4, ana)
    stack.advance(3)
    ana.play(ana.legal[0])
    assert ana.view["phase"] == "paused"


def test_a_play_that_comes_out_of_the_tunnel_finds_the_match_paused(stack):
    ana, _ = playing(stack)
    stack.advance(6)
    assert codes(ana.play(ana.legal[0])) == ["not_playing"]


def test_a_slower_write_cannot_undo_a_beat(stack):
    ana, bea = playing(stack)
    stack.advance(4)
    with just_before(stack, "PutItem", lambda: ana.send("beat")):
        bea.send("sync")
    pass_time(4, bea)
    assert bea.view["phase"] == "playing"


def test_after_an_outage_with_no_disconnect_the_match_is_where_it_stopped(stack):
    ana, bea = playing(stack)
    before = ana.view
    ana.socket.drop()
    bea.socket.drop()
    stack.advance(300)
    ana, bea = Phone(ana.player, ana.match), Phone(bea.player, bea.match)
    pass_time(4, ana, bea)
    assert [ana.view[k] for k in ("phase", "piles", "players")] == [
        before[k] for k in ("phase", "piles", "players")
    ]


def test_looking_away_pauses_at_once_and_a_bot_waits_for_days(stack):
    player = Player(stack)
    ana = Phone(player, player.ok("POST", "/v1/matches", {"opponent": "bot"})["id"])
    ana.send("ready")
    piles = ana.view["piles"]
    ana.send("away")
    assert [ana.view[k] for k in ("phase", "wake_at", "ends_at")] == ["paused", None, None]
    stack.advance(3 * 86400)
    ana.send("beat")
    ana.wake()
    assert (ana.view["phase"] in ("playing", "flipping"), ana.view["piles"]) == (True, piles)


def test_the_first_tab_is_told_at_once_and_can_take_the_seat_back(stack):
    first, bea = playing(stack)
    stack.advance(1)
    second = Phone(first.player, first.match)
    assert codes(first.socket.received) == ["replaced"]
    assert first.send("away") == []
    assert codes(first.send("sync", retake=True)) == []
    assert codes(second.socket.received) == codes(second.send("beat")) == ["replaced"]
    first.send("away")
    assert codes(second.send("sync")) == []
    assert bea.view["players"][0]["connected"]


def test_a_client_that_only_echoes_is_timed_before_the_first_flip_and_at_each_one(stack):
    ana, bea = seated(stack)
    answer_probes(ana, 20)
    assert ana.view["hold_ms"] == 0
    answer_probes(bea, 170)
    for phone in (ana, bea):
        phone.send("sync", beat=True)
    assert [player["round_trip_ms"] for player in ana.view["players"]] == [20, 170]
    assert (ana.view["hold_ms"], bea.view["hold_ms"]) == (150, 0)

    for _ in range(3):
        answer_probes(bea, 70)
    ana.send("sync")
    assert ana.view["hold_ms"] == 50


def test_the_reading_follows_links_that_swap_and_one_spike_moves_nothing(stack):
    ana, bea = playing(stack)
    assert beat_over({ana: 20, bea: 200}, times=3) == [20, 200]
    assert beat_over({ana: 1500, bea: 200}, times=1) == [20, 200]
    assert beat_over({ana: 200, bea: 20}, times=3) == [200, 20]
    bea.send("sync")
    assert bea.view["hold_ms"] == 180


def test_plays_time_the_link_at_no_further_call(stack):
    ana, bea = seated(stack)
    for _ in range(3):
        play_until(ana, bea, lambda: ana.legal)
        stack.advance(0.1)
        write, _, _ = calls_during(stack, lambda: ana.play(ana.legal[0], **timing(ana, 80)))
        assert (write.error, write.write_units) == (None, 1)
    assert bea.view["players"][0]["round_trip_ms"] == 80


@pytest.mark.parametrize(("lie", "held"), [("1", 200), ("999999999999999", 0)])
def test_a_forged_probe_holds_the_opponent_no_longer_than_the_cap(stack, lie, held):
    ana, bea = seated(stack)
    answer_probes(ana, 20)
    for _ in range(3):
        bea.send("echo", probe=lie)
    ana.send("sync")
    assert ana.view["hold_ms"] == held


def test_an_outsiders_frames_change_and_show_nothing(stack):
    ana, _ = playing(stack)
    eva = Player(stack, "Eva").connect()
    before = stack.items()
    for frame in ({"action": "away"}, {"action": "echo", "probe": "1"}, {"action": "beat"}):
        eva.send(frame | {"match": ana.match})
    assert ([frame["code"] for frame in eva.received], stack.items()) == (["not_found"], before)


class ReleasedPhone(Phone):
    """Sends only what 1.1's client does with `beats: true`: no pace, and no probe but an echo."""

    def send(self, action, **fields):
        frames = super().send(action, **fields, **({"beat": True} if action == "sync" else {}))
        for probe in [frame["probe"] for frame in frames if frame["type"] == "probe"]:
            self.stack.advance(0.05)
            self.send("echo", probe=probe)
        return frames


def test_the_client_of_1_1_plays_a_round_is_timed_and_is_never_paused(stack):
    host, guest = Player(stack, "Ana"), Player(stack, "Bea")
    match = host.ok("POST", "/v1/matches", {})
    guest.ok("POST", "/v1/matches/join", {"link": match["invite"]["link"]})
    ana, bea = (ReleasedPhone(player, match["id"]) for player in (host, guest))
    play_until(ana, bea, lambda: ana.legal)
    pass_time(8, ana, bea)
    play_until(ana, bea, lambda: ana.view["round"] == 2)
    assert [player["round_trip_ms"] for player in ana.view["players"]] == [50, 50]
    assert "paused" not in {view["phase"] for view in (*ana.views, *bea.views)}
    assert codes([*ana.socket.received, *bea.socket.received]) == []
