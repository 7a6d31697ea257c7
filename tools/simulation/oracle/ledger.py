"""What each player has asked of their account and been told, kept as they go."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

IN_FLIGHT = 300  # seconds: longer than any function runs on what it has read


@dataclass
class Block:
    acknowledged: float = inf
    lifted: bool = False  # from the moment that they ask


@dataclass
class Registration:
    """Of a phone, for pushes."""

    player: str
    began: float
    acknowledged: float = inf
    disturbed: bool = False  # somebody has since begun something that could end it


@dataclass
class Statement:
    """Of whom a deck is for."""

    audience: str | None
    acknowledged: float = inf


class Withdrawal(NamedTuple):
    at: float
    deck: str
    dare: int | None  # None for the whole deck


@dataclass
class Account:
    id: str
    address: str  # theirs alone, confirmed or not
    names: list[str]  # the present one last
    mailable_since: float = inf  # from when the address is confirmed
    stopped: dict[str, float] = field(default_factory=dict)  # when each kind of mail was
    blocks: dict[str, Block] = field(default_factory=dict)
    decks: list[str] = field(default_factory=list)
    deleted_decks: list[str] = field(default_factory=list)
    began_as_minor: bool = False
    stated_adulthood: bool = False  # at any time
    withdrew_adulthood: bool = False  # at any time
    minor: bool = False  # by their latest change
    leaving: bool = False
    banned: bool = False
    # As the store has them, which can be sooner than anybody is told.
    stored_avoids: frozenset[str] = frozenset()
    stored_standing: str = "active"

    @property
    def gone(self) -> bool:
        return self.leaving or self.banned

    @property
    def ever_had(self) -> list[str]:
        return self.decks + self.deleted_decks

    @property
    def blocked(self) -> list[str]:
        return [other for other, block in self.blocks.items() if not block.lifted]


@dataclass
class Ledger:
    accounts: dict[str, Account] = field(default_factory=dict)
    phones: dict[str, list[Registration]] = field(default_factory=dict)
    withdrawals: list[Withdrawal] = field(default_factory=list)
    closed: set[str] = field(default_factory=set)  # tables
    struck: dict[str, set[int]] = field(default_factory=dict)  # own dares, by table
    audiences: dict[str, list[Statement]] = field(default_factory=dict)  # by deck, in order

    def owner_of(self, deck: str) -> str | None:
        return next((a.id for a in self.accounts.values() if deck in a.ever_had), None)

    def audiences_since(self, deck: str, since: float) -> set[str | None]:
        """All that may have stood at some moment from then on."""
        said = self.audiences[deck]
        replaced = [later.acknowledged for later in said[1:]]
        return {s.audience for s, at in zip(said, (*replaced, inf), strict=True) if at >= since}

    def withdrawn(self, deck: str, *, since: float) -> list[frozenset[int | None]]:
        """What a function that began about then may have read as withdrawn: the least first."""
        all_told = [withdrawal for withdrawal in self.withdrawals if withdrawal.deck == deck]
        sure = sum(withdrawal.at < since - IN_FLIGHT for withdrawal in all_told)
        return [frozenset(w.dare for w in all_told[:n]) for n in range(sure, len(all_told) + 1)]

    def staying(self) -> list[Account]:
        return [account for account in self.accounts.values() if not account.gone]

    def in_a_block(self, one: str, other: str, *, since: float) -> bool:
        """Whether a block that was acknowledged by `since` still stands."""
        pair = [self.accounts[p] for p in (one, other) if p in self.accounts]
        blocks = (a.blocks.get(b.id) for a in pair for b in pair)
        stands = any(block and block.acknowledged < since and not block.lifted for block in blocks)
        return stands and not any(account.leaving for account in pair)

    def disturb(self, *, phone: str = "", player: str = "") -> None:
        for token, registrations in self.phones.items():
            for registration in registrations:
                if phone == token or player == registration.player:
                    registration.disturbed = True
