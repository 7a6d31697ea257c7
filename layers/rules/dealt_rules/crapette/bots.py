"""The bots. What one is about to do is a deadline like any other, so it needs no process."""

from dataclasses import dataclass, replace
from random import Random

from dealt_rules.crapette import moves, rounds
from dealt_rules.crapette.cards import Card, Move, fits
from dealt_rules.crapette.state import Intent, Match, Millis, Phase, Seat

SEAT = 1
QUICKEST = 250
SLOWEST = 9000  # well inside C9's 15 seconds, so a bot never holds a play back


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    spots: Millis  # the median time to notice a play and make it
    follows: Millis  # the same, for a play on the card that it has just put down
    lapses: float  # how often it takes twice as long
    plans: bool  # whether it prefers long runs that leave the other player nothing


SKILLS = {
    1: Skill("Tortuga", spots=3400, follows=2600, lapses=0.2, plans=False),
    2: Skill("Liebre", spots=1700, follows=1100, lapses=0.1, plans=False),
    3: Skill("Halcón", spots=850, follows=480, lapses=0.04, plans=True),
}


@dataclass(frozen=True, slots=True)
class Sight:
    """All that a bot decides from: the cards that a person in its seat would see."""

    mine: tuple[Card, ...]
    theirs: tuple[Card, ...]
    tops: tuple[Card, ...]
    last_played: Card | None


def seat(level: int) -> Seat:
    return Seat(f"bot-{level}", SKILLS[level].name, level=level, ready=True)


def sight(match: Match, at: int) -> Sight:
    mine, theirs = match.seats[at].layout, match.seats[1 - at].layout
    last_played = mine.played[-1] if mine.played else None
    return Sight(mine.face_up, () if theirs.in_hand else theirs.face_up, match.tops, last_played)


def plan(match: Match, now: Millis, rng: Random) -> Match:
    """Give the match's bot something to do, unless what it meant to do still makes sense."""
    level = match.seats[-1].level
    if not level or match.phase is Phase.PAUSED:
        return match
    return replace(match, intent=intend(match, SEAT, SKILLS[level], match.intent, now, rng))


def intend(
    match: Match, at: int, skill: Skill, meant: Intent | None, now: Millis, rng: Random
) -> Intent | None:
    if meant and meant.phase is match.phase and (not meant.move or meant.move.on in match.tops):
        return meant
    if match.phase is Phase.PLAYING:
        seen = sight(match, at)
        if move := _choose(seen, skill, rng):
            usual = skill.follows if move.on == seen.last_played else skill.spots
            return Intent(now + _pace(usual, skill, rng), match.phase, move)
    unready = match.phase is Phase.FLIPPING and not match.seats[at].ready
    out = match.phase is Phase.CLAIMING and rounds.claimant(match) == at
    return Intent(now + rng.randint(700, 1500), match.phase) if unready or out else None


def act(match: Match, at: int, intent: Intent, rng: Random) -> Match:
    if intent.move:
        return moves.play(match, at, intent.move, intent.at)
    move = moves.ready if intent.phase is Phase.FLIPPING else moves.claim
    return move(match, at, intent.at, rng)


def _pace(usual: Millis, skill: Skill, rng: Random) -> Millis:
    """People's reaction times have a long tail on the slow side."""
    taken = usual * rng.lognormvariate(0, 0.35) * (2 if rng.random() < skill.lapses else 1)
    return min(max(int(taken), QUICKEST), SLOWEST)


def _choose(seen: Sight, skill: Skill, rng: Random) -> Move | None:
    plays = [Move(card, top) for card in seen.mine for top in seen.tops if fits(card, on=top)]
    if not plays:
        return None
    rng.shuffle(plays)
    return max(plays, key=lambda move: _worth(move, seen)) if skill.plans else plays[0]


def _worth(move: Move, seen: Sight) -> int:
    spoils = any(fits(card, on=move.on) for card in seen.theirs)
    feeds = any(fits(card, on=move.card) for card in seen.theirs)
    return 2 * _run(move.card, frozenset(seen.mine)) + spoils - feeds


def _run(card: Card, face_up: frozenset[Card]) -> int:
    rest = face_up - {card}
    return 1 + max((_run(after, rest) for after in rest if fits(after, on=card)), default=0)
