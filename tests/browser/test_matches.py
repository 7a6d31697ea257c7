import json
import re

import pytest
from playwright.sync_api import expect

from dealt_rules.crapette.cards import RANKS
from tests.support.player import Player

# What a player can see. With `unless`, it first waits a little for that to change.
LOOK = """async (unless) => {
  const tops = (of) => [...document.querySelectorAll(of)]
    .map((heap) => heap.querySelector("[data-card]")?.dataset.card ?? null);
  const look = () => ({
    phase: document.querySelector(".board")?.dataset.phase ?? null,
    rows: tops(".mine .row"),
    piles: tops(".pile"),
    button: document.querySelector(".foot button:not([aria-disabled])")?.textContent ?? null,
    over: Boolean(document.querySelector(".stage [role=alert]")),
  });
  if (JSON.stringify(look()) === unless) await new Promise((changed) => {
    const observer = new MutationObserver(() => (observer.disconnect(), changed()));
    observer.observe(document.body, {subtree: true, childList: true, attributes: true});
    setTimeout(changed, 200);
  });
  return JSON.stringify(look());
}"""


WATCH_MOTION = """() => {
  const animate = Element.prototype.animate;
  window.moved = [];
  Element.prototype.animate = function (...how) {
    moved.push([this.dataset.card, this.closest(".pile") ? "pile" : "row"]);
    return animate.apply(this, how);
  };
}"""


def look(phone, unless=None):
    return json.loads(phone.page.evaluate(LOOK, json.dumps(unless, separators=(",", ":"))))


def plays(seen):
    """Each (row, pile) that fits."""
    return [
        (row, pile)
        for row, card in enumerate(seen["rows"])
        for pile, top in enumerate(seen["piles"])
        if seen["phase"] == "playing"
        and card
        and top
        and (RANKS.index(card[0]) - RANKS.index(top[0])) % 13 in (1, 12)
    ]


def play_until(done, first, second):
    """By keyboard. `second` plays only when `first` can't, which keeps the match short."""
    seen = None
    while not done(seen := look(first, seen)):
        for player, sight in ((first, seen), (second, None)):
            sight = sight or look(player)
            if sight["button"] or plays(sight):
                key = "Space" if sight["button"] else str(plays(sight)[0][0] + 1)
                player.page.keyboard.press(key)
                look(player, sight)
                break
    return seen


def agreed(seen, other):
    """Both screens show the same piles, so no play is on its way."""
    return seen["piles"] == look(other)["piles"][::-1]


def seated(phone, server, before=lambda _: None, **options):
    ana, bea = Player(server, "Ana", locale="en"), Player(server, "Bea", locale="en")
    match = ana.ok("POST", "/v1/matches")
    bea.ok("POST", "/v1/matches/join", {"link": match["invite"]["link"]})
    first, second = phone(ana, **options), phone(bea)
    before(first)
    return [each.open(f"/#/match/{match['id']}") for each in (first, second)]


def card_in(phone, place, card):
    return phone.page.locator(f"{place} [data-card='{card}']")


class Wire:
    """Stands between a page and its socket, to lose its plays."""

    def __init__(self):
        self.losing, self.lost, self.opened = False, [], []

    def tap(self, phone):
        phone.page.route_web_socket(re.compile("ticket"), self._relay)

    def _relay(self, near):
        far = near.connect_to_server()
        self.opened.append((near, far))
        near.on_message(lambda frame: self._pass(frame, far))

    def _pass(self, frame, far):
        if self.losing and json.loads(frame)["action"] == "play":
            self.lost.append(json.loads(frame))
        else:
            far.send(frame)


def test_a_newcomer_is_playing_a_bot_after_a_name_and_three_taps(phone):
    newcomer = phone().open("/")
    newcomer.sees("Play a bot")
    newcomer.inspect("home")
    newcomer.tap("Play a bot")
    newcomer.type("Your name", "Íñigo")
    newcomer.inspect("name")
    newcomer.tap("Let's play")
    newcomer.sees("Ready!")
    newcomer.inspect("board-ready")
    newcomer.tap("Ready!")
    expect(newcomer.page.locator(".pile [data-card]")).to_have_count(2)
    assert newcomer.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    newcomer.inspect("board")
    # The bot plays only because the page asks at each `wake_at`.
    both = [newcomer.page.locator(f".rows.{whose} .card") for whose in ("mine", "theirs")]
    play_until(lambda _: all(cards.count() < 15 for cards in both), newcomer, newcomer)
    newcomer.tap("Options", "Resign", "Resign")
    newcomer.sees("Íñigo resigned")
    newcomer.inspect("lost")


@pytest.mark.timeout(900)  # the deal decides how many rounds it takes
def test_two_friends_play_a_match_to_its_winner_and_start_the_rematch(phone, shared_server):
    ana = phone(Player(shared_server, "Ana", locale="en")).open("/")
    ana.page.add_init_script("delete Navigator.prototype.clipboard")  # as on plain http
    ana.page.reload()
    ana.tap("With a friend")
    ana.sees("Challenge somebody")
    ana.inspect("match-waiting")
    ana.tap("Share link")
    link = ana.dialog.get_by_role("textbox").input_value()
    ana.tap("Close")
    ana.page.reload()

    bea = phone(reduced_motion="no-preference").open(link)
    bea.sees("Ana challenges you")
    bea.type("Your name", "Bea")
    bea.tap("Take a seat")
    buttons = set()
    play_until(lambda seen: buttons.add(seen["button"]) or seen["over"], ana, bea)
    assert {"Ready!", "Take in hand", "¡Crapette!"} <= buttons

    for player in (ana, bea):
        player.sees("Out of cards in round")
    titles = [player.page.locator(".stage h2").inner_text() for player in (ana, bea)]
    assert titles in (["You win!", "Ana wins"], ["Bea wins", "You win!"])
    ana.inspect("result")
    ana.tap("Rematch")
    bea.tap("Join the rematch")
    for player in (ana, bea):
        player.tap("Ready!")
    expect(ana.page.locator(".pile [data-card]")).to_have_count(2)


def test_a_play_lost_with_its_socket_stands_once_the_match_resumes(phone, shared_server):
    wire = Wire()
    ana, bea = seated(phone, shared_server, wire.tap)
    seen = play_until(lambda seen: plays(seen) and agreed(seen, bea), ana, bea)
    row, pile = plays(seen)[0]
    card = seen["rows"][row]

    wire.losing = True
    card_in(ana, ".mine", card).drag_to(ana.page.locator(".pile").nth(pile))
    expect(ana.page.locator(".pile").nth(pile).locator(f"[data-card='{card}']")).to_be_visible()
    expect(card_in(bea, ".theirs", card)).to_be_visible()
    tickets = []
    ana.page.route("**/v1/tickets", lambda route: tickets.append(route))
    for end in wire.opened[0]:
        end.close()
    ana.sees("Connection lost")
    bea.sees("Paused: Ana has lost the connection")
    bea.inspect("paused")

    wire.losing = False
    ana.page.unroute("**/v1/tickets")  # which lets the waiting request through
    expect(card_in(bea, ".pile", card)).to_be_visible()
    assert wire.lost
    assert len(wire.opened) > 1


def test_a_tapped_card_shows_at_once_and_slides_back_if_it_was_too_late(phone, shared_server):
    wire = Wire()
    ana, bea = seated(
        phone, shared_server, wire.tap, has_touch=True, reduced_motion="no-preference"
    )

    def contested(seen):
        theirs = plays(seen) and agreed(seen, bea) and plays(look(bea))
        return theirs and plays(seen)[0][1] in [1 - pile for _, pile in theirs]

    seen = play_until(contested, ana, bea)
    row, pile = plays(seen)[0]
    card = seen["rows"][row]
    for player in (ana, bea):
        player.page.evaluate(WATCH_MOTION)
    wire.losing = True
    card_in(ana, ".mine", card).tap()
    expect(card_in(ana, ".pile", card)).to_be_visible()

    theirs = next(row for row, at in plays(look(bea)) if at == 1 - pile)
    bea.page.keyboard.press(f"{'' if pile else 'Shift+'}Digit{theirs + 1}")
    expect(card_in(ana, ".mine", card)).to_be_visible()
    assert [to for which, to in ana.page.evaluate("moved") if which == card] == ["pile", "row"]
    assert bea.page.evaluate("moved") == []  # who prefers reduced motion


def test_a_friend_joins_by_code_and_whoever_invited_is_fetched_back(phone, shared_server):
    ana, bea = (phone(Player(shared_server, name, locale="en")) for name in ("Ana", "Bea"))
    bea.open("/")
    with ana.page.expect_websocket() as socket:
        ana.open("/")
    with socket.value.expect_event("framereceived"):
        ana.tap("With a friend")
    code = ana.page.locator(".code").inner_text()
    ana.page.get_by_role("link", name="Back").click()
    ana.sees("Waiting for a rival")

    bea.tap("I have a code")
    bea.type("Code", code)
    bea.pick("Crapette")
    bea.inspect("code")
    bea.tap("Take a seat")
    ana.page.get_by_role("link", name="Bea is waiting to play").click()
    for player in (ana, bea):
        player.tap("Ready!")
    expect(bea.page.locator(".pile [data-card]")).to_have_count(2)
    ana.page.get_by_role("link", name="Back").click()
    bea.sees("Paused: Ana")


def test_two_strangers_are_paired_and_a_second_screen_takes_the_seat(phone, shared_server):
    player = Player(shared_server, "Ana", locale="en")
    ana = phone(player).open("/")
    ana.tap("With anyone")
    ana.sees("Finding a rival")
    ana.inspect("searching")
    bea = phone(Player(shared_server, "Bea", locale="en")).open("/")
    bea.tap("With anyone", "Ready!")
    bea.sees("Waiting for Ana")
    ana.sees("Ready!")

    tablet = phone(player).open(ana.page.url)
    tablet.tap("Ready!")
    expect(tablet.page.locator(".pile [data-card]")).to_have_count(2)
    ana.tap("Ready!", "Play here")
    expect(ana.page.locator(".pile [data-card]")).to_have_count(2)
