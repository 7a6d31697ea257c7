// The felt: both players' rows and stocks, the two piles, and cards moving between them.

import { cardName, cards, fits, inRows, onlyWatching, pileOrder, rowLabel, sides, t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar, button, note } from "../ui/widgets.js";
import { backs, playingCard } from "./cards.js";
import { signalBars } from "./connection.js";

/** @import { MatchScene } from "../sdk.js" */

/** @param {Api.Heap} heap */
const heap = ({ top, size }) => [backs(top ? size - 1 : size), top && playingCard(top, true)];

/** @param {Api.Heap} row @param {number} at */
const shownRow = (row, at) => h(".row", { role: "img", "aria-label": rowLabel(row, at) }, heap(row));

/** @param {Api.MatchPlayer} player @param {string} whose @param {string} label */
const stock = (player, whose, label) =>
  h(
    `.stock.${whose}`,
    { role: "img", "aria-label": `${label}: ${cards(player.stock)}` },
    backs(Math.min(player.stock, 3)),
    h("span.count", player.stock),
  );

/** @param {Api.MatchPlayer} player @param {string} whose @param {boolean} [online] */
const badge = (player, whose, online) =>
  h(
    `.who.${whose}`,
    avatar(player.name, whose === "mine" ? 0 : 3),
    h("p", h("bdi", player.name), player.ready && icon("done")),
    h(
      "p.note",
      signalBars(player, online),
      h(
        "span",
        player.bot && "Bot · ",
        cards(inRows(player) + player.stock),
        whose === "theirs" && player.in_hand && inRows(player) > 0 && ` · ${t("crapette.inHand")}`,
      ),
    ),
  );

/** @param {import("../sdk.js").Panel} panel @param {() => void} cancel */
const cover = ({ title, timer, goal, note: text, out }, cancel) =>
  h(
    ".notice",
    { key: "notice" },
    h("h2", { "aria-live": "polite" }, title),
    timer && h("p.timer", { role: "timer" }, timer),
    goal &&
      h(
        ".run",
        { "aria-hidden": true },
        ["QS", "KH", "AC", "2D"].map((card) => playingCard(card)),
      ),
    text && note(text),
    out && button(out, cancel),
  );

/** @param {MatchScene} scene @param {import("../sdk.js").Board["act"]} act */
const goldButton = (scene, act) =>
  h(
    "button.button.gold",
    { class: act?.action ?? "idle", "aria-disabled": !act, "data-quick": true, onclick: () => scene.press() },
    act?.label ?? "Crapette",
  );

/** @param {MatchScene} scene @param {Api.MatchView} view @param {import("../sdk.js").Board} shown */
export function board(scene, view, { under, status, lesson, count, panel, act, hints, call, shout }) {
  const [[mine, theirs], watching] = [sides(view), onlyWatching(view)];
  if (!theirs) return null;
  /** @param {number} at @param {number} side */
  const pile = (at, side) => {
    const { top, size } = view.piles[at];
    const label = `${side ? t("crapette.rightPile") : t("crapette.leftPile")}: ${cardName(top)}, ${cards(size)}`;
    const slap = { class: "call", role: "button", "aria-label": `${label}. ${t("crapette.slapPile")}` };
    return h(
      ".pile",
      { role: "img", "aria-label": label, "data-pile": at, "data-quick": true, ...(at === call && slap) },
      top && [size > 1 && under[at] && playingCard(under[at]), playingCard(top, true)],
      h("span.count", size),
    );
  };
  /** @param {Api.Heap} row @param {number} at */
  const myRow = (row, at) => {
    if (watching) return shownRow(row, at);
    const hinted = hints && view.piles.some(({ top }) => row.top && fits(row.top, top));
    return h(
      "button.row",
      { class: hinted && "hint", "aria-label": rowLabel(row, at), "aria-keyshortcuts": at + 1 },
      heap(row),
    );
  };
  return h(
    ".board",
    { key: "board", class: panel && view.started && "stopped", "data-phase": view.phase, "data-hints": hints },
    badge(theirs, "theirs"),
    h(
      ".rows.theirs",
      { class: theirs.in_hand && "in-hand", role: "group", "aria-label": theirs.name },
      theirs.rows.map(shownRow),
    ),
    h(
      ".middle",
      stock(theirs, "theirs", watching ? theirs.name : t("crapette.theirStock")),
      pileOrder(view).map(pile),
      stock(mine, "mine", watching ? mine.name : t("crapette.yourStock")),
      count > 0 && !shout && h("span.countdown", { key: count, role: "timer" }, count),
      shout && h("strong.shout", { key: "shout", role: "alert" }, shout),
      panel && cover(panel, () => scene.cancel()),
    ),
    h("p.status", { role: "status" }, lesson ? h("span.lesson", { key: lesson }, status) : status),
    h(
      ".rows.mine",
      {
        class: mine.in_hand && "in-hand",
        role: "group",
        "aria-label": watching ? mine.name : t("crapette.yourRows"),
        "data-quick": true,
      },
      mine.rows.map(myRow),
    ),
    h(".foot", badge(mine, "mine", watching || client.online), goldButton(scene, act)),
    h(
      "p.unseen",
      { role: "status" },
      pileOrder(view)
        .map((at) => cardName(view.piles[at].top))
        .join(", "),
    ),
  );
}

/** @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
export function animate(element, frames, duration) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
    element?.animate(frames, { duration, easing: "ease-out" });
}

/** The table shakes under the hand that calls. @param {HTMLElement} root */
export function jolt(root) {
  const felt = root.querySelector(".board");
  if (felt) animate(felt, { translate: ["0 0", "0 9px", "-5px -4px", "4px 3px", "0 0"] }, 260);
}

/**
 * Draws, then flies each card from where it was.
 * @param {HTMLElement} root
 * @param {() => void} draw
 * @param {(pile: number) => string} source the selector of where an unseen card came from
 */
export function withMotion(root, draw, source) {
  /** @param {Element} element */
  const place = (element) => element.getBoundingClientRect();
  const shown = () => [...root.querySelectorAll("[data-card]")];
  const before = new Map(shown().map((card) => [card.getAttribute("data-card"), { card, was: place(card) }]));
  draw();
  for (const card of shown()) {
    const known = before.get(card.getAttribute("data-card"));
    if (known?.card === card) continue;
    const pile = card.closest(".pile");
    const origin = pile && root.querySelector(source(Number(pile.getAttribute("data-pile"))));
    const was = known?.was ?? (origin && place(origin));
    if (was) {
      const now = place(card);
      const from = `${was.x + was.width / 2 - now.x - now.width / 2}px ${was.y - now.y}px`;
      animate(card, { translate: [from, "0 0"], zIndex: [5, 5] }, pile ? 170 : 300);
    } else {
      animate(card, { scale: ["0 1", "1 1"] }, 140);
    }
  }
}
