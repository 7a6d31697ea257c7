// Past matches, the player's record, and their best times.

import { Remote, RemoteList } from "../remote.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { bar, note, section } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { raceTime } from "./endings.js";
import { matchLine, worthListing } from "./lines.js";

/** @param {Api.Races} record */
function recordTable({ bots, best_times: times, ...people }) {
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
  );
}

/** @param {Visit} visit */
export function historyScreen({ show, keep }) {
  /** @type {Remote<Api.Races>} */
  const record = new Remote(() => client.get("/v1/me/races"));
  const past = /** @type {RemoteList<Api.MatchView>} */ (new RemoteList("/v1/matches?state=over"));
  /** @param {{ items: Api.MatchView[], more: boolean }} page */
  function lines({ items, more }) {
    const listed = items.filter(worthListing);
    return listed.length || more ? h(".list", listed.map(matchLine)) : h("p.empty", t("crapette.noMatchesYet"));
  }
  keep(record.watch(), past.watch());
  show(() => [
    bar(t("crapette.pastMatches")),
    record.draw(recordTable),
    section(
      "past",
      t("crapette.results"),
      past.draw(lines, record),
      past.moreButton(),
      note(t("crapette.keptThirtyDays")),
    ),
  ]);
}
