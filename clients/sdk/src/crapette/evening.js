// An evening as a screen shows it: who is here, their wins, and who plays next.

import { DealtError } from "../errors.js";
import { t } from "../words/language.js";
import { seconds } from "../words/times.js";
import { nameOf, onlyWatching } from "./seats.js";

/** @import * as Api from "../api.js" */
/** @import { DealtClient } from "../client.js" */
/** @import { Way } from "./result.js" */
/**
 * @typedef {object} Guest
 * @property {string} id
 * @property {string} name
 * @property {number} hue Picks their colour, which stays the same all evening.
 * @property {boolean} me
 * @property {number} wins
 * @property {string} doing "Playing", "Plays next", "Away" and so on.
 * @property {(() => Promise<unknown>) | null} sendAway For a player to use on a watcher.
 */
/**
 * @typedef {object} EveningState
 * @property {Guest[]} guests Everyone who is here, the most wins first.
 * @property {number} watching How many are looking on now.
 * @property {string | null} next Who meets whom, and in how many seconds.
 * @property {Way | null} line Joins the line, or leaves it.
 * @property {(() => Promise<unknown>) | null} leave For a watcher to give up their place.
 * @property {() => Promise<Api.EveningInvite>} invite The link that brings more watchers.
 */

/** @param {Api.MatchView} view @param {string | undefined} id */
const placeInLine = ({ evening }, id) => (id ? (evening?.line.indexOf(id) ?? -1) + 1 : 0);

/** @param {Api.MatchView} view @param {Api.MatchPlayer | Api.MatchWatcher} person */
function doing(view, { id, connected }) {
  const place = placeInLine(view, id);
  const seated = view.players.some((player) => player.id === id);
  if (seated && view.phase !== "finished") return t("crapette.evening.playing");
  if (!connected) return t(place ? "crapette.evening.awayInLine" : "crapette.evening.away");
  if (place) return place === 1 ? t("crapette.evening.first") : t("crapette.evening.inLine", { place });
  return t(id === view.winner ? "crapette.evening.staysOn" : "crapette.evening.watching");
}

/** To a watcher, under the piles. @param {DealtClient} client @param {Api.MatchView} view */
export function watchersLine(client, view) {
  const place = placeInLine(view, client.me?.id);
  if (!place) return t("crapette.evening.youWatch");
  return place === 1 ? t("crapette.evening.youAreNext") : t("crapette.evening.yourPlace", { place });
}

/** @param {DealtClient} client @param {Api.MatchView} view @param {Api.Evening} evening @returns {Way | null} */
function lineWay(client, view, evening) {
  const path = /** @type {const} */ (`/v1/matches/${view.id}/line`);
  if (placeInLine(view, client.me?.id)) {
    return { key: "leave-line", label: t("crapette.evening.leaveLine"), gold: false, run: () => client.delete(path) };
  }
  if (!evening.can_join_line || !evening.watchers.length) return null;
  return { key: "join-line", label: t("crapette.evening.playNext"), gold: true, run: () => client.put(path) };
}

/** Null unless the match is between friends. @param {DealtClient} client @param {Api.MatchView} view @returns {EveningState | null} */
export function eveningOf(client, view) {
  const { evening } = view;
  if (!evening) return null;
  const me = client.me?.id ?? "";
  /** @param {string} id */
  const removing = (id) => () => client.delete(`/v1/matches/${view.id}/watchers/${id}`);
  const guests = [...view.players, ...evening.watchers].map((person, at) => ({
    id: person.id,
    name: person.name,
    hue: person.id.charCodeAt(0) + person.id.charCodeAt(person.id.length - 1),
    me: person.id === me,
    wins: evening.wins.find(({ player }) => player === person.id)?.wins ?? 0,
    doing: doing(view, person),
    sendAway: at >= view.players.length && !onlyWatching(view) ? removing(person.id) : null,
  }));
  const [one, other] = evening.up_next.map((id) => nameOf(view, id));
  return {
    guests: guests.sort((a, b) => b.wins - a.wins),
    watching: evening.watchers.filter(({ connected }) => connected).length,
    next:
      evening.next_at && t("crapette.evening.upNext", { one, other, seconds: seconds(client.until(evening.next_at)) }),
    line: lineWay(client, view, evening),
    leave: onlyWatching(view) ? removing(me) : null,
    invite: () => client.get(`/v1/matches/${view.id}/invite`),
  };
}

/** The view of the match that the evening has moved on to. @param {DealtClient} client @param {string} id */
export const followEvening = (client, id) =>
  client.get(`/v1/matches/${id}`).catch((error) => {
    throw error.code === "not_found" ? new DealtError({ ...error, detail: t("crapette.evening.wentOn") }) : error;
  });
