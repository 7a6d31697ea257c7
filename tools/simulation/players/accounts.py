"""What people do with their accounts. The ledger hears of each step as it begins and ends."""

from functools import partial
from math import inf
from typing import Any

from dealt_infra.runner.services.http_gateway import Reply
from tools.simulation.loop import Violation
from tools.simulation.oracle import browsers
from tools.simulation.oracle.game import LEVELS
from tools.simulation.oracle.ledger import Block, Registration, Statement
from tools.simulation.oracle.views import own_dare
from tools.simulation.players.person import Person

DECK_SIZE = 24


class Housekeeping:
    def __init__(self, person: Person) -> None:
        self._me, self._population, self._account = person, person.population, person.account
        self._ledger = person.population.oracle.ledger

    def settle_in(self) -> None:
        if self._population.chance(0.7):
            self.add_email()
        if self._population.chance(0.6):
            self._add_phone()

    def step(self) -> None:
        steps = {
            self._rename: 4,
            self._block: 2,
            self._unblock: 5 * len(self._account.blocked),
            self.add_email: 2 if self._account.mailable_since == inf else 0.3,
            self._stop_mail: 0.5,
            self._change_phone: 1.5,
            self._add_phone: 2,
            self._uninstall: 0.4,
            self._make_deck: 1,
            self._replace_deck: 1.5 * bool(self._account.decks),
            self._say_audience: 1.5 * bool(self._account.decks),
            self._delete_deck: 0.8 * bool(self._account.decks),
            self._change_age: 0.7,
            self._report: 0.7,
            self._read_notices: 1,
            self._export: 0.4,
            self._delete_account: 1,
        }
        self._population.weighted(steps)()

    def _ask(self, request: str, body: Any = None, *, makes: str = "", or_else: str = "") -> Reply:
        """It must succeed, or be refused with one of the codes in `or_else`."""
        app, (method, path) = self._me.app, request.split()
        verb = "sign in" if path in ("/v1/sign-in/confirm", "/v1/sign-in/link") else request
        reply = app.ask(app.action(verb, makes=makes), method, path, body)
        if reply.status >= 300 and reply.json["code"] not in or_else.split():
            raise Violation("a refusal is true", f"{app.player}'s {request} got {reply.text}")
        return reply

    def _somebody(self) -> str:
        others = [account.id for account in self._ledger.staying() if account is not self._account]
        return self._population.rng.choice(others or ["nobody"])

    def _rename(self) -> None:
        self._account.names.append(self._me.new_name())
        self._ask("PATCH /v1/me", {"name": self._account.names[-1]})

    def _change_age(self) -> None:
        self._me.adult = not self._me.adult
        self._account.minor = not self._me.adult
        self._account.stated_adulthood |= self._me.adult
        self._account.withdrew_adulthood |= self._account.minor
        self._ask("PATCH /v1/me", {"adult": self._me.adult})

    def _block(self) -> None:
        other = self._somebody()
        block = self._account.blocks[other] = Block()
        if self._ask(f"PUT /v1/me/blocks/{other}", or_else="not_found").status == 204:
            block.acknowledged = self._population.loop.time

    def _unblock(self) -> None:
        other = self._population.rng.choice(self._account.blocked)
        self._account.blocks[other].lifted = True
        self._ask(f"DELETE /v1/me/blocks/{other}")

    def _report(self) -> None:
        other = self._somebody()
        named = self._ledger.accounts.get(other, self._account).names[-1]
        reason = {"reason": f"{named} was rude to {self._account.names[-1]}"}
        self._ask(f"POST /v1/players/{other}/report", reason, makes="report", or_else="not_found")

    def _mailed_code(self, request: str) -> str | None:
        mailbox, address = self._population.oracle.deliveries.codes, self._account.address
        mailbox.pop(address, None)
        self._ask(request, {"email": address}, or_else="rate_limited")
        self._population.think()
        return mailbox.get(address)

    def add_email(self) -> None:
        if code := self._mailed_code("POST /v1/me/email"):
            reply = self._ask("POST /v1/me/email/confirm", {"code": code}, or_else="invalid")
            if reply.status == 200:
                now = self._population.loop.time
                self._account.mailable_since = min(self._account.mailable_since, now)

    def _stop_mail(self) -> None:
        if self._population.chance(0.4):
            self._account.mailable_since = inf
            self._ask("DELETE /v1/me/email")
        else:
            switch = self._population.rng.choice(("summaries", "card_mail"))
            self._ask("PATCH /v1/me", {switch: False})
            self._account.stopped.setdefault(switch, self._population.loop.time)

    def _change_phone(self) -> None:
        """Sign in with a mailed code or a link's, and sign the old token out."""
        if self._population.chance(0.4):
            made = self._ask("POST /v1/me/link", or_else="rate_limited too_many")
            code, route = made.json["code"] if made.status == 201 else None, "POST /v1/sign-in/link"
        else:
            code, route = self._mailed_code("POST /v1/sign-in"), "POST /v1/sign-in/confirm"
        if code:
            proof = {"email": self._account.address, "code": code}
            reply = self._ask(route, proof, or_else="invalid")
            if reply.status == 200:
                self._ledger.disturb(player=self._me.id)
                self._ask("POST /v1/sign-out")
                self._me.use_token(reply.json["token"])
                self._population.diary.counts["sign-ins"] += 1
                self._add_phone()

    def _add_phone(self) -> None:
        """Their own again, a new one, or one that was somebody else's."""
        population, phones = self._population, self._ledger.phones
        mine = [phone for phone, owners in phones.items() if owners[-1].player == self._me.id]
        idle = [phone for phone, owners in phones.items() if owners[-1].acknowledged < inf]
        known = idle if population.chance(0.2) else mine
        phone = population.rng.choice(known) if known else population.word("")
        if phone in population.oracle.deliveries.unsubscribed:
            phone = population.word("")  # a browser that subscribes again gets a new endpoint
        self._ledger.disturb(phone=phone)
        registration = Registration(self._me.id, population.loop.time)
        phones.setdefault(phone, []).append(registration)
        platform = ("apns", "fcm", "web")[int(phone, 16) % 3]
        body = {"platform": platform, "token": phone}
        self._ask(
            "POST /v1/me/devices", browsers.subscription(phone) if platform == "web" else body
        )
        registration.acknowledged = population.loop.time

    def _uninstall(self) -> None:
        for phone, owners in self._ledger.phones.items():
            if owners[-1].player == self._me.id:
                self._ledger.disturb(phone=phone)
                stack, gone = (
                    self._population.stack,
                    self._population.oracle.deliveries.unsubscribed,
                )
                stack.sns.disable(phone)
                if int(phone, 16) % 3 == 2:
                    gone.add(phone)
                    stack.web_push.answer = partial(_push_service, gone)

    def _make_deck(self) -> None:
        audience = self._population.rng.choice(("everyone", "everyone", "adults", None))
        body = _deck(1) | ({"audience": audience} if audience else {})
        deck = self._ask("POST /v1/decks", body, makes="deck").json["id"]
        self._ledger.audiences[deck] = [Statement(audience)]
        self._account.decks.append(deck)
        self._me.deck_versions[deck] = 1

    def _replace_deck(self) -> None:
        deck = self._population.rng.choice(self._account.decks)
        self._me.deck_versions[deck] += 1
        self._ask(f"PUT /v1/decks/{deck}", _deck(self._me.deck_versions[deck]))

    def _say_audience(self) -> None:
        deck = self._population.rng.choice(self._account.decks)
        said = Statement(self._population.rng.choice(("everyone", "adults")))
        self._ledger.audiences[deck].append(said)
        self._ask(f"PATCH /v1/decks/{deck}", {"audience": said.audience})
        said.acknowledged = self._population.loop.time

    def _delete_deck(self) -> None:
        self._account.deleted_decks.append(deck := self._account.decks.pop(0))
        self._ask(f"DELETE /v1/decks/{deck}")

    def _read_notices(self) -> None:
        for newest in self._me.app.get("/v1/me/notices").json["items"][:1]:
            self._ask("POST /v1/me/notices/read", {"up_to": newest["id"]})

    def _export(self) -> None:
        self._me.app.get("/v1/me/export", "export")

    def _delete_account(self) -> None:
        self._account.leaving = True
        self._ledger.disturb(player=self._me.id)
        self._ask("DELETE /v1/me", or_else="unauthorized")  # as a retry is
        self._population.diary.counts["accounts deleted"] += 1


def _push_service(unsubscribed: set[str], url: str) -> int:
    return 410 if url.removeprefix(browsers.SERVICE) in unsubscribed else 201


def _deck(version: int) -> dict[str, Any]:
    levels = (LEVELS[0], LEVELS[0], *LEVELS)
    cards = [
        {"text": own_dare(version, number), "intensity": levels[number % len(levels)]}
        for number in range(1, DECK_SIZE + 1)
    ]
    return {"name": "Ours", "cards": cards}
