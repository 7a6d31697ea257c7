// Times and durations.

import { regional, t } from "./language.js";

/** @param {string | number} time @param {Intl.DateTimeFormatOptions} parts */
export const moment = (time, parts = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" }) =>
  new Date(time).toLocaleString(regional(), parts);

/** As "5 Jan 2027". @param {string | number} time */
export const day = (time) => moment(time, { day: "numeric", month: "short", year: "numeric" });

/** As "2 d 3 h" or "5 min". @param {number} ms */
export function timeLeft(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  const hours = Math.floor(minutes / 60);
  const parts = hours >= 48 ? { days: Math.floor(hours / 24), hours: hours % 24 } : { hours, minutes: minutes % 60 };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count ? t(`shared.unit.${unit}`, { count }) : []))
    .join(" ");
}

/** As "5 min ago". @param {number} ms */
export function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return t("shared.now");
  const unit = minutes < 60 ? 1 : minutes < 48 * 60 ? 60 : 24 * 60;
  return t("shared.ago", { time: timeLeft((minutes - (minutes % unit)) * 60_000) });
}

/** As "1:07". @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Whole seconds left, for a countdown. @param {number} ms */
export const seconds = (ms) => Math.max(0, Math.ceil(ms / 1000));
