// Past matches, the player's record, and their best times.

import { drawRemote, moreButton, Remote } from "../remote.js";
import { pastRivals, raceTime, ratingLine, RemoteList, shortName, t, worthListing } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { bar, note, section } from "../ui/widgets.js";
import { challengeButton } from "./challenges.js";
import { matchItem } from "./lines.js";

/** @param {Api.Races} record */
function recordTable(record) {
  const { bots, best_times: times, ...people } = record;
  /** @param {{ level: number | null, won: number, lost: number }} tally */
  function row({ level, won, lost }) {
    const best = times.find((time) => time.level === level);
    const rival = level ? t(`crapette.bot.${level}`) : t("crapette.people");
    return h(
      "tr",
      h("th", { scope: "row" }, rival),
      h("td", won),
      h("td", lost),
      h("td", best ? raceTime(best.ms) : "–"),
    );
  }
  const titles = [t("crapette.rival"), t("crapette.winsColumn"), t("crapette.lossesColumn"), t("crapette.bestTime")];
  return h(
    "section.game.felt",
    { key: "record" },
    h(
      "table.record",
      h(
        "tr",
        titles.map((title) => h("th", { scope: "col" }, title)),
      ),
      [{ ...people, level: null }, ...bots].map(row),
    ),
    note(ratingLine(record)),
  );
}

const MOST_RIVALS = 6;

/** @param {Api.MatchView[]} past */
function rivals(past) {
  const buttons = pastRivals(past)
    .slice(0, MOST_RIVALS)
    .map(({ id, name }) => challengeButton(id, t("crapette.challengeName", { name: shortName(name) })));
  return buttons.length > 0 && section("rivals", t("crapette.challengeAgain"), h("", buttons));
}

/** @param {ScreenContext} context */
export function historyScreen({ show, keep }) {
  /** @type {Remote<Api.Races>} */
  const record = new Remote(() => client.get("/v1/me/races"));
  const past = new RemoteList(client, "/v1/matches?state=over");
  /** @param {{ items: Api.MatchView[], more: boolean }} page */
  function lines({ items, more }) {
    const shown = items.filter(worthListing);
    return shown.length || more ? h(".list", shown.map(matchItem)) : h("p.empty", t("crapette.noMatchesYet"));
  }
  keep(record.watch(), past.watch());
  show(() => [
    bar(t("crapette.pastMatches")),
    record.draw(recordTable),
    rivals(past.value?.items ?? []),
    section(
      "past",
      t("crapette.results"),
      drawRemote(past, lines, record),
      moreButton(past),
      note(t("crapette.keptThirtyDays")),
    ),
  ]);
}
