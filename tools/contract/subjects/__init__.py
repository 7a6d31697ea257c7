"""The documents' prose and the tour that records their examples, in one module a subject."""

from tools.contract.subjects import decks, matches, moderation, passkeys, players, tables

ALL = players.SUBJECT | passkeys.SUBJECT | decks.SUBJECT | tables.SUBJECT | matches.SUBJECT
ALL |= moderation.SUBJECT
TOUR = (
    players.arrive,
    passkeys.tour,
    decks.tour,
    tables.tour,
    matches.tour,
    moderation.tour,
    players.leave,
)
