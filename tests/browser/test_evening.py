"""Four friends in a room, with one link between them."""

import pytest
from playwright.sync_api import expect

from tests.support.board import begin, go_home, look, play_until
from tests.support.player import Player
from tests.support.tables import Table

WATCH_THE_CALL = """() => {
  window.felt = [];
  navigator.vibrate = (pattern) => pattern[0] === 140 && felt.push("jolt");
  AudioBufferSourceNode.prototype.start = () => felt.push("smack");
}"""


def wins(phone):
    guests = phone.page.locator(".guests li")
    expect(guests).to_have_count(4)
    names, counts = (guests.locator(part).all_inner_texts() for part in ("bdi", "strong"))
    return {name: int(count) for name, count in zip(names, counts, strict=True)}


@pytest.mark.timeout(600)
def test_an_evening_from_a_challenge_at_a_table_to_its_third_match(phone, shared_server):
    def after_the_intermission(next_up, words):
        shared_server.release_clock()
        next_up.sees(words)
        shared_server.hold_clock()

    shared_server.hold_clock()
    players = [Player(shared_server, name, locale="en") for name in ("Ana", "Bea", "Dan")]
    table = Table(*players[:2], term="night")
    ana, bea = phone(players[0]).open(f"/#/table/{table.id}"), phone(players[1]).open("/")
    ana.tap("Players")
    ana.page.locator("button.person", has_text="Bea").click()
    ana.tap("Challenge to Crapette")
    ana.sees("You challenged Bea")
    bea.page.get_by_role("link", name="Ana challenges you").first.click()
    bea.sees("No, thanks")
    bea.inspect("challenged")
    bea.tap("Accept")

    ana.tap("This evening", "Invite others to watch")
    code = ana.page.locator(".code").inner_text()
    link = ana.page.locator(".ticket img").get_attribute("src").removesuffix("/qr.svg")
    ana.tap("Close", "Close")
    cai = phone().open(link)
    cai.sees("Ana and Bea are playing")
    cai.inspect("invited-to-watch")
    cai.type("Your name", "Cai")
    cai.tap("Watch", "Play next")
    cai.sees("You play the winner")
    dan = phone(players[2]).open("/")
    dan.tap("I have a code")
    dan.type("Code or link", code)
    dan.tap("Continue", "Play next")
    dan.sees("You are number 2 in line")
    expect(bea.button("This evening: 2 watching")).to_be_visible()

    for each in (ana, bea):
        each.page.evaluate(WATCH_THE_CALL)
    ana.tap("Ready!")
    expect(cai.page.locator(".pile [data-card]")).to_have_count(2)
    cai.inspect("watching")
    play_until(lambda seen: seen["phase"] == "claiming", ana, bea, but="¡Crapette!")
    caller = bea if any(look(ana)["rows"]) else ana
    caller.page.locator(".pile.call").click()
    for each in (ana, bea):
        each.page.wait_for_function("() => felt.join() === 'smack,jolt'")

    bea.tap("Options", "Resign", "Resign")
    dan.sees("Next: Ana against Cai")
    bea.tap("Play next")
    expect(bea.button("Leave the line")).to_be_visible()
    after_the_intermission(cai, "Your turn: you play Ana")
    dan.sees("You play the winner")
    bea.sees("You are number 2 in line")
    begin(ana, cai)
    ana.tap("Options", "Resign", "Resign")
    bea.sees("Ana resigned")
    assert wins(bea) == {"Ana": 1, "Cai": 1, "Bea": 0, "Dan": 0}

    after_the_intermission(dan, "Your turn: you play Cai")
    begin(cai, dan)
    dan.tap("This evening")
    dan.inspect("evening")
    dan.tap("Bea", "Send away", "Send away")
    bea.sees("A player has asked you to stop watching")
    dan.tap("Close", "Options", "Resign", "Resign")
    ana.sees("Cai wins")
    ana.inspect("evening-result")

    go_home(ana)
    ana.page.get_by_role("link", name="My results and best times").click()
    ana.sees("Your rating is")
    ana.inspect("rivals")
    ana.tap("Challenge Cai")
    ana.sees("You challenged Cai")
