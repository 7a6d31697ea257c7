// Crapette's parts of the home screen and of the rules.

import { Remote } from "../remote.js";
import { asPlayer, client, me } from "../session.js";
import { playerCell } from "../store.js";
import { h } from "../ui/dom.js";
import { choice, form, submit } from "../ui/forms.js";
import { button, link } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { cardFan } from "./cards.js";
import { matchLine, worthListing } from "./lines.js";
import { playBot, startMatch, usualLevel } from "./starting.js";

const MOST_LINES = 4;

/** The match that was last on the screen. Home shows how it ended. */
export const lastOpened = playerCell(/** @type {string | null} */ (null));

async function fetchMine() {
  /** @type {{ items: Api.MatchView[] }} */
  const { items: open } = await client.get("/v1/matches?state=open");
  const last = lastOpened.value;
  if (!last || open.some(({ id }) => id === last)) return { open, ended: null };
  const view = /** @type {Api.MatchView | null} */ (await client.get(`/v1/matches/${last}`).catch(() => null));
  return { open, ended: view && worthListing(view) ? view : null };
}

/**
 * Unfinished matches, the most urgent first, and the latest result.
 * @param {Visit} visit
 * @returns {(beside: { error: unknown }) => Child}
 */
export function myMatches({ keep }) {
  const mine = new Remote(fetchMine);
  let timer = 0;
  // A pause runs out with no frame to say so.
  function refreshAtDeadline() {
    const ends = (mine.value?.open ?? []).flatMap(({ ends_at: at }) => (at ? Date.parse(at) - client.now() : []));
    clearTimeout(timer);
    const soonest = Math.min(...ends);
    if (soonest > 0 && soonest < Infinity) timer = setTimeout(() => mine.refresh(), soonest + 500);
  }
  keep(
    mine.watch(),
    client.on("frame", ({ type }) => type === "match" && mine.refresh()),
    client.on("matchNotice", () => mine.refresh()),
    () => clearTimeout(timer),
  );
  return (beside) => {
    refreshAtDeadline();
    const { open = [], ended } = mine.value ?? {};
    if (!open.length && !ended && mine.error === undefined) return null;
    const rest = open.slice(MOST_LINES);
    const lines = () => [
      h(".list", { key: "matches" }, open.slice(0, MOST_LINES).map(matchLine), ended && matchLine(ended)),
      rest.length > 0 &&
        h(
          "details.more-matches",
          { key: "more-matches" },
          h("summary", t("crapette.moreMatches", { count: rest.length })),
          h(".list", rest.map(matchLine)),
        ),
    ];
    return mine.draw(lines, beside);
  };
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
      ({ level }) => asPlayer(() => playBot(level))(),
      choice(t("crapette.botsLevel"), "level", strengths, usualLevel()),
      submit(t("crapette.playABot"), ".gold"),
    ),
    h(
      ".pair",
      button(
        t("crapette.withAFriend"),
        asPlayer(() => startMatch("friend")),
      ),
      button(
        t("crapette.withAnyone"),
        asPlayer(() => startMatch("anyone")),
      ),
    ),
    me.value && link(t("crapette.resultsAndTimes"), "#/matches", ".quiet"),
  );
}

/** Each has a title and a text in the catalogue. */
export const crapetteRules = () =>
  ["deal", "race", "playing", "stuck", "hand", "call", "dropouts"].map((rule) => [
    t(`crapette.rule.${rule}.title`),
    t(`crapette.rule.${rule}.text`),
  ]);
