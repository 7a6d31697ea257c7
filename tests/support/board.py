"""Playing Crapette in a browser."""

import json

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


def play_until(done, first, second, *, but=None):
    """By keyboard. `second` plays only when `first` can't, which keeps the match short.

    `but` is a button that neither presses.
    """
    seen = None
    while not done(seen := look(first, seen)):
        for player, sight in ((first, seen), (second, None)):
            sight = sight or look(player)
            presses = sight["button"] not in (None, but)
            if presses or plays(sight):
                key = "Space" if presses else str(plays(sight)[0][0] + 1)
                player.page.keyboard.press(key)
                look(player, sight)
                break
    return seen


def agreed(seen, other):
    """Both screens show the same piles, so no play is on its way."""
    return seen["piles"] == look(other)["piles"][::-1]


def seated(phone, server, before=lambda _: None, *, names=("Ana", "Bea"), bea_has=None, **options):
    """Two friends at a board. `options` are for Ana's Phone, and `bea_has` for Bea's."""
    ana, bea = (Player(server, name, locale="en") for name in names)
    match = ana.ok("POST", "/v1/matches")
    bea.ok("POST", "/v1/matches/join", {"link": match["invite"]["link"]})
    first, second = phone(ana, **options), phone(bea, **(bea_has or {}))
    before(first)
    return [each.open(f"/#/match/{match['id']}") for each in (first, second)]


def card_in(phone, place, card):
    return phone.page.locator(f"{place} [data-card='{card}']")


def begin(*players):
    for player in players:
        player.tap("Ready!")
    for player in players:
        expect(player.page.locator(".pile [data-card]")).to_have_count(2)


def against_a_bot(phone, server, **options):
    player = Player(server, "Ana", locale="en")
    match = player.ok("POST", "/v1/matches", {"opponent": "bot", "level": 1})
    return player, match["id"], phone(player, **options).open(f"/#/match/{match['id']}")


def wait_for_phase(phone, phase):
    expect(phone.page.locator(".board")).to_have_attribute("data-phase", phase)


def look_away(phone, away=True):
    """As when the phone is locked, or another app comes to the front."""
    phone.page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        away,
    )


def go_home(phone):
    phone.page.get_by_role("link", name="Back", exact=True).click()
    phone.sees("With a friend")
