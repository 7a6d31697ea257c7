// Served cards in lists, with what I can do about each.

import { t, textOf, timeLeft } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { celebrate } from "../ui/motion.js";
import { button, section } from "../ui/widgets.js";
import { journeyLine, pip } from "./cards.js";
import { reactions, talkButton } from "./talk.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.TableCard} card */
async function fulfil(table, card) {
  toast(await table.act(card, "fulfil"));
  celebrate();
}

/** @param {Table} table @param {Api.TableCard} card */
function nudgeButton(table, card) {
  const wait = client.until(card.nudge_at);
  if (!card.actions.includes("nudge")) return wait > 0 && h("small", t("dealt.nudgeIn", { time: timeLeft(wait) }));
  const nudge = async () => toast(await table.act(card, "nudge"));
  return button([icon("bell"), t("dealt.nudge")], nudge, ".small", { key: "nudge" });
}

/** For a pending dare that is mine to do, or that I sent. @param {Table} table @param {Api.TableCard} card */
const pendingActions = (table, card) =>
  card.actions.includes("fulfil") &&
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
      journeyLine(table, card),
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
