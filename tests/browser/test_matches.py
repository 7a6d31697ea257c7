import json
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.support.board import (
    against_a_bot,
    agreed,
    begin,
    card_in,
    go_home,
    look,
    look_away,
    play_until,
    plays,
    seated,
    wait_for_phase,
)
from tests.support.player import Player

WATCH_MOTION = """() => {
  const animate = Element.prototype.animate;
  window.moved = [];
  Element.prototype.animate = function (...how) {
    moved.push([this.dataset.card, this.closest(".pile") ? "pile" : "row"]);
    return animate.apply(this, how);
  };
}"""


WATCH_EFFECTS = """() => {
  window.effects = new Set();
  navigator.vibrate = () => effects.add("vibration");
  OscillatorNode.prototype.start = () => effects.add("sound");
  OscillatorNode.prototype.stop = () => {};
}"""

TOAST_OVER_THE_BUTTON = """() => {
  const {left, top, width, height} = document.querySelector(".foot button").getBoundingClientRect();
  const toast = Object.assign(document.createElement("a"), {href: "/#/rules", textContent: "News"});
  for (const [at, px] of Object.entries({left, top, width, height})) toast.style[at] = `${px}px`;
  toast.style.position = "fixed";
  document.querySelector("#toasts").append(toast);
}"""

# In the page, so that a slow machine cannot stretch the time between the two.
TAPS = """async ([target, again]) => {
  const {x, y, width, height} = target.getBoundingClientRect();
  const first = performance.now();
  const tap = (after) => {
    const under = document.elementFromPoint(x + width / 2, y + height / 2);
    for (const type of ["pointerdown", "pointerup", "click"]) {
      const event = new PointerEvent(type, {bubbles: true, cancelable: true, detail: 1});
      under.dispatchEvent(Object.defineProperty(event, "timeStamp", {value: first + after}));
    }
  };
  tap(0);
  if (again) await new Promise((done) => setTimeout(() => done(tap(again)), again));
}"""

OVERFLOWING = """() => [...document.querySelectorAll(".who, .who p, .status")]
  .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2)
  .map((box) => box.className)"""


NOT_YET_ASKED = """{
  Object.defineProperty(Notification, "permission", {value: "default"});
  Notification.requestPermission = async () => ((window.asked = true), "default");
}"""
KEEP_THE_SOCKET = """{
  const {send} = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    window.socket = this;
    send.call(this, frame);
  };
}"""
KEEP_TOASTS = """() => {
  window.toasts = [];
  new MutationObserver(([{target}]) => toasts.push(target.textContent))
    .observe(document.querySelector("#toasts"), {childList: true});
}"""
TOASTS_WAIT_FOR_A_TAP = """() => {
  new MutationObserver(([{target}]) => target.querySelectorAll("a").forEach((line) => {
    line.remove = () => {};
    line.onclick = () => void setTimeout(() => line.parentNode?.removeChild(line));
  })).observe(document.querySelector("#toasts"), {childList: true});
}"""
SYNC = """() => new Promise((answered) => {
  socket.addEventListener("message", answered, {once: true});
  socket.send(JSON.stringify({action: "sync", match: location.hash.split("/")[2]}));
}).then(() => {})"""


def pass_seconds(seconds, server, player):
    """In leaps that are too short to be a silence, with a frame of the player's after each."""
    for _ in range(seconds):
        server.advance(1)
        player.page.evaluate(SYNC)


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
    newcomer.sees("Ready!", "Get rid of all your cards", "King and ace are neighbours")
    newcomer.inspect("board-ready")
    newcomer.tap("Ready!")
    expect(newcomer.page.locator(".pile [data-card]")).to_have_count(2)
    assert newcomer.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(newcomer.page.locator(".lesson")).to_be_visible()
    newcomer.inspect("board")
    # The bot plays only because the page asks at each `wake_at`.
    both = [newcomer.page.locator(f".rows.{whose} .card") for whose in ("mine", "theirs")]
    play_until(lambda _: all(cards.count() < 15 for cards in both), newcomer, newcomer)
    newcomer.tap("Options", "Resign", "Resign")
    newcomer.sees("You resigned")
    expect(newcomer.page.locator(".score")).to_have_text("0 You1 Tortuga")
    newcomer.inspect("lost")
    go_home(newcomer)
    newcomer.sees("Crapette against Tortuga", "You resigned")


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
    winner = ana if titles[0] == "You win!" else bea
    winner.sees("Your best time!")
    expect(winner.page.locator(".score b")).to_have_text(["1", "0"])
    time = winner.page.locator(".time").inner_text().split()[0]
    winner.inspect("result")
    ana.tap("Rematch")
    bea.tap("Join the rematch")
    begin(ana, bea)

    go_home(winner)
    winner.page.get_by_role("link", name="My results and best times").click()
    expect(winner.page.get_by_role("row", name="People").get_by_role("cell")).to_have_text(
        ["1", "0", time]
    )
    winner.sees(f"Won · {time}")
    winner.inspect("past-matches")


def test_a_play_lost_with_its_socket_stands_once_the_match_resumes(phone, shared_server):
    shared_server.hold_clock()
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
    bea.sees("Paused: Ana is away")
    bea.inspect("paused")

    wire.losing = False
    shared_server.release_clock()
    ana.page.unroute("**/v1/tickets")  # which lets the waiting request through
    expect(card_in(bea, ".pile", card)).to_be_visible()
    assert wire.lost
    assert len(wire.opened) > 1


def test_a_tapped_card_shows_at_once_and_slides_back_if_it_was_too_late(phone, shared_server):
    shared_server.hold_clock()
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
    shared_server.hold_clock()
    ana, bea = (phone(Player(shared_server, name, locale="en")) for name in ("Ana", "Bea"))
    ana.page.add_init_script(NOT_YET_ASKED)
    bea.page.add_init_script(KEEP_THE_SOCKET)
    bea.open("/")
    with ana.page.expect_websocket() as socket:
        ana.open("/")
    with socket.value.expect_event("framereceived"):
        ana.tap("With a friend")
    code = ana.page.locator(".code").inner_text()
    ana.tap("Tell me when they arrive")
    assert ana.page.evaluate("window.asked")
    go_home(ana)
    ana.sees("Your invite is waiting")
    with ana.page.expect_websocket() as socket:
        shared_server.cut_sockets()

    bea.tap("I have a code")
    bea.type("Code or link", code)
    bea.inspect("code")
    ana.page.evaluate(TOASTS_WAIT_FOR_A_TAP)
    bea.tap("Continue")
    expect(ana.page.locator("#toasts a")).to_contain_text("Bea")
    ana.page.locator("#toasts").evaluate("toasts => toasts.replaceChildren()")
    bea.sees("Ana isn't here now")
    ana.page.get_by_role("link", name=re.compile("against Bea.*Play now")).click()
    for player in (ana, bea):
        player.tap("Ready!")
    expect(bea.page.locator(".pile [data-card]")).to_have_count(2)
    go_home(ana)
    bea.sees("Paused: Ana")
    ana.sees("Go back now, or lose")
    ana.inspect("home-with-a-match")
    pass_seconds(60, shared_server, bea)
    bea.sees("You win!", "Ana didn't come back in time")
    ana.sees("You didn't come back in time")


def test_two_strangers_are_paired_and_a_second_screen_takes_the_seat(phone, shared_server):
    shared_server.hold_clock()
    player = Player(shared_server, "Ana", locale="en")
    ana = phone(player).open("/")
    first_look, slow_down = re.compile(r"/v1/matches/\w+$"), {"code": "rate_limited"}
    ana.page.route(first_look, lambda route: route.fulfill(status=429, json=slow_down))
    ana.tap("With anyone")
    ana.sees("We'll keep trying")
    screen = ana.page.locator("main").element_handle()
    ana.page.unroute(first_look)
    ana.sees("Finding a rival")
    assert screen.evaluate("main => main.isConnected")  # opening it afresh would end the search
    ana.was_refused(429)
    ana.inspect("searching")
    bea = phone(Player(shared_server, "Bea", locale="en")).open("/")
    bea.tap("With anyone", "Ready!")
    bea.sees("Waiting for Ana")
    ana.sees("Ready!")

    tablet = phone(player).open(ana.page.url)
    tablet.tap("Ready!")
    expect(tablet.page.locator(".pile [data-card]")).to_have_count(2)
    ana.sees("Now on another screen")  # with no frame of her own to be refused
    ana.tap("Play here")
    expect(ana.page.locator(".pile [data-card]")).to_have_count(2)
    tablet.sees("Now on another screen")
    ana.page.close()
    expect(tablet.page.locator(".pile [data-card]")).to_have_count(2)


def test_a_stranger_who_never_gets_ready_costs_nothing_and_a_bot_is_offered(phone, shared_server):
    shared_server.hold_clock()
    player, ghost = Player(shared_server, "Ana", locale="en"), Player(shared_server, "Bea")
    ghost.ok("POST", "/v1/matches", {"opponent": "anyone"})
    ana = phone(player)
    ana.page.add_init_script(KEEP_THE_SOCKET)
    ana.open("/").tap("With anyone", "Ready!")
    ana.sees("Waiting for Bea")
    ana.page.evaluate(KEEP_TOASTS)
    pass_seconds(20, shared_server, ana)
    ana.sees("The match starts here")
    assert "Bea didn't show up. Searching again." in ana.page.evaluate("toasts")

    searching = ana.page.url
    ana.page.reload()
    ana.sees("Finding a rival")
    ana.page.wait_for_function("() => window.socket")
    assert ana.page.url == searching

    look_away(ana)
    shared_server.advance(21)
    assert player.ok("GET", "/v1/matches?state=open")["items"] == []
    expect(ana.page.locator(".result")).to_contain_text("The search stopped")
    look_away(ana, False)
    ana.sees("Finding a rival")
    expect(ana.button("Play a bot")).to_have_count(0)
    pass_seconds(20, shared_server, ana)
    ana.sees("Nobody yet")
    ana.tap("Play a bot")
    ana.sees("Tortuga")
    assert [m["opponent"] for m in player.ok("GET", "/v1/matches?state=open")["items"]] == ["bot"]
    assert player.ok("GET", "/v1/me/races")["lost"] == 0


def test_a_rematch_can_be_declined_or_withdrawn_and_a_friend_can_ask_again(phone, shared_server):
    names = (
        "María de las Mercedes Fernández-Villaverde"[:40],
        "عبد الرحمن بن محمد بن عبد الله الهاشمي",
    )
    ana, bea = seated(phone, shared_server, names=names)
    ana.page.set_viewport_size({"width": 320, "height": 568})
    begin(ana, bea)
    assert ana.page.evaluate(OVERFLOWING) == []
    ana.tap("Options", "Resign", "Resign", "Rematch")
    ana.sees("You asked for a rematch")
    bea.sees("wants a rematch")
    bea.inspect("rematch-wanted")
    ana.tap("Call it off")
    ana.sees("With a friend")
    bea.sees("The rematch is off", "withdrew the offer")
    expect(bea.button("Join the rematch")).to_have_count(0)

    ana, bea = seated(phone, shared_server)
    begin(ana, bea)
    bea.tap("Options", "Resign", "Resign")
    bea.sees("You resigned")
    go_home(bea)
    bea.page.evaluate(TOASTS_WAIT_FOR_A_TAP)
    ana.tap("Rematch")
    bea.page.locator("#toasts a").click()
    bea.sees("Ana wants a rematch")
    bea.tap("No, thanks")
    ana.sees("Match called off", "Bea said no")
    ana.tap("Ask again")
    bea.page.get_by_role("link", name=re.compile("against Ana.*Answer")).click()
    bea.tap("Accept")
    ana.sees("Bea is ready")


def test_a_bot_waits_for_whoever_reads_the_rules_or_goes_home(phone, shared_server):
    player, match, ana = against_a_bot(phone, shared_server)
    begin(ana)
    ana.tap("How to play")
    ana.sees("the bot is waiting for you", "The race")
    wait_for_phase(ana, "paused")
    shared_server.hold_clock()
    ana.inspect("rules-on-the-board")
    ana.page.keyboard.press("Escape")
    expect(ana.dialog).to_have_count(0)
    ana.sees("Back in a moment")
    ana.page.keyboard.press("Space")
    assert ana.dialog.count() == 0

    go_home(ana)
    ana.sees("Paused in round 1")
    before = player.ok("GET", f"/v1/matches/{match}")
    shared_server.advance(3600)
    ana.page.get_by_role("link", name="Crapette against Tortuga").click()
    ana.sees("Back in a moment")
    assert look(ana)["piles"][::-1] == [pile["top"] for pile in before["piles"]]


def test_sound_and_vibration_can_be_switched_off_for_good(phone, shared_server):
    *_, ana = against_a_bot(phone, shared_server)
    ana.page.evaluate(WATCH_EFFECTS)
    begin(ana)
    ana.page.wait_for_function("() => effects.has('sound') && effects.has('vibration')")
    ana.tap("Options")
    for name in ("Sound", "Vibration"):
        ana.page.get_by_role("switch", name=name).uncheck()
    ana.page.reload()
    ana.page.evaluate(WATCH_EFFECTS)
    ana.tap("Options", "Resign", "Resign")
    ana.sees("You resigned")
    assert ana.page.evaluate("[...effects]") == []


def test_a_double_tap_resigns_nothing_and_cancels_only_once(phone, shared_server):
    player = Player(shared_server, "Ana", locale="en")
    ana = phone(player, guarded=True, has_touch=True)

    def tap(name, again_after=None):
        ana.button(name).last.wait_for()
        ana.page.wait_for_timeout(550)  # as long as it takes to read
        ana.button(name).last.scroll_into_view_if_needed()
        ana.page.evaluate(TAPS, [ana.button(name).last.element_handle(), again_after])

    for (width, height), apart in product([(320, 568), (360, 640), (390, 844)], [150, 300]):
        ana.page.set_viewport_size({"width": width, "height": height})
        match = player.ok("POST", "/v1/matches", {"opponent": "bot", "level": 1})["id"]
        begin(ana.open(f"/#/match/{match}"))
        tap("Options")
        tap("Resign", apart)
        ana.sees("The match ends here")
        assert player.ok("GET", f"/v1/matches/{match}")["winner"] is None
        tap("Resign", apart)
        ana.sees("You resigned")
        assert player.ok("GET", f"/v1/matches/{match}")["rematch"] is None

        ana.open(f"/#/match/{player.ok('POST', '/v1/matches')['id']}")
        tap("Cancel", apart)
        ana.sees("With a friend")
        assert player.ok("GET", "/v1/matches?state=open")["items"] == []


def test_the_board_explains_itself_and_takes_every_quick_tap(phone, shared_server):
    """The test deals, so that each of these rare positions comes up."""
    player = Player(shared_server, "Ana", locale="en")
    view = player.ok("POST", "/v1/matches", {"opponent": "bot", "level": 2})
    ana, sockets, sent = phone(player, guarded=True, has_touch=True), [], []

    def hear(frame):
        sent.append(json.loads(frame))
        sockets[-1].send(json.dumps({"type": "match", "match": view}))

    def deal(rows=(), **changes):
        view.update(changes, version=view["version"] + 1, wake_at=None)
        if rows:
            view["players"][0]["rows"] = [{"top": card, "size": 1} for card in rows]
        sockets[-1].send(json.dumps({"type": "match", "match": view}))

    def tap(target):
        box = target.bounding_box()
        ana.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    ana.page.route_web_socket(
        re.compile("ticket"), lambda s: sockets.append(s) or s.on_message(hear)
    )
    ana.open(f"/#/match/{view['id']}").sees("Ready!")
    ana.page.evaluate(TOAST_OVER_THE_BUTTON)
    tap(ana.page.locator("#toasts a"))
    ana.page.evaluate("document.querySelector('#toasts a').remove()")

    deal(started=True, round=2, last_round={"how": "fewer_cards", "smaller_to": player.id})
    ana.sees("No stock left. You had fewer cards")
    piles = [{"top": "QD", "size": 1}, {"top": "7C", "size": 1}]
    deal(["KS", "AH", "2C", "TS", "TH"], phase="playing", piles=piles, last_round=None)
    for card in ("KS", "AH", "2C"):
        tap(card_in(ana, ".mine", card))
    ana.sees("can't see")
    assert "ready" in [frame["action"] for frame in sent]
    moves = max((frame.get("moves", []) for frame in sent), key=len)
    assert [move["card"] for move in moves] == ["KS", "AH", "2C"]

    deal(phase="finished", reason="abandoned", why="idle")
    ana.sees("Match called off", "Nobody played for five minutes")
