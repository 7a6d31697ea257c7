// Served cards in lists, with what I can do about each.

import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { celebrate } from "../ui/motion.js";
import { button, section } from "../ui/widgets.js";
import { t, timeLeft } from "../ui/words.js";
import { journey, pip, textOf } from "./cards.js";
import { until } from "./state.js";
import { reactions, talkButton } from "./talk.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.TableCard} card */
async function fulfil(table, card) {
  await table.play(card, "fulfil");
  celebrate();
  toast(t("dealt.wellDone"));
}

/** @param {Table} table @param {Api.TableCard} card */
function nudgeButton(table, card) {
  if (!card.nudge_at) return null;
  const wait = until(card.nudge_at);
  if (wait > 0) return h("small", t("dealt.nudgeIn", { time: timeLeft(wait) }));
  async function nudge() {
    await table.play(card, "nudge");
    toast(t("dealt.nudged", { name: table.name(card.target) }));
  }
  return button([icon("bell"), t("dealt.nudge")], nudge, ".small", { key: "nudge" });
}

/** For a pending dare that is mine to do, or that I sent. @param {Table} table @param {Api.TableCard} card */
const pendingActions = (table, card) =>
  table.view.status === "running" &&
  card.state === "pending" &&
  [card.target, card.sender].includes(table.view.me) &&
  h(
    ".actions",
    button([icon("done"), t("dealt.markDone")], () => fulfil(table, card), ".gold.small"),
    nudgeButton(table, card),
  );

/** @param {Table} table @param {Api.TableCard} card */
const slip = (table, card) =>
  h(
    ".slip",
    { key: card.id, "data-dare": card.id },
    pip(card),
    h(
      "",
      journey(table, card),
      h("p.text", { dir: "auto" }, textOf(card)),
      reactions(table, card),
      pendingActions(table, card),
    ),
    talkButton(table, card),
  );

/** The served cards that `keep` picks, newest first. @param {Table} table @param {(card: Api.TableCard) => boolean} keep */
export const slips = (table, keep) =>
  table.view.cards
    .filter(keep)
    .reverse()
    .map((card) => slip(table, card));

/** Nothing, if there are no such cards. @param {Table} table @param {string} key @param {string} title @param {(card: Api.TableCard) => boolean} keep */
export function slipSection(table, key, title, keep) {
  const rows = slips(table, keep);
  return rows.length > 0 && section(key, title, rows);
}

/** Folded away until it is asked for. @param {Table} table @param {string} title @param {(card: Api.TableCard) => boolean} keep */
export function slipDrawer(table, title, keep) {
  const rows = slips(table, keep);
  return rows.length > 0 && h("details", { key: "past" }, h("summary", `${title} · ${rows.length}`), rows);
}
