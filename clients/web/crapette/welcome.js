// Crapette's parts of the home screen and of the rules.

import { drawRemote } from "../remote.js";
import { t } from "../sdk.js";
import { asPlayer, client, me } from "../session.js";
import { h } from "../ui/dom.js";
import { choice, form, submit } from "../ui/forms.js";
import { button, link } from "../ui/widgets.js";
import { cardFan } from "./cards.js";
import { matchItem } from "./lines.js";
import { playAgainst } from "./starting.js";

const MOST_LINES = 4;

/** Unfinished matches, the most urgent first, and the latest result. */
export function myMatches() {
  const { open = [], ended } = client.matches.value ?? {};
  if (!open.length && !ended && client.matches.error === undefined) return null;
  const rest = open.slice(MOST_LINES);
  const lines = () => [
    h(".list", { key: "matches" }, open.slice(0, MOST_LINES).map(matchItem), ended && matchItem(ended)),
    rest.length > 0 &&
      h(
        "details.more-matches",
        { key: "more-matches" },
        h("summary", t("crapette.moreMatches", { count: rest.length })),
        h(".list", rest.map(matchItem)),
      ),
  ];
  return drawRemote(client.matches, lines, client.tables);
}

export function crapetteCard() {
  /** @type {[string, string][]} */
  const strengths = ["1", "2", "3"].map((level) => [level, t(`crapette.level.${level}`)]);
  return h(
    "section.game.felt",
    { key: "crapette" },
    cardFan(["7S", "8H", "9C"]),
    h("h2", "Crapette"),
    h("p", t("crapette.tagline")),
    form(
      "bot",
      ({ level }) => asPlayer(() => playAgainst(Number(level)))(),
      choice(t("crapette.botsLevel"), "level", strengths, String(client.preferences.get("level"))),
      submit(t("crapette.playABot"), ".gold"),
    ),
    h(
      ".pair",
      button(
        t("crapette.withAFriend"),
        asPlayer(() => playAgainst("friend")),
      ),
      button(
        t("crapette.withAnyone"),
        asPlayer(() => playAgainst("anyone")),
      ),
    ),
    me.value && link(t("crapette.resultsAndTimes"), "#/matches", ".quiet"),
  );
}
