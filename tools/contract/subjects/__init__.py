"""The documents' prose and the tour that records their examples, in one module a subject."""

from tools.contract.subjects import decks, matches, passkeys, players, tables

ALL = players.SUBJECT | passkeys.SUBJECT | decks.SUBJECT | tables.SUBJECT | matches.SUBJECT
TOUR = (players.arrive, passkeys.tour, decks.tour, tables.tour, matches.tour, players.leave)
