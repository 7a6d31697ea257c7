// What the board says, and offers, at each moment of a match.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { button, note } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { playingCard } from "./cards.js";
import { clock, lastRound } from "./endings.js";
import { amongStrangers, inRows, mayTake, offeredByMe, rival, sides } from "./seats.js";

/** @import { LiveMatch } from "../client.js" */
/**
 * @typedef {object} Prompt
 * @property {string} [status] The line under the piles.
 * @property {string | null} [countTo] The time of a short countdown between the piles.
 * @property {Child} [panel] Covers the piles while nobody can play.
 * @property {false | ["ready" | "claim" | "take", string]} [act] The gold button's frame and label.
 */

/** The server takes this long to notice a silence (C19). */
const SILENCE_MS = 6000;

/** @param {number} time */
export const secondsTo = (time) => Math.max(0, Math.ceil((time - client.now()) / 1000));

/** @param {number} time */
const timer = (time) => h("p.timer", { role: "timer" }, clock(secondsTo(time)));

/** @param {string} title @param {...Child} body */
const panel = (title, ...body) => h(".notice", { key: "notice" }, h("h2", { "aria-live": "polite" }, title), body);

/** With no view to go by, the countdown runs from the last that was heard. @param {Api.MatchView} view @param {LiveMatch} match */
function cutOff(view, match) {
  const [mine, theirs] = sides(view);
  const title = t("crapette.connectionLost");
  if (!view.started) return panel(title, note(t("crapette.reconnecting")));
  if (theirs.bot) return panel(title, note(t("crapette.botWaits")));
  const told = !mine.connected && theirs.connected && view.ends_at;
  const forfeit = told ? Date.parse(told) : match.heardAt + SILENCE_MS + (mine.grace_ms ?? 0);
  if (!secondsTo(forfeit)) return panel(title, note(t("crapette.reconnecting")));
  return panel(title, timer(forfeit), note(t("crapette.pausedForYou")));
}

/** @param {Api.MatchView} view @returns {Prompt} */
function paused(view) {
  if (view.resume_at) return { status: t("crapette.backMoment"), countTo: view.resume_at };
  if (sides(view)[1].connected) return { panel: panel(t("crapette.paused")) };
  const title = t("crapette.pausedAway", { name: rival(view) });
  return { panel: panel(title, view.ends_at && [timer(Date.parse(view.ends_at)), note(t("crapette.winIfNotBack"))]) };
}

const goal = () =>
  panel(
    t("crapette.goal"),
    h(
      ".run",
      { "aria-hidden": true },
      ["QS", "KH", "AC", "2D"].map((card) => playingCard(card)),
    ),
    note(t("crapette.tapCardsOne")),
  );

/** @param {Api.MatchView} view @param {() => void} quit @returns {Prompt} */
function beforeTheFlip(view, quit) {
  const [[mine, theirs], name] = [sides(view), rival(view)];
  /** @type {Prompt["act"]} */
  const act = !mine.ready && ["ready", t("crapette.ready")];
  const seconds = amongStrangers(view) && view.ends_at ? secondsTo(Date.parse(view.ends_at)) : Infinity;
  const urgent = seconds <= 20;
  let status = act ? t("crapette.sayReady") : t("crapette.waitingFor", { name });
  if (act && theirs.ready && !theirs.bot) status = t("crapette.theyAreReady", { name });
  if (urgent) status += ` · ${clock(seconds)}`;

  if (theirs.bot || amongStrangers(view)) return { status, act, panel: goal() };
  if (!theirs.connected) {
    const title = offeredByMe(view) ? t("crapette.rematchOffered") : t("crapette.notHere", { name });
    const out = view.offered_by && !offeredByMe(view) ? t("crapette.noThanks") : t("crapette.callOff");
    return { status, act, panel: panel(title, note(t("crapette.startsWhenBoth")), button(out, quit)) };
  }
  if (!view.offered_by || offeredByMe(view) || !act) return { status, act, panel: goal() };
  return { status, act, panel: panel(t("crapette.wantsRematch", { name }), button(t("crapette.noThanks"), quit)) };
}

/** @param {Api.MatchView} view @param {LiveMatch} match @param {() => void} quit @returns {Prompt} */
export function prompt(view, match, quit) {
  const [mine] = sides(view);
  if (match.quitting) return { panel: panel(t(`crapette.quitting.${match.quitting}`), note(unsent())) };
  if (!match.view) return { status: t("crapette.connecting"), panel: !view.started && goal() };
  if (!client.online) return { panel: cutOff(view, match) };
  if (!view.started) return beforeTheFlip(view, quit);
  if (view.phase === "paused") return paused(view);
  const countTo = view.ends_at ?? view.wake_at;
  if (view.phase === "claiming") {
    if (inRows(mine)) return { status: t("crapette.callsCrapette", { name: rival(view) }), countTo };
    return { status: t("crapette.callTakeSmaller"), countTo, act: ["claim", "¡Crapette!"] };
  }
  if (view.phase === "flipping") {
    return {
      status: lastRound(view) ?? t("crapette.flipping"),
      countTo,
      act: !mine.ready && ["ready", t("crapette.ready")],
    };
  }
  return mayTake(view) ? { status: t("crapette.takeHides"), act: ["take", t("crapette.takeInHand")] } : {};
}

/** Said under a Cancel or a Resign that the server does not have yet. */
export const unsent = () => !client.online && t("crapette.sentOnReturn");
