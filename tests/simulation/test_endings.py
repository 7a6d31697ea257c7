"""The oracle's statement of a match's endings, shown right ones and wrong ones."""

from dataclasses import replace

import pytest

from dealt_rules.crapette import moves
from dealt_rules.crapette.state import Finish
from tests.rules.crapette.positions import ANA, BEA, after, at, dealt, position, promised
from tests.rules.crapette.test_presence import back, lose
from tools.simulation.oracle.endings import Ending

ONE_AWAY = lose(position("7S"), BEA, 0)
BOTH_AWAY = lose(ONE_AWAY, ANA, 10)
BOTH_SILENT = promised(position("7S"), ANA, BEA)


def fault(before, ended, when, gave_up=()):
    assert ended.phase == "finished"
    return Ending(before, ended, at(when), at(when), frozenset(gave_up), False).fault()


@pytest.mark.parametrize(
    ("before", "ended", "when"),
    [(ONE_AWAY, after(ONE_AWAY, 60), 60), (BOTH_AWAY, back(BOTH_AWAY, BEA, 65), 65)],
)
def test_a_forfeit_holds_only_against_the_absent_player_and_only_on_time(before, ended, when):
    assert fault(before, ended, when) is None
    assert fault(before, replace(ended, winner=BEA), when) == "the loser had time left"
    assert fault(before, ended, 59) == "the loser had time left"


def test_nobody_wins_a_forfeit_with_both_away():
    ended = BOTH_AWAY.finished(Finish.FORFEIT, winner=ANA)
    assert fault(BOTH_AWAY, ended, 65) == "a forfeit fell with nobody there"
    assert fault(BOTH_AWAY, ended, 80) == "the winner had been away too long as well"


@pytest.mark.parametrize(("before", "when"), [(BOTH_AWAY, 70), (BOTH_SILENT, 606)])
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
