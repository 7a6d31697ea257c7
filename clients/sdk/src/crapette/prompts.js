// What the board says, and offers, at each moment of a match.

import { t } from "../words/language.js";
import { clock, seconds } from "../words/times.js";
import { lastRound } from "./endings.js";
import { eveningOf, watchersLine } from "./evening.js";
import { offerLine } from "./lines.js";
import { SILENCE_MS } from "./match.js";
import {
  amongStrangers,
  awaitsMyAnswer,
  inRows,
  mayTake,
  nameOf,
  nearSeat,
  offeredByMe,
  onlyWatching,
  rival,
  shortName,
  sides,
} from "./seats.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { LiveMatch } from "./match.js" */
/**
 * @typedef {object} Panel It covers the piles while nobody can play.
 * @property {string} title
 * @property {string} [timer] The time left, as "0:42".
 * @property {string} [note]
 * @property {boolean} [goal] It states the goal, and wants a picture of a run of cards.
 * @property {string} [out] The label of a button that calls the match off.
 */
/** @typedef {{ action: "ready" | "claim" | "take" | "line", label: string }} Act The gold button. */
/**
 * @typedef {object} Prompt
 * @property {string} [status] The line under the piles.
 * @property {string | null} [countTo] The time of a short countdown between the piles.
 * @property {Panel} [panel]
 * @property {Act} [act]
 * @property {number} [call] The pile to slap.
 */

/** @returns {Panel} */
const goal = () => ({ title: t("crapette.goal"), goal: true, note: t("crapette.tapCardsOne") });

/** @param {Api.MatchPlayer} mine @returns {Act | undefined} */
const ready = (mine) => (mine.ready ? undefined : { action: "ready", label: t("crapette.ready") });

/** Said under a Cancel or a Resign that the server does not have yet. @param {DealtClient} client */
export const unsent = (client) => (client.online ? undefined : t("crapette.sentOnReturn"));

/** With no view to go by, the countdown runs from the last that was heard. @param {DealtClient} client @param {Api.MatchView} view @param {LiveMatch} match @returns {Panel} */
function cutOff(client, view, match) {
  const [mine, theirs] = sides(view);
  const title = t("crapette.connectionLost");
  if (!view.started || !theirs) return { title, note: t("crapette.reconnecting") };
  if (theirs.bot) return { title, note: t("crapette.botWaits") };
  const told = !mine.connected && theirs.connected && view.ends_at;
  const forfeit = told ? Date.parse(told) : match.heardAt + SILENCE_MS + (mine.grace_ms ?? 0);
  const left = seconds(forfeit - client.now());
  return left
    ? { title, timer: clock(left), note: t("crapette.pausedForYou") }
    : { title, note: t("crapette.reconnecting") };
}

/** @param {DealtClient} client @param {Api.MatchView} view @returns {Prompt} */
function paused(client, view) {
  if (view.resume_at) return { status: t("crapette.backMoment"), countTo: view.resume_at };
  if (sides(view)[1]?.connected) return { panel: { title: t("crapette.paused") } };
  const title = t("crapette.pausedAway", { name: rival(view) });
  if (!view.ends_at) return { panel: { title } };
  return { panel: { title, timer: clock(seconds(client.until(view.ends_at))), note: t("crapette.winIfNotBack") } };
}

/** @param {DealtClient} client @param {Api.MatchView} view @returns {Prompt} */
function beforeTheFlip(client, view) {
  const [[mine, theirs], name] = [sides(view), rival(view)];
  if (!theirs) return {};
  const act = ready(mine);
  const hurried = amongStrangers(view) || view.offer === "next_in_line" || view.evening?.line.length;
  const left = hurried && view.ends_at ? seconds(client.until(view.ends_at)) : Infinity;
  let status = act ? t("crapette.sayReady") : t("crapette.waitingFor", { name });
  if (act && theirs.ready && !theirs.bot) status = t("crapette.theyAreReady", { name });
  if (left <= 30) status += ` · ${clock(left)}`;

  if (theirs.bot || amongStrangers(view)) return { status, act, panel: goal() };
  if (view.offer === "next_in_line") {
    return {
      status,
      act,
      panel: { title: t("crapette.evening.youMeet", { name }), out: t("crapette.evening.sitOut") },
    };
  }
  if (awaitsMyAnswer(view)) {
    const panel = { title: offerLine(view), out: t("crapette.noThanks") };
    return { act: { action: "ready", label: t("crapette.accept") }, panel };
  }
  if (theirs.connected && !theirs.awaited) return { status, act, panel: goal() };
  const title = offeredByMe(view) ? offerLine(view) : t("crapette.notHere", { name });
  return { status, act, panel: { title, note: t("crapette.startsWhenBoth"), out: t("crapette.callOff") } };
}

/** The smaller pile. Of two alike, my own (C11). @param {Api.MatchView} view @param {number} seat */
const smaller = ({ piles }, seat) => (piles[1 - seat].size < piles[seat].size ? 1 - seat : seat);

/** @param {DealtClient} client @param {Api.MatchView} view @returns {Prompt} */
function lookingOn(client, view) {
  const way = eveningOf(client, view)?.line;
  /** @type {Prompt} */
  const mine = {
    status: watchersLine(client, view),
    act: way?.gold ? { action: "line", label: way.label } : undefined,
  };
  const [one, other] = view.players.map(({ name }) => shortName(name));
  if (!client.online) return { panel: { title: t("crapette.connectionLost"), note: t("crapette.reconnecting") } };
  if (!view.started) {
    return {
      ...mine,
      panel: { title: t("crapette.evening.meet", { one, other }), note: t("crapette.evening.whenReady") },
    };
  }
  if (view.phase === "playing") return mine;
  if (view.phase === "flipping") return { ...mine, status: lastRound(view) ?? mine.status, countTo: view.ends_at };
  if (view.phase === "claiming") {
    const name = nameOf(view, view.players.find((player) => !inRows(player))?.id);
    return { ...mine, status: t("crapette.outOfCards", { name }) };
  }
  if (view.resume_at) return { ...mine, countTo: view.resume_at };
  const name = nameOf(view, view.players.find(({ connected }) => !connected)?.id);
  const timer = view.ends_at ? clock(seconds(client.until(view.ends_at))) : undefined;
  return { ...mine, panel: { title: t("crapette.pausedAway", { name }), timer } };
}

/** @param {DealtClient} client @param {Api.MatchView} view @param {LiveMatch} match @returns {Prompt} */
export function prompt(client, view, match) {
  const [mine] = sides(view);
  if (match.quitting) return { panel: { title: t(`crapette.quitting.${match.quitting}`), note: unsent(client) } };
  if (onlyWatching(view) && match.view) return lookingOn(client, view);
  if (!match.view) return { status: t("crapette.connecting"), panel: view.started ? undefined : goal() };
  if (!client.online) return { panel: cutOff(client, view, match) };
  if (!view.started) return beforeTheFlip(client, view);
  if (view.phase === "paused") return paused(client, view);
  const countTo = view.ends_at ?? view.wake_at;
  if (view.phase === "claiming") {
    if (inRows(mine)) return { status: t("crapette.outOfCards", { name: rival(view) }), countTo };
    const call = smaller(view, nearSeat(view));
    return { status: t("crapette.slapTheSmaller"), call, act: { action: "claim", label: "¡Crapette!" } };
  }
  if (view.phase === "flipping")
    return { status: lastRound(view) ?? t("crapette.flipping"), countTo, act: ready(mine) };
  if (!mayTake(view)) return {};
  return { status: t("crapette.takeHides"), act: { action: "take", label: t("crapette.takeInHand") } };
}

/** What a search for a rival has to say. @param {DealtClient} client @param {Api.MatchView} view */
export function searchLine(client, { held_until: held, offer_bot: alone }) {
  if (!client.online) return t("crapette.reconnecting");
  if (held) return t("crapette.heldBack", { time: clock(seconds(client.until(held))) });
  return alone ? t("crapette.nobodyYet") : t("crapette.matchStartsHere");
}
