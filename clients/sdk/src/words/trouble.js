// What has gone wrong, in the player's words.

import { DealtError, isPassing } from "../errors.js";
import { megabytes, t } from "./language.js";
import { moment, timeLeft } from "./times.js";

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof DealtError)) return t("shared.broken");
  const { code, detail, field, retryAfter } = error;
  if (code === "network" || !detail) return t("shared.offline");
  if (code === "rate_limited" && retryAfter && /\d s\b/.test(detail)) {
    return t("shared.wait", { time: timeLeft(retryAfter * 1000) });
  }
  // The API's words are for programmers too: they start with the field's path, and count in bytes.
  const said = detail.startsWith(`${field}: `) ? detail.slice(`${field}: `.length) : detail;
  const sized = said.replace(/(\d{6,}) bytes/, (_, bytes) => megabytes(Number(bytes)));
  return sized[0].toUpperCase() + sized.slice(1);
}

/** Whether a Remote's value is old because the server cannot be had. @param {{ error: unknown, client: { reachable: boolean } }} remote */
export const isCutOff = ({ error, client }) => !client.reachable || isPassing(error);

/** The line to show with a Remote's value, or null while it is live. @param {{ lastSeen: number | null, error: unknown, client: { reachable: boolean } }} remote */
export function freshness(remote) {
  if (remote.lastSeen === null) return null;
  const time = moment(remote.lastSeen);
  return isCutOff(remote) ? t("shared.lastSeenOffline", { time }) : t("shared.lastSeen", { time });
}
