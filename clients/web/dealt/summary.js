// A table's end, and the ways on to the next game.

import { go } from "../navigation.js";
import { awards, dateline, highlights, sections, sequelOffer, t, tally, waysOn } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, link, note, section } from "../ui/widgets.js";
import { pastAdults } from "./adults.js";
import { face, journeyLine } from "./cards.js";
import { takeSeat } from "./invitations.js";
import { extend } from "./options.js";
import { sharePicture } from "./picture.js";
import { cardSection } from "./slips.js";
import { openCard, reactions } from "./talk.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table */
function wayButtons(table) {
  const { id, rematch, sequel, closed } = table.view;
  const toForm = () => go(`#/again/${id}`);
  const does = {
    toSequel: () => sequelOffer(table).then((offer) => (offer ? void takeSeat(offer) : go(`#/table/${sequel}`))),
    toRematch: () => go(`#/table/${rematch}`),
    rematch: () =>
      pastAdults(table, async () => go(`#/table/${(await client.post(`${table.path}/rematch`)).id}`), toForm),
    extend: () => extend(table),
  };
  return [
    closed && h("p", t("dealt.closed")),
    waysOn(table.view).map(({ key, label }, at) => {
      const kind = at === 0 ? ".main" : key === "extend" ? ".quiet" : "";
      if (key === "sequel" || key === "newTable")
        return link(label, key === "sequel" ? `#/again/${id}` : "#/new", kind);
      return button(label, does[key], kind, { key });
    }),
  ];
}

/** @param {Table} table */
function best(table) {
  const { featured, hint, moments } = highlights(table.view);
  return [
    featured.map(({ key, mark, title, card }) =>
      section(
        key,
        [icon(mark), " ", title],
        face(card, "button", { onclick: () => void openCard(table, card) }),
        h(".heading", journeyLine(table, card), reactions(card)),
      ),
    ),
    moments.length > 0 &&
      section(
        "moments",
        t("dealt.bestMoments"),
        hint && note(hint),
        moments.map(({ player, title, card }) =>
          h(
            `button.slip.${card.intensity}`,
            { key: player, onclick: () => void openCard(table, card) },
            table.avatar(player),
            h("span", h("b", title), h("span.text", { dir: "auto" }, card.text)),
          ),
        ),
      ),
  ];
}

/** @param {Table} table */
export function summary(table) {
  const { view } = table;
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
    h(".stack", { key: "ways" }, wayButtons(table)),
    best(table),
    sections(view).map((part) => cardSection(table, part)),
  ];
}
