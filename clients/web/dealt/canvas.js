// Drawing a picture to share. It is made here, and goes to no server.

import { characters, t } from "../sdk.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { download } from "../ui/widgets.js";

const WIDTH = 1080;
export const MARGIN = 80;
export const WIDE = WIDTH - 2 * MARGIN;
const INK = "#1d1530";
export const [CREAM, GOLD] = ["#fff8ec", "#f5b83d"];
/** @type {Record<string, [fill: string, ink: string]>} */
export const COLOURS = {
  suave: ["#187c70", "#fff"],
  picante: ["#f39a26", INK],
  intenso: ["#cc2038", "#fff"],
  infernal: ["#6a1b9a", "#fff"],
};
const SERIF = '"Iowan Old Style", Charter, Georgia, "Noto Serif", serif';
export const SANS = 'system-ui, Roboto, "Noto Sans", sans-serif';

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
export function write(
  pen,
  text,
  [x, y, width, height],
  { size, colour, style = "700", family = SERIF, align = "left" },
) {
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
export function plaque(pen, y, height, tilt, fill, content) {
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

/**
 * The file is made before the tap, since Safari shares only straight after one.
 * @param {number} height
 * @param {(string | null | undefined)[]} words what it says, for a screen reader
 * @param {(pen: CanvasRenderingContext2D) => void} content
 */
export function picture(height, words, content) {
  const label = words.filter(Boolean).join(". ");
  const canvas = /** @type {HTMLCanvasElement} */ (
    h("canvas.picture", { key: label, width: WIDTH, height, role: "img", "aria-label": label })
  );
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const glow = pen.createRadialGradient(920, 0, 0, 920, 0, 1100);
  glow.addColorStop(0, "#5a2a7a");
  glow.addColorStop(1, "#281a47");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, WIDTH, height);
  content(pen);
  write(pen, "Dealt.", [MARGIN, height - 160, WIDE, 110], {
    size: 84,
    colour: CREAM,
    style: "italic 800",
    align: "right",
  });
  /** @type {Promise<Blob | null>} */
  const image = new Promise((resolve) => canvas.toBlob(resolve));
  return { canvas, image };
}

/** @param {Blob | null} image @param {string} [text] */
export async function shareImage(image, text) {
  if (!image) throw refusal(t("shared.broken"));
  const files = [new File([image], "dealt.png", { type: image.type })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files, text });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  download("dealt.png", image.type, image);
}
