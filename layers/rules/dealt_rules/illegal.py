"""Every way in which the rules say no. Clients depend on these codes, never on their wording."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_FOUND = "not_found"
    INVALID = "invalid"
    NOT_YOUR_CARD = "not_your_card"

    # Dealt
    NOT_HOST = "not_host"
    REMOVED = "removed"
    TOO_MANY_KNOCKS = "too_many_knocks"
    ADULTS_ONLY = "adults_only"
    ALREADY_STARTED = "already_started"
    TOO_FEW_PLAYERS = "too_few_players"
    TABLE_NOT_STARTED = "table_not_started"
    TABLE_FULL = "table_full"
    TABLE_ENDED = "table_ended"
    TABLE_NOT_ENDED = "table_not_ended"
    DECK_TOO_SMALL = "deck_too_small"
    DECK_FOR_ADULTS = "deck_for_adults"
    CARD_NOT_IN_HAND = "card_not_in_hand"
    AWAITING_ANSWER = "awaiting_answer"
    ALREADY_ANSWERED = "already_answered"
    NO_COUNTER = "no_counter"
    NO_SHIELD = "no_shield"
    NOT_PENDING = "not_pending"
    ABOVE_YOUR_LIMIT = "above_your_limit"
    ABOVE_THEIR_LIMIT = "above_their_limit"
    UNAVAILABLE = "unavailable"
    TOO_LATE_TO_EXTEND = "too_late_to_extend"
    TOO_LATE_FOR_REMATCH = "too_late_for_rematch"
    ALREADY_NUDGED = "already_nudged"
    CANNOT_UNDO = "cannot_undo"
    OWN_DARES_OFF = "own_dares_off"
    TOO_MANY = "too_many"
    NOT_PRACTICE = "not_practice"

    # Quick Crapette
    NOT_ADJACENT = "not_adjacent"
    TOO_LATE = "too_late"
    NOT_PLAYING = "not_playing"
    CANNOT_CLAIM = "cannot_claim"
    CANNOT_TAKE = "cannot_take"
    MATCH_FULL = "match_full"
    MATCH_NOT_FINISHED = "match_not_finished"
    TOO_MANY_WATCHERS = "too_many_watchers"
    ONLY_WATCHING = "only_watching"


class IllegalMove(Exception):
    """A well-formed move that the rules turn down. `facts` fill the blanks in its explanation."""

    def __init__(self, reason: Reason, **facts: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
