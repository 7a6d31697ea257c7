"""The oracle's statement of a match's endings, shown right ones and wrong ones."""

from dataclasses import replace

import pytest

from dealt_rules.crapette import moves, presence
from dealt_rules.crapette.state import Finish, Why
from tests.rules.crapette.positions import ANA, BEA, after, at, dealt, heard, position
from tests.rules.crapette.test_evening import deserted
from tests.rules.crapette.test_presence import back, lose
from tools.simulation.oracle.endings import Ending

ONE_AWAY = lose(position("7S"), BEA, 0)
BOTH_AWAY = lose(ONE_AWAY, ANA, 10)
ONE_BACK = back(BOTH_AWAY, ANA, 65)  # Bea has used 10 of her 60 seconds
BOTH_SILENT = heard(position("7S"), ANA, BEA)


def fault(before, ended, when, gave_up=()):
    assert ended.phase == "finished"
    return Ending(before, ended, at(when), at(when), frozenset(gave_up), False).fault()


@pytest.mark.parametrize(
    ("before", "ended", "when"),
    [(ONE_AWAY, after(ONE_AWAY, 60), 60), (ONE_BACK, after(ONE_BACK, 115), 115)],
)
def test_a_forfeit_holds_only_against_the_absent_player_and_only_on_time(before, ended, when):
    assert fault(before, ended, when) is None
    assert fault(before, replace(ended, winner=BEA), when) == "the loser had time left"
    assert fault(before, ended, when - 1) == "the loser had time left"


def test_nobody_wins_a_forfeit_with_both_away():
    ended = BOTH_AWAY.finished(Finish.FORFEIT, winner=ANA)
    assert fault(BOTH_AWAY, ended, 65) == "the loser had time left"
    left_late = presence.step_away(ONE_AWAY, ANA, at(61))
    assert fault(left_late, ended, 65) == "a forfeit fell with nobody there"
    spent = left_late.with_seat(ANA, replace(left_late.seats[ANA], paused_for=120_000))
    assert fault(spent, ended, 80) == "the winner had been away too long as well"


@pytest.mark.parametrize(
    ("before", "when"),
    [(BOTH_AWAY, 610), (BOTH_SILENT, 606), (after(deserted("cai", "dan"), 0), 60)],
)
def test_two_who_are_away_are_waited_for(before, when):
    ended = after(before, when)
    assert (fault(before, ended, when), fault(before, ended, 5)) == (
        None,
        "it was given up too soon",
    )


def test_a_resignation_needs_its_loser_to_have_asked():
    ended = moves.resign(dealt(), ANA)
    assert fault(dealt(), ended, 0, gave_up=["ana"]) is None
    assert fault(dealt(), ended, 0, gave_up=["bea"]) == "the loser never resigned"


def test_a_forfeit_is_not_lost_by_falling_silent_after_it():
    before = presence.hear(ONE_AWAY, ANA, at(56))
    assert fault(before, after(before, 700), 700) is None
    ended = before.finished(Finish.ABANDONED, why=Why.BOTH_AWAY)
    assert fault(before, ended, 700) == "a forfeit fell while the other was still there"
