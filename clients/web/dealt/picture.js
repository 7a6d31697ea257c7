// The summary, or one card, as a picture. A summary's holds a dare only if the player picks one.

import { awards, dateline, levelName, t, tally, textOf } from "../sdk.js";
import { Cell } from "../store.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { share } from "../ui/invite.js";
import { sheet } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";
import { COLOURS, CREAM, GOLD, MARGIN, picture, plaque, SANS, shareImage, WIDE, write } from "./canvas.js";

/** @import { cardPicture } from "../sdk.js" */
/** @import { Table } from "./state.js" */

/** @param {Table} table @param {Api.TableCard} [dare] */
function ofSummary(table, dare) {
  const { view } = table;
  const words = [view.name, tally(view), ...awards(view).map(({ title, names }) => `${title}: ${names}`), dare?.text];
  return picture(dare ? 1920 : 1350, words, (pen) => {
    write(pen, dateline(view).toUpperCase(), [MARGIN, 80, WIDE, 50], { size: 34, colour: GOLD, family: SANS });
    write(pen, view.name, [MARGIN, 135, WIDE, 190], { size: 120, colour: CREAM, style: "italic 800" });
    write(pen, tally(view), [MARGIN, 330, WIDE, 60], { size: 44, colour: CREAM, style: "400", family: SANS });
    awards(view).forEach(({ colour: level, title, names, count }, at) => {
      const [fill, colour] = COLOURS[level];
      plaque(pen, 450 + at * 245, 205, at % 2 ? 0.02 : -0.025, fill, () => {
        write(pen, title, [48, 26, 640, 46], { size: 36, colour, style: "400", family: SANS });
        write(pen, names, [48, 74, 660, 112], { size: 76, colour });
        write(pen, String(count), [720, 20, 150, 165], { size: 130, colour, style: "italic 800", align: "right" });
      });
    });
    if (dare) {
      const [fill, colour] = COLOURS[dare.intensity];
      plaque(pen, 1220, 500, 0.015, fill, () => {
        const who = `${table.name(dare.sender)} → ${table.name(dare.target)} · ${t(`dealt.state.${dare.state}`)}`;
        write(pen, who, [48, 36, WIDE - 96, 60], { size: 36, colour, family: SANS });
        write(pen, textOf(dare), [48, 110, WIDE - 96, 350], { size: 60, colour });
      });
    }
  });
}

/** @param {NonNullable<ReturnType<typeof cardPicture>>} card */
const ofCard = ({ heading, who, dare, intensity, verdict }) =>
  picture(1350, [heading, who, dare, verdict], (pen) => {
    const [fill, colour] = COLOURS[intensity];
    write(pen, heading.toUpperCase(), [MARGIN, 70, WIDE, 60], { size: 34, colour: GOLD, family: SANS });
    write(pen, who, [MARGIN, 135, WIDE, 130], { size: 84, colour: CREAM, style: "italic 800" });
    plaque(pen, 320, 720, -0.025, fill, () => {
      write(pen, levelName(intensity).toUpperCase(), [56, 44, WIDE - 112, 50], { size: 34, colour, family: SANS });
      write(pen, dare, [56, 120, WIDE - 112, 540], { size: 80, colour });
    });
    write(pen, verdict, [MARGIN, 1090, WIDE, 100], { size: 64, colour: GOLD, style: "italic 800" });
  });

/** @param {NonNullable<ReturnType<typeof cardPicture>>} card */
export function shareCard(card) {
  const { canvas, image } = ofCard(card);
  return sheet(card.label, () => [
    canvas,
    note(card.note),
    button([icon("serve"), t("dealt.shareOrSave")], async () => shareImage(await image, card.link), ".main"),
    button(t("dealt.copyCardLink"), () => share(card.link, card.verdict), ".quiet"),
  ]);
}

/** @param {Table} table */
export function sharePicture(table) {
  // A vetoed dare crossed somebody's line, so it is not offered.
  const dares = table.view.cards.filter(({ text, state }) => text && state !== "vetoed").reverse();
  /** @param {string} id */
  const make = (id) => ofSummary(table, table.card(id));
  const made = new Cell(make(""));
  return sheet(t("dealt.sharePicture"), () => [
    made.value.canvas,
    dares.length > 0 &&
      field(t("dealt.addDare"), "dare", {
        tag: "select",
        required: false,
        onchange: ({ target }) => (made.value = make(/** @type {HTMLSelectElement} */ (target).value)),
        children: [
          h("option", { value: "" }, t("dealt.noDare")),
          dares.map(({ id, text }) => h("option", { value: id }, text)),
        ],
      }),
    note(t("dealt.pictureShows")),
    button([icon("serve"), t("dealt.shareOrSave")], async () => shareImage(await made.value.image), ".main"),
  ]);
}
