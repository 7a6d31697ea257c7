"""What each player has asked of their account and been told, kept as they go."""

from dataclasses import dataclass, field
from math import inf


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
class Account:
    id: str
    address: str  # theirs alone, confirmed or not
    names: list[str]  # the present one last
    mailable_since: float = inf
    blocks: dict[str, Block] = field(default_factory=dict)
    decks: list[str] = field(default_factory=list)
    withdrew_adulthood: bool = False  # at any time
    minor: bool = False  # by their latest change
    leaving: bool = False

    @property
    def blocked(self) -> list[str]:
        return [other for other, block in self.blocks.items() if not block.lifted]


@dataclass
class Ledger:
    accounts: dict[str, Account] = field(default_factory=dict)
    phones: dict[str, list[Registration]] = field(default_factory=dict)

    def staying(self) -> list[Account]:
        return [account for account in self.accounts.values() if not account.leaving]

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
