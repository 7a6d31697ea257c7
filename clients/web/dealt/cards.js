// A dare card's face, and what can be done about one that crosses a line.

import { byline, cardPicture, journey, levelName, t, textOf } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { field, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { ask } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";
import { shareCard } from "./picture.js";

/** @import { AnyCard } from "../sdk.js" */
/** @import { Table } from "./state.js" */

/** @param {AnyCard} card @param {Props} props @param {string | null} [signed] */
export const face = (card, tag = "div", props = {}, signed = null) =>
  h(
    `${tag}.dare.${card.intensity}`,
    { key: card.id, class: [textOf(card).length > 140 && "wordy", !card.text && "veiled"], ...props },
    h("span.level", icon(card.intensity), levelName(card.intensity)),
    h("span.text", { dir: "auto" }, textOf(card)),
    signed && h("span.byline", signed),
    icon(card.intensity),
  );

/** @param {Table} table @param {Api.TableCard} card */
export const servedFace = (table, card) => face(card, "div", {}, byline(table, card));

/** @param {AnyCard} card */
export const pip = ({ intensity }) =>
  h(`i.pip.${intensity}`, { role: "img", "aria-label": levelName(intensity) }, icon(intensity));

/** @param {Props} props */
const reasonField = (name = "reason", props = {}) =>
  field(t("dealt.whatHappened"), name, { tag: "textarea", ...props });

const thank = () => toast(t("dealt.reported"));

/** Reports the card, note or player at this path. @param {`/v1/players/${string}` | `/v1/tables/${string}/${"cards" | "notes"}/${string}`} path @returns {Action} */
export const reporting = (path) => [
  t("dealt.report"),
  () =>
    ask(
      t("dealt.report"),
      ({ reason }) => client.post(`${path}/report`, { reason }).then(thank),
      () => [reasonField(), submit(t("dealt.send"))],
      `report ${path}`,
    ),
];

/** @param {Table} table @param {AnyCard} card */
function veto(table, card) {
  /** @param {Fields} fields */
  async function send({ report }) {
    toast(await table.act(card, "veto", { report: report?.trim() || undefined }));
  }
  const body = () => [
    h("p", t("dealt.vetoMeans")),
    // Only what a player can read can be reported.
    card.text && [note(t("dealt.vetoReport")), reasonField("report", { required: false })],
    submit(t("dealt.vetoCard")),
  ];
  return ask(t("dealt.veto"), send, body, `veto ${table.id} ${card.id}`);
}

/** The buttons to share, to veto and to report, as far as each is allowed. @param {Table} table @param {AnyCard} card @param {() => void} [first] */
export function safety(table, card, first) {
  const now = table.card(card.id) ?? table.view.hand.find(({ id }) => id === card.id);
  const served = table.card(card.id);
  const shareable = served && cardPicture(table, served);
  /** @param {Action} action */
  const quiet = ([label, does]) => button(label, () => (first?.(), does()), ".quiet", { key: label });
  return h(
    ".asides",
    { key: "safety" },
    shareable && quiet([t("dealt.share"), () => void shareCard(shareable)]),
    now?.actions.includes("veto") && quiet([t("dealt.veto"), () => veto(table, card)]),
    card.text && quiet(reporting(`${table.path}/cards/${card.id}`)),
  );
}

/** @param {Table} table @param {Api.TableCard} card */
export function journeyLine(table, card) {
  const { who, state } = journey(table, card);
  const signed = byline(table, card);
  return h("p.note.journey", h("b", who), " · ", state, signed && ` · ${signed}`);
}
