"""Crapette in the app, against a player in the web client and against a bot."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.scenes import cast, running_table
from tests.support import board

RANKS = {"ace": "A", "10": "T", "jack": "J", "queen": "Q", "king": "K"}
ACTS = re.compile(r"^(Ready!|Take in hand|\w+ pile: .*\. .*)$")

# The board as a screen reader hears it. With `unless`, it first waits a little for that to change.
LOOK = """async (unless) => {
  const labels = (of) => [...document.querySelectorAll(of)].map((one) => one.ariaLabel);
  const look = () => JSON.stringify([
    labels("[role=button][aria-label^=Row]"),
    labels("[aria-label*=' pile: ']"),
    [...document.querySelectorAll("button")].map((one) => one.ariaLabel ?? one.textContent),
    document.body.textContent.includes("Past matches"),
  ]);
  if (look() === unless) await new Promise((changed) => {
    const observer = new MutationObserver(() => (observer.disconnect(), changed()));
    observer.observe(document.body, {subtree: true, childList: true, attributes: true});
    setTimeout(changed, 200);
  });
  return look();
}"""


def card_in(label):
    found = re.search(r": (\w+) of (\w)", label)
    return found and RANKS.get(found[1], found[1]) + found[2].upper()


def look(app, unless=None):
    said = app.page.evaluate(LOOK, unless and unless["said"])
    rows, piles, buttons, over = json.loads(said)
    return {
        "said": said,
        "phase": "playing",
        "rows": [card_in(label) for label in rows],
        "piles": [card_in(label) for label in piles],
        "act": next(filter(ACTS.match, buttons), None),
        "over": over,
    }


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play(app, row, pile, *, drag):
    mouse = app.page.mouse
    mouse.move(*centre(app.control(re.compile(f"^Row {row + 1}:"))))
    mouse.down()
    if drag:
        mouse.move(*centre(app.page.locator("[aria-label*=' pile: ']").nth(pile)), steps=3)
    mouse.up()


def play_until(done, app, rival=None):
    """By tap and drag in turn. The rival plays only when the app can't, which keeps it short.

    Gives what the app did to some effect.
    """
    did, seen, turn = set(), None, 0
    while not done(seen := look(app, seen)):
        if seen["act"]:
            app.page.evaluate(PRESS, seen["act"])
            did.add("call" if " pile: " in seen["act"] else seen["act"])
        elif fitting := board.plays(seen):
            (row, pile), drag = fitting[-1], (turn := turn + 1) % 4 == 0
            play(app, row, pile, drag=drag)
            card, piles = seen["rows"][row], look(app, seen)["piles"]
            if card in (piles[pile : pile + 1] if drag else piles):
                did.add("drag" if drag else "tap")
        elif rival and ((sight := board.look(rival))["button"] or board.plays(sight)):
            key = "Space" if sight["button"] else str(board.plays(sight)[0][0] + 1)
            rival.page.keyboard.press(key)
            board.look(rival, sight)
    return did


# The button may have gone by now, and a race does not wait for it.
PRESS = """(name) => [...document.querySelectorAll("button")]
    .find((one) => (one.ariaLabel ?? one.textContent) === name)?.click()"""


def look_away(app, away=True):
    app.page.evaluate(
        """(state) => {
          Object.defineProperty(document, "visibilityState", {value: state, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        "hidden" if away else "visible",
    )


def test_a_whole_match_against_a_friend_with_a_pause_and_the_rematch(app, phone, shared_server):
    host, guest = cast(shared_server, "Ana", "Bea")
    ana = app(host).open("/")
    ana.tap("With a friend")
    ana.sees("Challenge somebody")
    ana.inspect("match-invite")
    (match,) = host.ok("GET", "/v1/matches?state=open")["items"]
    bea = phone(guest).open(match["invite"]["link"])
    bea.tap("Take a seat")
    ana.sees("Get rid of all your cards")
    ana.inspect("match-ready")
    did = play_until(lambda seen: any(seen["piles"]), ana, bea)

    look_away(ana)
    bea.sees("Paused: Ana is away")
    look_away(ana, away=False)
    board.wait_for_phase(bea, "playing")
    ana.tap("Back")
    ana.sees("Leave the match")
    ana.tap("Not now")

    did |= play_until(lambda seen: seen["over"], ana, bea)
    assert did == {"Ready!", "tap", "drag", "Take in hand", "call"}
    ended = host.ok("GET", f"/v1/matches/{match['id']}")
    assert ended["reason"] == "out"
    ana.sees("You win!" if ended["winner"] == host.id else "Bea wins", "Out of cards in round")
    ana.inspect("match-result")

    bea.tap("Rematch")
    ana.tap("Join the rematch")
    play_until(lambda seen: any(seen["piles"]), ana, bea)
    ana.tap("Options")
    ana.inspect("match-options")
    ana.tap("Resign")
    ana.sees("The match ends here")
    ana.tap("Resign")
    bea.sees("Ana resigned")
    ana.tap("Past matches")
    expect(ana.control(re.compile("Crapette against Bea"))).to_have_count(2)
    ana.inspect("past-matches")


def test_a_search_finds_a_stranger_and_a_bot_teaches_and_waits(app, phone, shared_server):
    shared_server.hold_clock()
    mine, theirs = cast(shared_server, "Ana", "Cris")
    ana = app(mine).open("/")
    ana.tap("With anyone")
    ana.sees("Finding a rival")
    ana.inspect("match-search")
    cris = phone(theirs).open("/")
    cris.tap("With anyone")
    ana.sees("Cris", "Get rid of all your cards")
    ana.tap("Options", "Call it off")

    ana.tap("Play a bot", "Ready!")
    shared_server.release_clock()
    play_until(lambda seen: board.plays(seen), ana)
    ana.sees(re.compile("Tap the glowing card|King and ace are neighbours"))
    ana.tap("How to play")
    ana.sees("the bot is waiting for you")
    ana.tap("Close")
    expect(ana.page.locator("[aria-label*=' pile: ']")).to_have_count(2)
    ana.inspect("match-board")


def test_a_challenge_is_watched_and_the_watcher_plays_the_winner(app, phone, shared_server):
    host, guest, third = cast(shared_server, "Ana", "Bea", "Cris")
    ana = app(host).open(f"/table/{running_table(host, guest)['id']}")
    ana.show("Players")
    ana.tap(re.compile("^Bea"), "Challenge to Crapette")
    ana.sees("We'll tell Bea")
    ana.tap("Challenge to Crapette")
    ana.sees("You challenged Bea")
    (match,) = guest.ok("GET", "/v1/matches?state=open")["items"]
    bea = phone(guest).open(f"/#/match/{match['id']}")
    play_until(lambda seen: any(seen["piles"]), ana, bea)

    shared_server.hold_clock()
    link = host.ok("GET", f"/v1/matches/{match['id']}/invite")["link"]
    cris = app(third).open(urlsplit(link).path)
    cris.tap("Watch", "Play next")
    cris.sees("You play the winner")
    expect(cris.control(re.compile("^Row"))).to_have_count(0)
    cris.inspect("watching")
    ana.tap("This evening: 1 watching")
    ana.sees("First in line")
    ana.inspect("evening")
    ana.tap("Close")
    guest.ok("POST", f"/v1/matches/{match['id']}/resign")
    shared_server.release_clock()
    for player in (ana, cris):
        expect(player.control("Ready!")).to_be_visible()
    assert ana.page.url == cris.page.url
    assert match["id"] not in ana.page.url
