"""Whole matches against a bot. `python -m tests.rules.crapette.duels` prints the win rates."""

from random import Random

from dealt_rules.crapette import bots, seating, timing
from dealt_rules.crapette.bots import SKILLS, Skill
from dealt_rules.crapette.state import Phase, Seat

# Our guesses at how people play. Nobody was timed for them.
BEGINNER = Skill("beginner", spots=2500, follows=2000, lapses=0.15, plans=False)
EXPERT = Skill("expert", spots=800, follows=450, lapses=0.05, plans=True)


def duel(challenger, level, seed):
    """The finished match. The challenger has seat 0; the bot moves only inside `settle`."""
    rng, now, meant = Random(seed), 1, None
    match = seating.face_bot("m", Seat("ana", "Ana"), level, now, rng)
    while match.phase is not Phase.FINISHED:
        meant = bots.intend(match, 0, challenger, meant, now, rng)
        now = timing.next_deadline(match)
        if meant and meant.at < now:
            now, match, meant = meant.at, bots.act(match, 0, meant, rng), None
        match = timing.settle(match, now, rng)
    return match


def bot_wins(challenger, level, matches):
    return sum(duel(challenger, level, seed).winner == bots.SEAT for seed in range(matches))


if __name__ == "__main__":
    for level, challenger in [(2, SKILLS[1]), (3, SKILLS[2]), (1, BEGINNER), (3, EXPERT)]:
        print(f"level {level} beats {challenger.name}: {bot_wins(challenger, level, 400)} of 400")
