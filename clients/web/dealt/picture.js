// The summary as a picture. It is drawn here and goes to no server, and it holds a dare only if
// the player picks one.

import { awards, characters, dateline, t, tally, textOf } from "../sdk.js";
import { Cell } from "../store.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { sheet } from "../ui/sheets.js";
import { button, download, note } from "../ui/widgets.js";

/** @import { Table } from "./state.js" */

const [WIDTH, MARGIN] = [1080, 80];
const [INK, CREAM, GOLD] = ["#1d1530", "#fff8ec", "#f5b83d"];
/** @type {Record<string, [fill: string, ink: string]>} */
const COLOURS = {
  suave: ["#187c70", "#fff"],
  picante: ["#f39a26", INK],
  intenso: ["#cc2038", "#fff"],
  infernal: ["#6a1b9a", "#fff"],
};
const SERIF = '"Iowan Old Style", Charter, Georgia, "Noto Serif", serif';
const SANS = 'system-ui, Roboto, "Noto Sans", sans-serif';

/** Breaks between words, and inside one only if it is wider than a line. @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width */
function wrap(pen, text, width) {
  /** @param {string} line */
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  const words = text.replace(/\s+/g, " ").match(/\S+ ?/g) ?? [];
  const lines = [""];
  for (const piece of words.flatMap((word) => (fits(word) ? word : characters(word)))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/**
 * Writes text in a box, in the largest type up to `size` that fits.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {[x: number, y: number, width: number, height: number]} box
 * @param {{ size: number, colour: string, style?: string, family?: string, align?: "left" | "right" }} type
 */
function write(pen, text, [x, y, width, height], { size, colour, style = "700", family = SERIF, align = "left" }) {
  let lines;
  do {
    pen.font = `${style} ${size}px ${family}`;
    lines = wrap(pen, text, width);
  } while (lines.length * size * 1.2 > height && (size -= 2) > 12);
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  const top = y + (height - (lines.length - 1) * size * 1.2) / 2;
  lines.forEach((line, at) => pen.fillText(line, align === "left" ? x : x + width, top + at * size * 1.2));
}

/** A tilted card, whose own corner is the origin for `content`. @param {CanvasRenderingContext2D} pen @param {number} y @param {number} height @param {number} tilt @param {string} fill @param {() => void} content */
function plaque(pen, y, height, tilt, fill, content) {
  const width = WIDTH - 2 * MARGIN;
  pen.save();
  pen.translate(WIDTH / 2, y + height / 2);
  pen.rotate(tilt);
  pen.translate(-width / 2, -height / 2);
  pen.beginPath();
  (pen.roundRect ?? pen.rect).call(pen, 0, 0, width, height, 36); // Safari 15 has only square corners
  Object.assign(pen, {
    fillStyle: fill,
    strokeStyle: CREAM,
    lineWidth: 9,
    shadowColor: "#0008",
    shadowBlur: 30,
    shadowOffsetY: 12,
  });
  pen.fill();
  pen.shadowColor = "transparent";
  pen.stroke();
  content();
  pen.restore();
}

/** @param {Table} table @param {Api.TableCard} [dare] */
function paint(table, dare) {
  const { view } = table;
  const height = dare ? 1920 : 1350;
  const words = [view.name, tally(view), ...awards(view).map(({ title, names }) => `${title}: ${names}`), dare?.text];
  const canvas = /** @type {HTMLCanvasElement} */ (
    h("canvas.picture", {
      key: dare?.id,
      width: WIDTH,
      height,
      role: "img",
      "aria-label": words.filter(Boolean).join(". "),
    })
  );
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const glow = pen.createRadialGradient(920, 0, 0, 920, 0, 1100);
  glow.addColorStop(0, "#5a2a7a");
  glow.addColorStop(1, "#281a47");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, height);

  const wide = WIDTH - 2 * MARGIN;
  write(pen, dateline(view).toUpperCase(), [MARGIN, 80, wide, 50], { size: 34, colour: GOLD, family: SANS });
  write(pen, view.name, [MARGIN, 135, wide, 190], { size: 120, colour: CREAM, style: "italic 800" });
  write(pen, tally(view), [MARGIN, 330, wide, 60], { size: 44, colour: CREAM, style: "400", family: SANS });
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
      write(pen, who, [48, 36, wide - 96, 60], { size: 36, colour, family: SANS });
      write(pen, textOf(dare), [48, 110, wide - 96, 350], { size: 60, colour });
    });
  }
  write(pen, "Dealt.", [MARGIN, height - 160, wide, 110], {
    size: 84,
    colour: CREAM,
    style: "italic 800",
    align: "right",
  });
  return canvas;
}

/** @param {Blob | null} image */
async function share(image) {
  if (!image) throw refusal(t("shared.broken"));
  const files = [new File([image], "dealt.png", { type: image.type })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  download("dealt.png", image.type, image);
}

/** @param {Table} table */
export function sharePicture(table) {
  // A vetoed dare crossed somebody's line, so it is not offered.
  const dares = table.view.cards.filter(({ text, state }) => text && state !== "vetoed").reverse();
  /** The file is made before the tap, since Safari shares only straight after one. @param {string} id */
  function make(id) {
    const canvas = paint(
      table,
      dares.find((card) => card.id === id),
    );
    /** @type {Promise<Blob | null>} */
    const image = new Promise((resolve) => canvas.toBlob(resolve));
    return { canvas, image };
  }
  const picture = new Cell(make(""));
  return sheet(t("dealt.sharePicture"), () => [
    picture.value.canvas,
    dares.length > 0 &&
      field(t("dealt.addDare"), "dare", {
        tag: "select",
        required: false,
        onchange: ({ target }) => (picture.value = make(/** @type {HTMLSelectElement} */ (target).value)),
        children: [
          h("option", { value: "" }, t("dealt.noDare")),
          dares.map(({ id, text }) => h("option", { value: id }, text)),
        ],
      }),
    note(t("dealt.pictureShows")),
    button([icon("serve"), t("dealt.shareOrSave")], async () => share(await picture.value.image), ".main"),
  ]);
}
