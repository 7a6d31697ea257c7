// The end of a match: who won and why, the score between the two, and what to play next.

import { headline, inCompany, iWon, reason, rival, t } from "../sdk.js";
import { h } from "../ui/dom.js";
import { button, link } from "../ui/widgets.js";
import { cardFan } from "./cards.js";
import { guestList } from "./evening.js";

/** @param {string} name @param {number | undefined} wins */
const side = (name, wins) => h("p", h("b", wins ?? "·"), " ", h("bdi", name));

/** @param {Api.MatchView} view @param {import("../sdk.js").Result} result @param {import("../sdk.js").EveningState | null} evening */
export function resultStage(view, { scored, score, time, message, offered, ways }, evening) {
  const company = inCompany(view) && evening;
  const buttons = ways.map(({ key, label, gold, run }) => button(label, run, gold ? ".gold" : "", { key }));
  return h(
    ".stage.result",
    { key: "result", class: iWon(view) && "won" },
    !company && cardFan(iWon(view) ? ["TH", "JH", "QH", "KH", "AH"] : ["2S", "7D", "4C"]),
    h("", { role: "alert" }, h("h2", headline(view)), h("p", reason(view))),
    company && company.next && h("p.up-next", { role: "timer" }, company.next),
    scored &&
      h(
        ".score",
        { role: "group", "aria-label": t("crapette.betweenYou") },
        side(t("crapette.you"), score?.won),
        side(rival(view), score?.lost),
      ),
    time && h("p.time", { class: time.best && "best" }, time.text),
    offered
      ? [h(".offer", { key: "offer" }, h("p", { role: "status" }, message), buttons[0]), buttons.slice(1)]
      : [message && h("p.banner", message), buttons],
    company && guestList(company),
    h(".pair", link(t("crapette.home"), "#/", ".quiet"), link(t("crapette.pastMatches"), "#/matches", ".quiet")),
  );
}
