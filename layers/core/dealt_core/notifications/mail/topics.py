"""The mail that a player can stop."""

from enum import StrEnum


class Topic(StrEnum):
    """Each is named as its switch on the profile is."""

    SUMMARIES = "summaries"
    CARD_MAIL = "card_mail"
