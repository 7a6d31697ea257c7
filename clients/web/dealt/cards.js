// A dare card's face, and what can be done about one that crosses a line.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { field, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { ask } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";
import { t, timeLeft } from "../ui/words.js";
import { isAbove, levelName } from "./levels.js";
import { until } from "./state.js";

/** @import { Table } from "./state.js" */

/** @param {Api.HandCard} card */
export const textOf = (card) => card.text ?? t("dealt.hidden");

/** @param {Api.HandCard} card @param {Props} props */
export const face = (card, tag = "div", props = {}) =>
  h(
    `${tag}.dare.${card.intensity}`,
    { key: card.id, class: [textOf(card).length > 140 && "wordy", !card.text && "veiled"], ...props },
    h("span.level", icon(card.intensity), levelName(card.intensity)),
    h("span.text", { dir: "auto" }, textOf(card)),
    icon(card.intensity),
  );

/** @param {Api.HandCard} card */
export const pip = ({ intensity }) =>
  h(`i.pip.${intensity}`, { role: "img", "aria-label": levelName(intensity) }, icon(intensity));

/** @param {Props} props */
const reasonField = (name = "reason", props = {}) =>
  field(t("dealt.whatHappened"), name, { tag: "textarea", ...props });

const thank = () => toast(t("dealt.reported"));

/** Reports the card, note or player at this path. @param {string} path @returns {Action} */
export const reporting = (path) => [
  t("dealt.report"),
  () =>
    ask(
      t("dealt.report"),
      (body) => client.post(`${path}/report`, body).then(thank),
      () => [reasonField(), submit(t("dealt.send"))],
      `report ${path}`,
    ),
];

/** @param {Table} table @param {Api.HandCard} card */
function veto(table, card) {
  /** @param {Fields} fields */
  async function send({ report }) {
    const reason = report?.trim() || undefined;
    await table.play(card, "veto", { report: reason });
    toast(reason ? t("dealt.vetoedAndReported") : t("dealt.vetoDone"));
  }
  const body = () => [
    h("p", t("dealt.vetoMeans")),
    // Only what a player can read can be reported.
    card.text && [note(t("dealt.vetoReport")), reasonField("report", { required: false })],
    submit(t("dealt.vetoCard")),
  ];
  return ask(t("dealt.veto"), send, body, `veto ${table.id} ${card.id}`);
}

/** The buttons to veto and to report, as far as each is allowed. @param {Table} table @param {Api.HandCard} card @param {() => void} [first] */
export function safety(table, card, first) {
  const { status, me: mine, hand: held } = table.view;
  const played = table.card(card.id);
  const forMe = played ? played.target === mine && isOpen(played) : held.some(({ id }) => id === card.id);
  /** @param {Action} action */
  const quiet = ([label, does]) => button(label, () => (first?.(), does()), ".quiet", { key: label });
  return h(
    ".asides",
    { key: "safety" },
    status === "running" && forMe && quiet([t("dealt.veto"), () => veto(table, card)]),
    card.text && quiet(reporting(`${table.path}/cards/${card.id}`)),
  );
}

/** @param {Api.TableCard} card */
export const isOpen = ({ state }) => state === "waiting" || state === "pending";

/** Why a card cannot go from me to that player, if their limit or mine forbids it. @param {Table} table @param {Api.HandCard} card @param {Api.TablePlayer} target */
export function overLimit(table, card, target) {
  if (isAbove(card.intensity, table.seat().limit)) return t("dealt.aboveYours");
  return isAbove(card.intensity, target.limit) && t("dealt.aboveTheirs", { limit: levelName(target.limit) });
}

/** Who sent it to whom, and where it stands. @param {Table} table @param {Api.TableCard} card */
export const journey = (table, card) =>
  h(
    "p.note.journey",
    h("b", `${table.name(card.sender)} → ${table.name(card.target)}`),
    " · ",
    t(`dealt.state.${card.state}`, { time: card.answer_by ? timeLeft(until(card.answer_by)) : "" }),
  );
