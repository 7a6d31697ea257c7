"""The faults have stopped and the players have gone. The stack must finish its work alone."""

from collections import Counter

from dealt_infra.runner.context import Json
from dealt_infra.runner.stack import Stack
from tools.simulation.loop import DAY, Loop, Violation
from tools.simulation.oracle.ledger import Account
from tools.simulation.oracle.observer import NOWHERE, Oracle
from tools.simulation.oracle.tables import STANDS

ENDS = "every table ends"
TIDY = "nothing is left behind"

# Work whose timer was lost waits for TTL, which takes up to two days.
CATCHING_UP = 3 * DAY
ALL_EXPIRED = 400 * DAY

_LASTING = {"profile", "token", "email_owner", "device", "device_owner", "bookmark", "stack_key"}
_LASTING |= {"deck", "owned_deck", "deck_page", "withdrawn", "record", "race_record"}


class Aftermath:
    def __init__(self, stack: Stack, loop: Loop, oracle: Oracle) -> None:
        self._stack, self._loop, self._oracle = stack, loop, oracle

    def wait_for_the_stack(self) -> None:
        self._loop.sleep(CATCHING_UP)
        self._check_account_changes()
        histories = self._oracle.tables.histories
        last_end = max((history.games[-1].ends_at for history in histories.values()), default=0)
        self._loop.sleep_until(last_end + CATCHING_UP)
        for table, history in histories.items():
            if history.games[-1].status == "running":
                raise Violation(ENDS, f"{table} is still running: {history.games[-1]}")

    def check_account(self, account: Account, export: Json) -> None:
        staying = {a.id for a in self._oracle.ledger.accounts.values() if not a.leaving}
        told = (account.names[-1], sorted(staying & {*account.blocked}), sorted(account.decks))
        held = (
            export["player"]["name"],
            sorted(other["id"] for other in export["blocks"]),
            sorted(deck["id"] for deck in export["decks"]),
        )
        if held != told:
            raise Violation(STANDS, f"{account.id} was told {told}, and has {held}")
        self._oracle.tables.check_record(account.id, export["record"])

    def wait_for_everything_to_expire(self) -> None:
        self._loop.sleep(ALL_EXPIRED)
        items = self._stack.items()
        if left := [item for item in items if item["kind"]["S"] not in _LASTING]:
            raise Violation(TIDY, f"{len(left)} items outlive their use, such as {left[0]}")
        kinds = Counter(item["kind"]["S"] for item in items)
        if not kinds["deck"] == kinds["owned_deck"] == kinds["deck_page"]:
            raise Violation(TIDY, f"the decks' items don't match: {kinds}")
        for account in self._oracle.ledger.accounts.values():
            if account.leaving and any(account.id in str(item) for item in items):
                raise Violation(TIDY, f"an item still names {account.id}")

    def _check_account_changes(self) -> None:
        """Deletions, renames, ages and blocks have reached every game."""
        oracle, ledger = self._oracle, self._oracle.ledger
        profiles = {item["pk"]["S"] for item in self._stack.items() if item["sk"]["S"] == "PROFILE"}
        for account in ledger.accounts.values():
            if account.leaving:
                if f"PLAYER#{account.id}" in profiles:
                    raise Violation(NOWHERE, f"{account.id} was never erased")
                oracle.require_gone(account)
        names = {account.id: account.names[-1] for account in ledger.staying()}
        shown = [pair for h in oracle.tables.histories.values() for pair in h.names.items()]
        shown += oracle.matches.names_to_keep_current()
        for player, name in shown:
            if names.get(player, name) != name:
                raise Violation(STANDS, f"{player} is {names[player]}, and still {name} in a game")
        for table, history in oracle.tables.histories.items():
            game = history.games[-1]
            limits = game.knocks | {player: game.seats[player].limit for player in game.seated}
            if banned := [p for p in limits if p in ledger.accounts and ledger.accounts[p].banned]:
                raise Violation(STANDS, f"{banned[0]} is banned, and still at {table}")
            people = (ledger.accounts[p] for p in limits if p in ledger.accounts)
            for minor in (account.id for account in people if account.minor):
                if limits[minor] or (minor in game.seated and minor in game.adults):
                    raise Violation(STANDS, f"{minor} is no adult, and sits as one at {table}")
            for card in game.cards_that_are("waiting", "pending"):
                served = game.cards[card]
                if ledger.in_a_block(served.sender, served.target, since=self._loop.time):
                    raise Violation(STANDS, f"a block has left {served} open at {table}")
