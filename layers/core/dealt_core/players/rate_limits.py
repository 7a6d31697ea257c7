"""Rate limits. An HTTP API has no limits of its own for each caller."""

import ipaddress
from dataclasses import dataclass, replace

from pynamodb.attributes import NumberAttribute

from dealt_core import chance, clock
from dealt_core.platform import store
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import retry_on_conflict
from dealt_core.platform.store import Item, Key, ReadItems, Write
from dealt_core.players import addresses, profiles

MINUTE, HOUR, DAY = 60, 3600, 86400


class RateCounter(Item, discriminator="tally"):
    """Uses in a window that opens with the first of them and closes at `ttl`."""

    used = NumberAttribute(default=0)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int
    aligned: bool = False  # its windows follow the clock in UTC, and not its first use

    def for_player(self, player: str) -> "Quota":
        return self._in(profiles.partition(player))

    def for_ip(self, ip: str) -> "Quota":
        return self._in(network_of(ip))

    def for_network(self, ip: str) -> "Quota":
        """All that one customer may be given: a /48, or the /24 around an IPv4 address."""
        return self._in(_network(ip, v4=24, v6=48))

    def for_email(self, email: str) -> "Quota":
        return self._in(addresses.partition(email))

    def for_mailbox(self, email: str) -> "Quota":
        return self.for_email(addresses.mailbox(email))

    def asked_from(self, ip: str) -> "Limit":
        """The same limit, counted apart for each asker."""
        return replace(self, name=f"{self.name}#{network_of(ip)}")

    def _in(self, pk: str) -> "Quota":
        return Quota(self, Key(RateCounter, pk, f"TALLY#{self.name}"))


def network_of(ip: str) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    return _network(ip, v4=32, v6=64)


def _network(ip: str, *, v4: int, v6: int) -> str:
    address = ipaddress.ip_address(ip)
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    network = ipaddress.ip_network((address, v4 if address.version == 4 else v6), strict=False)
    return f"IP#{chance.digest(str(network).removesuffix('/32'))[:32]}"


@dataclass(frozen=True)
class Quota:
    """One caller's share of a limit. `weight` counts one use as several."""

    limit: Limit
    key: Key[RateCounter]

    def require_left(self, found: ReadItems, weight: int = 1) -> None:
        self._require_left(found.get(self.key), weight)

    def still_left(self) -> Write:
        """For a success that costs nothing, but must not slip through a burst of failures."""
        return store.check(self.key, store.vacant() | (RateCounter.used < self.limit.most))

    def spending(self, found: ReadItems, weight: int = 1) -> Write:
        """One use, as part of a transaction. `found` must have been asked for `key`."""
        return self._spending(found.get(self.key), weight)

    def spend(self, weight: int = 1) -> None:
        """One use, at once, whatever becomes of the request."""
        retry_on_conflict(
            lambda: store.write(self._spending(store.get(self.key), weight)), seconds=3
        )

    def _spending(self, counter: RateCounter | None, weight: int) -> Write:
        self._require_left(counter, weight)
        now = clock.epoch()
        if counter is None:
            opens = now - now % self.limit.seconds if self.limit.aligned else now
            first = self.key.new(used=weight, ttl=opens + self.limit.seconds)
            return store.put(first, store.vacant())
        # Adding, where putting would race: ten friends behind one address come at once.
        left = (RateCounter.ttl > now) & (RateCounter.used <= self.limit.most - weight)
        return store.update(self.key, RateCounter.used.add(weight), only_if=left)

    def _require_left(self, counter: RateCounter | None, weight: int) -> None:
        if counter and counter.used + weight > self.limit.most:
            raise Problem("rate_limited", retry_after=max(1, int(counter.ttl) - clock.epoch()))


# Limits for an address leave room for a wedding behind one router.
SIGN_UPS_BY_IP = Limit("sign-up", 600, HOUR)
SIGN_UPS_BY_NETWORK = Limit("sign-up-day", 5000, DAY)
WRONG_CODES = Limit("wrong-code", 10, 10 * MINUTE)
WRONG_CODES_BY_IP = Limit("wrong-code", 150, 10 * MINUTE)
MAILS = Limit("mail", 10, HOUR)
MAILS_BY_IP = Limit("mail", 300, HOUR)
# An inbox has a limit for each asker, and a larger one for all, so no one stranger uses it up.
MAILS_TO_INBOX = Limit("mail", 5, HOUR)
MAILS_TO_INBOX_DAILY = Limit("mail-day", 10, DAY)
MAILS_TO_MAILBOX_DAILY = Limit("mailbox-day", 30, DAY)
SIGN_IN_MAILS_DAILY = Limit("sign-in-day", 20, DAY)
WRONG_MAIL_CODES_BY_IP = Limit("wrong-mail-code", 100, HOUR)
BLOCKS = Limit("block", 60, HOUR)
BLOCKS_DAILY = Limit("block-day", 200, DAY)
REPORTS = Limit("report", 20, HOUR)
UPLOADS = Limit("upload", 1000, HOUR)
EXPORTS = Limit("export", 20, HOUR)
EXPORT_PAGES = Limit("export-page", 150, DAY)
REPORTS_DAILY = Limit("report-day", 50, DAY)
PROFILE_CHANGES = Limit("profile", 15, DAY)  # of name or age, each of which goes to every game
