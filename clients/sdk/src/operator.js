// What the moderators have told this player: a warning, or a ban.

import { together } from "./emitter.js";
import { Timers } from "./timers.js";
import { language, t } from "./words/language.js";
import { moment } from "./words/times.js";

/** @import { DealtClient } from "./client.js" */

const SOONEST_MS = 15_000;
/** A ban can also be lifted early, and no timer can wait for a month. */
const LATEST_MS = 10 * 60_000;

/** @param {DealtClient} client */
const appealLink = (client) => ({ label: t("operator.appeal"), url: `${client.baseUrl}/support?lang=${language()}` });

/** Show it until `dismiss.run()` has worked. `text` says how to appeal. @param {DealtClient} client */
export function warningOf(client) {
  const warning = client.me?.warning;
  if (!warning || client.ban) return null;
  async function run() {
    await client.delete(`/v1/me/warnings/${warning?.id}`);
    await client.refreshMe();
  }
  return {
    title: t("operator.warning"),
    reason: warning.reason,
    text: warning.appeal,
    appeal: appealLink(client),
    dismiss: { label: t("operator.understood"), run },
  };
}

/** `text` says how to appeal. @param {DealtClient} client */
export function banOf(client) {
  if (!client.ban) return null;
  const { reason, until, appeal, detail } = client.ban;
  return {
    title: t("operator.suspended"),
    reason: reason ?? detail,
    term: until ? t("operator.until", { time: moment(until) }) : t("operator.forGood"),
    text: appeal ?? "",
    appeal: appealLink(client),
  };
}

/**
 * While the player is banned it asks again now and then, and at the end of the term, so that
 * `client.ban` goes by itself. Returns the function that stops it.
 * @param {DealtClient} client
 */
export function awaitBansEnd(client) {
  const timers = new Timers();
  let stopped = false;
  function wait() {
    if (stopped || !client.ban) return;
    const left = client.ban.until ? client.until(client.ban.until) + 1000 : LATEST_MS;
    timers.start("ban", left > 0 ? Math.min(left, LATEST_MS) : SOONEST_MS, ask);
  }
  const ask = () => client.ban && client.refreshMe().then(wait, wait);
  wait();
  return together(
    client.on("banned", wait),
    // The client looks by itself on coming to the front only if it knows who is playing.
    client.on("front", (front) => front && !client.me && ask()),
    () => ((stopped = true), timers.stopAll()),
  );
}
