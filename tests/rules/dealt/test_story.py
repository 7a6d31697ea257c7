from dataclasses import replace

from dealt_rules.dealt import extensions, leaving, limits, timing
from dealt_rules.dealt.serving import accept, counter, fulfil
from dealt_rules.dealt.story import entries, talk
from tests.rules.dealt.positions import (
    CONFESS,
    COOK,
    DAY,
    DRAW,
    HOUR,
    NOON,
    SING,
    SUAVE,
    answer,
    join,
    limited,
    refused,
    serve,
    table_with,
    view,
)


def story(table):
    told = reversed(entries(table))
    return [((e.at - NOON) / HOUR, e.kind, e.actor, e.target) for e in told]


def countered_twice():
    table = serve(table_with(ana=[SING, COOK, DRAW], bea=[]), SING, "ana", "bea")
    for hour, (move, by) in enumerate(
        [(counter, "bea"), (counter, "ana"), (accept, "bea"), (fulfil, "ana")], 1
    ):
        table = answer(move, table, SING, by, now=NOON + hour * HOUR)
    return table


def test_d37_the_timeline_tells_each_card_from_its_serve_to_its_close():
    assert story(countered_twice()) == [
        (0, "started", None, None),
        (0, "served", "ana", "bea"),
        (1, "countered", "bea", "ana"),
        (2, "countered", "ana", "bea"),
        (3, "accepted", "bea", "ana"),
        (4, "fulfilled", "bea", "ana"),
    ]
    (card,) = view(countered_twice(), "bea").cards
    assert (card.served_at, card.answered_at) == (NOON, NOON + 3 * HOUR)
    assert card.closed_at == NOON + 4 * HOUR


def test_d37_it_tells_of_silence_comings_goings_and_ends_and_never_of_a_hand():
    table = serve(table_with(ana=[SING, COOK], bea=[]), SING, "ana", "bea")
    table = answer(limits.veto, table, COOK, "ana")
    table = join(timing.settle(table, NOON + DAY).table, "cai", now=NOON + 25 * HOUR).table
    table = leaving.leave(table, player="bea", now=NOON + 26 * HOUR).table
    ended = timing.settle(table, table.end).table
    table = extensions.extend(
        ended, by="ana", extension=extensions.Extension.DAY, avoids=(), now=ended.end
    ).table
    assert [entry[:3] for entry in story(table)[2:]] == [
        (24, "auto_accepted", "bea"),
        (25, "joined", "cai"),
        (26, "expired", "bea"),
        (26, "left", "bea"),
        (60, "ended", None),
        (60, "extended", "ana"),
    ]
    assert entries(table)[1:] == entries(ended)


def test_d37_a_table_that_was_stored_without_times_still_has_a_story():
    table = serve(table_with(ana=[SING], bea=[]), SING, "ana", "bea")
    table = timing.settle(answer(counter, table, SING, "bea"), table.end).table
    old = replace(table.cards[0], sent_before=(), answered_at=None)
    kinds = [entry[1] for entry in story(replace(table.with_card(old), moments=()))]
    assert kinds == ["started", "served", "countered", "accepted", "ended"]


def test_d36_a_note_takes_its_place_among_what_happened_in_the_same_second():
    table = serve(table_with(ana=[SING], bea=[]), SING, "ana", "bea")
    once, first = talk(table, by="bea", card_id=SING.id, now=NOON)
    twice, second = talk(once.table, by="ana", card_id=SING.id, now=NOON)
    accepted, served, _ = entries(answer(accept, twice.table, SING, "bea"))
    assert served.id < first < second < accepted.id


def test_d36_a_note_goes_on_a_served_card_that_its_author_can_read():
    table = limited(table_with(ana=[CONFESS, SING], bea=[], cai=[]), cai=SUAVE)
    table = serve(table, CONFESS, "ana", "bea")
    with refused("not_found"):
        talk(table, by="ana", card_id=SING.id, now=NOON)
    with refused("above_your_limit"):
        talk(table, by="cai", card_id=CONFESS.id, now=NOON)
