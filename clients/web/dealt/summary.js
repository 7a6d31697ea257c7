// A table's end, and the ways on to the next game.

import { go } from "../navigation.js";
import { awards, dateline, t, tally } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, link } from "../ui/widgets.js";
import { takeSeat } from "./invitations.js";
import { extend } from "./options.js";
import { sharePicture } from "./picture.js";
import { slipDrawer, slipSection } from "./slips.js";

/** @import { Table } from "./state.js" */

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** @param {Table} table */
async function rematch(table) {
  const next = table.view.rematch ?? (await client.post(`${table.path}/rematch`)).id;
  go(`#/table/${next}`);
}

/** Somebody has opened the next table. I may sit there already, be invited, or have said no. @param {Table} table */
async function followSequel({ view }) {
  const pages = await client.pages("/v1/tables");
  const offer = pages.flatMap(({ invitations }) => invitations).find(({ table }) => table === view.sequel);
  if (offer) return void takeSeat(offer);
  const seated = pages.some(({ items }) => items.some(({ id }) => id === view.sequel));
  go(seated ? `#/table/${view.sequel}` : `#/again/${view.id}`);
}

/** @param {Table} table */
function waysOn(table) {
  const { view } = table;
  if (view.practice) return link(t("dealt.realTable"), "#/new", ".main");
  if (view.closed) return [h("p", t("dealt.closed")), link(t("dealt.realTable"), "#/new", ".main")];
  const recent = client.until(view.ends_at) > -WEEK_MS;
  const direct = view.rematch || (recent && !view.sequel);
  return [
    direct &&
      button(view.rematch ? t("dealt.toRematch") : t("dealt.rematch"), () => rematch(table), ".main", {
        key: "rematch",
      }),
    view.sequel
      ? button(t("dealt.toSequel"), () => followSequel(table), ".main", { key: "sequel" })
      : link(t("dealt.again"), `#/again/${view.id}`, direct ? "" : ".main"),
    recent &&
      !view.rematch &&
      !view.sequel &&
      table.hosting &&
      button(t("dealt.extendTerm"), () => extend(table), ".quiet", { key: "extend" }),
  ];
}

/** @param {Table} table */
export function summary(table) {
  const { view } = table;
  const { unfinished = [], unanswered = [] } = view.summary ?? {};
  return [
    h(
      "section.game.night.poster",
      { key: "poster" },
      h("p.level", dateline(view)),
      h("h2", { dir: "auto" }, view.name),
      h("p", tally(view)),
      awards(view).map(({ colour, mark, title, names, count }) =>
        h(
          `.award.${colour}`,
          icon(mark),
          h("p", h("small", title), h("b", { class: names.length > 16 && "many" }, names)),
          h("strong", count),
        ),
      ),
      button([icon("serve"), t("dealt.sharePicture")], () => void sharePicture(table)),
    ),
    h(".stack", { key: "ways" }, waysOn(table)),
    slipSection(table, "unfinished", t("dealt.leftPending"), ({ id }) => unfinished.includes(id)),
    slipSection(table, "unanswered", t("dealt.neverAnswered"), ({ id }) => unanswered.includes(id)),
    slipDrawer(table, t("dealt.everyCard"), () => true),
  ];
}
