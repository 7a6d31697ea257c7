"""Holds what a view offers equal to what the moves themselves then do."""

from functools import partial
from random import Random

from dealt_rules.dealt import (
    extensions,
    hosting,
    leaving,
    limits,
    own_dares,
    practice,
    rematches,
    seating,
    sequels,
    serving,
)
from dealt_rules.dealt.state import BOT, Invite, Term
from dealt_rules.illegal import IllegalMove
from tests.rules.dealt.positions import DECK, NEW_INVITE, SUAVE, lobby, view

UNUSED_INVITE = Invite("0000", "unused")
ON_A_CARD = {
    "accept": serving.accept,
    "counter": serving.counter,
    "shield": serving.shield,
    "refuse": partial(serving.refuse, rng=Random(0)),
    "veto": limits.veto,
    "fulfil": serving.fulfil,
    "nudge": serving.nudge,
}


def check_offers(table, me, now, blocks=()):
    """`blocks` are pairs of who blocked whom. Those made by others must make no difference."""
    blocked = {other for by, other in blocks if by == me}
    seen = view(table, me, now, blocked)

    def avoided_by(player):
        return blocked if player == me else {me} if player in blocked else set()

    def mine(move, **arguments):
        return partial(move, table, by=me, now=now, **arguments)

    def played(moves):
        allowed, why_not = set(), {}
        for name, move in moves.items():
            try:
                outcome = move()
            except IllegalMove as refusal:
                why_not[name] = refusal.reason
            else:
                if getattr(outcome, "table", None) != table:
                    allowed.add(name)
        return allowed, why_not

    for card in seen.cards:
        allowed, why_not = played(
            {name: mine(move, card_id=card.id) for name, move in ON_A_CARD.items()}
        )
        assert set(card.actions) == allowed
        assert card.why_not == (why_not if me in (card.sender, card.target) else {})
        undo = mine(serving.unfulfil, card_id=card.id, avoids=blocked)
        assert bool(card.undo_until) == bool(played({"undo": undo})[0])
    for card in seen.hand:
        serve = partial(mine, serving.serve, card_id=card.id, avoids=blocked)
        others = {other: serve(to=other) for other in table.everyone if other != me}
        allowed, why_not = played(others)
        unrevealed = {p for p, why in why_not.items() if why == "unavailable" and p not in blocked}
        assert set(card.targets) - unrevealed == allowed
        assert all(card.why_not.get(p) != "unavailable" for p in unrevealed)
        assert all(card.why_not[p] == why for p, why in why_not.items() if p not in unrevealed)
        moves = {name: mine(move, card_id=card.id) for name, move in ON_A_CARD.items()}
        assert set(card.actions) == played(moves)[0]
    for player in seen.players:
        moves = {"remove": mine(leaving.remove, player=player.id, invite=NEW_INVITE)}
        moves["host"] = mine(hosting.hand_over, player=player.id)
        allowed, why_not = played(moves)
        assert set(player.actions) == allowed
        assert player.why_not.items() <= why_not.items()
    dealing = {"deck": DECK, "rng": Random(0)}
    for knock in seen.knocks:
        moves = {
            "admit": mine(seating.admit, player=knock.id, avoids=avoided_by(knock.id), **dealing),
            "decline": mine(seating.decline, player=knock.id),
            "remove": mine(leaving.remove, player=knock.id, invite=NEW_INVITE),
        }
        assert (set(knock.actions), knock.why_not) == played(moves)

    avoids = {player: avoided_by(player) for player in table.everyone if player != BOT}
    another_term = Term.NIGHT if table.term is Term.MONTH else Term.MONTH
    moves = {
        "start": mine(hosting.start, **dealing),
        "arrange": partial(hosting.arrange, table, by=me, term=another_term),
        "rename": partial(hosting.arrange, table, by=me, name="Another name"),
        "new_invite": partial(hosting.replace_invite, table, by=me, invite=UNUSED_INVITE),
        "write_dare": partial(own_dares.write, table, by=me, intensity=SUAVE, adult=False),
        "extend_day": mine(extensions.extend, extension=extensions.Extension.DAY, avoids=blocked),
        "extend_week": mine(extensions.extend, extension=extensions.Extension.WEEK, avoids=blocked),
        "end": mine(practice.finish),
        "rematch": mine(
            rematches.rematch,
            table_id="r",
            invite=NEW_INVITE,
            avoids=avoids,
            memories={},
            **dealing,
        ),
        "sequel": partial(sequels.invite, table, lobby(**{me: SUAVE}), welcome=(), now=now),
        "leave": partial(leaving.leave, table, player=me, now=now),
    }
    offered = set(seen.actions) & moves.keys()
    assert (offered, {k: v for k, v in seen.why_not.items() if k in moves}) == played(moves)
