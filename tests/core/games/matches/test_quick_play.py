"""The condition and the rules state a play twice. Here they are held together."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from moto import mock_aws

from dealt_core.games.matches import quick_play, repository
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.matches.quick_play import Heard
from dealt_core.games.matches.repository import StoredMatch
from dealt_core.platform import aws, store
from dealt_infra.runner.services.engine import size
from dealt_infra.runner.template import blueprint
from dealt_rules.crapette import moves, pacing, presence
from dealt_rules.crapette.cards import DECK, Move, fits
from dealt_rules.crapette.state import Attachment, Invite, Phase
from dealt_rules.crapette.timing import next_timer, settle
from tests.rules.crapette.positions import ANA, BEA, NOON, dealt, heard, legal, ready

FAR_OFF = 4_000_000_000


@pytest.fixture
def engine(stack):
    with stack.acting_as("CrapetteFunction"):
        yield


@pytest.fixture
def moto(monkeypatch):
    monkeypatch.setenv("STORE_NAME", "store")
    table = blueprint.load(None, None).table
    shape = {name: table[name] for name in ("KeySchema", "AttributeDefinitions", "BillingMode")}
    aws.dynamodb.cache_clear()
    with mock_aws():
        store.call("create_table", TableName="store", **shape)
        yield
    aws.dynamodb.cache_clear()


def save(match):
    store.write(store.put(repository.item_of(match, FAR_OFF)))


def some_frame(match, seat, rng):
    """Mostly near misses: a fitting card from anywhere, on a top or a card just covered."""
    near = [card for pile in match.piles for card in pile[-2:]] or DECK
    ons = rng.choices([*near, *match.tops * 3], k=3)
    layout = match.seats[seat].layout
    close = [*layout.face_up, *layout.face_down[:2], *layout.played[-2:]]
    strays = [
        Move(rng.choice(fitting), on)
        for on, cards in zip(ons, (DECK, close, DECK), strict=True)
        if (fitting := [card for card in cards if fits(card, on=on)])
    ]
    earlier = moves.made_by(match, seat) * 4 + moves.made_by(match, 1 - seat) + strays[:1]
    repeated = rng.sample(earlier, min(rng.choice([0, 0, 1, 2, 4]), len(earlier)))
    return [*repeated, rng.choice(legal(match, seat) * 2 + strays)]


def by_the_rules(match, frame, sent, round):
    """The next state if the frame is one new play that stands, and else why it is not."""
    seat, now = match.held_by(frame.connection), frame.now
    if seat is None:
        return "not seated"
    if match.phase is Phase.PLAYING and next_timer(match) <= now:
        return "something due"
    if match.phase is Phase.PLAYING and presence.silent_at(match, match.seats[seat]) <= now:
        return "silent too long"
    if round != match.round:
        return "another round"
    if not all(moves.stands(match, seat, move) for move in sent[:-1]):
        return "more than one new move"
    after, refusals = moves.play_all(match, seat, sent[-1:], round=round, now=now)
    if refusals:
        return f"{refusals[0].reason} {match.phase}"
    if after == match:
        return "stood already"
    trips = pacing.with_trip(match.seats[seat].trips, frame.trip)
    after = after.with_seat(seat, replace(after.seats[seat], heard=now, trips=trips))
    return replace(after, version=match.version + 1)


def beating(match, now):
    seats = (replace(s, heard=now if s.attachment else None) for s in match.seats)
    return match if match.reason else replace(match, seats=tuple(seats))


def by_the_general_path(match, now, rng):
    """Something other than a quick play happens, and rewrites the item."""
    seat = rng.choice([ANA, BEA])
    if match.phase is Phase.PAUSED:
        for away in (ANA, BEA):
            match = presence.attach(match, away, Attachment(f"{away}-{now}", now), now)
    elif match.phase is Phase.PLAYING and rng.random() < 0.3:
        return presence.drop(match, match.seats[seat].attachment.connection, now), now
    elif match.phase is Phase.PLAYING and legal(match, seat):
        return moves.play(match, seat, legal(match, seat)[0], now), now
    now = next_timer(match)
    return settle(beating(match, now), now, rng), now


def compare(frames, seed):
    rng, verdicts, match = Random(seed), Counter(), None
    while verdicts.total() < frames:
        if match is None or match.phase is Phase.FINISHED:
            match, now = ready(heard(dealt(rng.random()), ANA, BEA), ANA, BEA), NOON
            match = presence.state_pace(match, BEA, 1700)
            save(match)
        if rng.random() < (0.04 if match.phase is Phase.PLAYING else 0.4):
            match, now = by_the_general_path(match, now, rng)
            save(match)
            continue
        seat = rng.choice([ANA, BEA])
        attachment, sent = match.seats[seat].attachment, some_frame(match, seat, rng)
        connection = attachment.connection if attachment and rng.random() < 0.96 else "older"
        round = match.round - (rng.random() < 0.04)
        edges = [next_timer(match), presence.silent_at(match, match.seats[seat]) or now + 1]
        when = rng.choice([now + 1] * 24 + edges + [edge - 1 for edge in edges])
        frame = Heard(connection, when, rng.choice([None, rng.randrange(2000)]))
        if not quick_play.worth_trying(sent):
            continue
        expected = by_the_rules(match, frame, sent, round)
        play = partial(quick_play.play, match.id, frame, sent, round=round)
        if isinstance(expected, str):
            with pytest.raises(store.ConditionFailed) as lost:
                play()
            assert StoredMatch.of(store.load(MatchItem, lost.value.old)).match == match
            verdicts[expected] += 1
        else:
            assert StoredMatch.of(play()).match == expected
            match, now = expected, when
            verdicts["stands after repeats" if sent[1:] else "stands"] += 1
    return verdicts


def test_the_condition_and_the_rules_agree_on_the_embedded_engine(engine):
    verdicts = compare(frames=1500, seed=1)
    assert set(verdicts) >= {
        "stands",
        "stands after repeats",
        "not seated",
        "something due",
        "silent too long",
        "another round",
        "more than one new move",
        "too_late playing",
        "not_your_card playing",
        "not_playing claiming",
        "not_playing flipping",
        "not_playing paused",
    }


def test_they_agree_on_moto_too(moto):
    assert compare(frames=100, seed=2)["stands after repeats"] > 3


@pytest.mark.parametrize("first_of_its_evening", [True, False])
def test_the_item_at_its_largest_is_one_write_unit(first_of_its_evening):
    """The longest names and ids, every optional field, and all 29 plays that a round can have."""
    match = ready(dealt(), ANA, BEA)
    seats = tuple(
        replace(
            seat,
            player=letter * 14,
            name='"' * 40,
            locale="es",
            attachment=Attachment(letter * 32, NOON - 7_200_000),
            paused_for=119_999,
            pace=1700,
            heard=NOON,
            trips=(1999,) * pacing.TRIPS_KEPT,
            layout=replace(seat.layout, in_hand=True),
        )
        for seat, letter in zip(match.seats, "ab", strict=True)
    )
    invite = Invite("7K2MX", "f" * 32)
    match = replace(
        match, id="m" * 16, seats=seats, phase=Phase.PLAYING, invite=invite, round=99, version=9999
    )
    match = replace(match, began=NOON - 9_999_999)
    if not first_of_its_evening:
        seats = tuple(replace(seat, wins=99) for seat in seats)
        match = replace(match, seats=seats, invite=None, follows="e" * 16)
    item = repository.item_of(
        match, FAR_OFF, "s" * repository.STAMP_LENGTH * repository.STAMPS_KEPT
    )
    item.plays, item.leader = ["ab"] * 29, 15
    for hand in item.hands.values():
        hand["M"] = {n: v if n.isdigit() else {"N": "71"} for n, v in hand["M"].items()}
    assert size(item.serialize()) <= 1024
