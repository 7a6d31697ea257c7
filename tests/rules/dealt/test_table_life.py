"""A silent host (D49), highlights (D54), taking back "done" (D55) and mixed limits (D56)."""

import pytest

from dealt_rules.dealt import leaving, limits, presence, serving, timing
from dealt_rules.dealt.highlights import BestMoment, Chain, EmojiCount, Reactions
from tests.rules.dealt.positions import (
    CONFESS,
    COOK,
    DAY,
    DRAW,
    HOUR,
    INFERNAL,
    NOON,
    PICANTE,
    SECOND,
    SING,
    SUAVE,
    answer,
    join,
    limited,
    lobby,
    pending,
    refused,
    serve,
    start,
    state,
    table_with,
    told,
    view,
)


def attend(table, player, after):
    return presence.attend(table, player=player, now=NOON + after)


def test_d49_a_lobby_passes_to_whoever_turns_up_after_its_host_has_been_away_a_day():
    table = lobby(ana=SUAVE, bea=SUAVE, cai=SUAVE)
    assert attend(table, "cai", DAY - SECOND).table == table
    passed = attend(table, "cai", DAY)
    assert told(passed) == [("host_changed", "cai"), ("hosting_passed", "ana")]
    assert attend(passed.table, "bea", DAY + HOUR).table.host == "cai"
    assert attend(start(table), "cai", 2 * DAY).table.host == "ana"


def test_d49_a_host_who_looks_in_keeps_it_and_a_newcomer_waits_a_day():
    table = attend(lobby(ana=SUAVE, bea=SUAVE), "ana", 3 * DAY).table
    assert attend(table, "bea", 3 * DAY + HOUR).table.host == "ana"
    table = join(table, "cai", now=NOON + 9 * DAY).table
    assert [attend(table, "cai", days * DAY).table.host for days in (9, 10)] == ["ana", "cai"]


def done_by(player):
    table = pending(table_with(ana=[CONFESS], bea=[], cai=[]), CONFESS, "ana", "bea")
    return answer(serving.fulfil, table, CONFESS, player)


def undo(table, by, after=SECOND, avoids=()):
    return serving.unfulfil(table, by=by, card_id=CONFESS.id, avoids=avoids, now=NOON + after)


@pytest.mark.parametrize(("marker", "other"), [("ana", "bea"), ("bea", "ana")])
def test_d55_whoever_marked_it_done_takes_that_back_once_within_an_hour(marker, other):
    table = done_by(marker)
    assert [view(table, p).cards[0].undo_until for p in (marker, other)] == [NOON + HOUR, None]
    undone = undo(table, marker, HOUR - SECOND)
    assert (state(undone.table, CONFESS), told(undone)) == ("pending", [("unfulfilled", other)])
    done_again = answer(serving.fulfil, undone.table, CONFESS, marker)
    for too_late in ((table, marker, HOUR), (table, other), (done_again, marker)):
        with refused("cannot_undo"):
            undo(*too_late)


def test_d55_it_brings_back_no_dare_past_a_limit_a_block_or_a_leaving():
    table = done_by("ana")
    with refused("above_their_limit"):
        undo(limited(table, bea=SUAVE), "ana")
    with refused("unavailable"):
        undo(table, "ana", avoids={"bea"})
    with refused("unavailable"):
        undo(leaving.leave(table, player="bea", now=NOON).table, "ana")


def emoji(count, fans):
    return Reactions(emoji=(EmojiCount("😂", count, mine=False),), fans=fans)


def test_d54_the_highlights_are_of_what_the_reader_may_read():
    table = table_with(ana=[SING, CONFESS, COOK], bea=[DRAW], cai=[], dan=[])
    table = answer(serving.fulfil, pending(table, CONFESS, "ana", "bea"), CONFESS, "bea")
    table = answer(serving.counter, serve(table, SING, "ana", "cai"), SING, "cai")
    table = answer(serving.counter, table, SING, "ana")
    table = answer(limits.veto, serve(table, COOK, "ana", "bea"), COOK, "bea")
    table = limited(timing.end(serve(table, DRAW, "bea", "ana"), at=NOON).table, dan=SUAVE)
    said = {"confess": emoji(3, fans=3), "sing": emoji(9, fans=1), "cook": emoji(4, fans=4)}

    bold, mild = (view(table, player, reactions=said).summary for player in ("ana", "dan"))
    assert (bold.dare_of_the_table, mild.dare_of_the_table) == ("confess", "sing")
    assert bold.longest_chain == mild.longest_chain == Chain("sing", 2)
    assert bold.best_moments == (
        BestMoment("ana", "sing", "countered"),
        BestMoment("bea", "confess", "did"),
        BestMoment("cai", "sing", "countered"),
    )
    assert mild.best_moments[1] == BestMoment("bea", "draw", "served")
    assert view(table, "ana").summary.dare_of_the_table is None


@pytest.mark.parametrize(
    ("levels", "percent"),
    [
        ((INFERNAL, INFERNAL, SUAVE), 50),
        ((PICANTE, PICANTE, SUAVE), 33),
        ((PICANTE, PICANTE, SUAVE, SUAVE), None),
        ((INFERNAL, SUAVE, SUAVE), None),  # nobody is dealt what they could serve to nobody
        ((INFERNAL,), None),
    ],
)
def test_d56_a_lobby_warns_when_much_of_the_deal_would_be_above_somebody(levels, percent):
    table = lobby(**dict(zip(("ana", "bea", "cai", "dan"), levels, strict=False)))
    warning = view(table, "ana").mixed_limits
    assert (warning and warning.percent) == percent
    assert warning is None or (warning.common, warning.players) == (SUAVE, ("ana", "bea"))
    assert warning is None or view(start(table), "ana").mixed_limits is None
