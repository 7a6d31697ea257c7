// The player's time zone, on which quiet hours and the times in mail depend.

import { language, t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { field, submit } from "../ui/forms.js";
import { ask } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";
import { kept, remember } from "./kept.js";
import { setting } from "./reach.js";

const phonesZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} timeZone @param {"longGeneric" | "longOffset"} timeZoneName @param {string} tag */
function spelled(timeZone, timeZoneName, tag) {
  try {
    const parts = new Intl.DateTimeFormat(tag, { timeZone, timeZoneName }).formatToParts();
    return parts.find(({ type }) => type === "timeZoneName")?.value ?? timeZone;
  } catch {
    return timeZone; // the server knows it, and this browser does not
  }
}

/** As "UTC-06:00". An id will not do: Etc/GMT+6 is six hours behind. @param {string} zone */
const offset = (zone) => spelled(zone, "longOffset", "en").replace(/^GMT(\+00:00)?/, "UTC");

/** @param {string} zone */
function zoneName(zone) {
  const name = spelled(zone, "longGeneric", language());
  return /^(GMT|UTC)/.test(name) || name === zone ? offset(zone) : `${name} (${offset(zone)})`;
}

/** One zone for each name, from west to east. @param {string} current */
function zones(current) {
  const named = new Map(
    [...(Intl.supportedValuesOf?.("timeZone") ?? []), phonesZone(), current].map((zone) => [zoneName(zone), zone]),
  );
  /** @param {string} name */
  const east = (name) => Number(/UTC([+-]\d\d:\d\d)/.exec(name)?.[1].replace(":", "") ?? 0);
  return [...named].sort(([a], [b]) => east(a) - east(b) || a.localeCompare(b, language()));
}

/** @param {Api.Player} player */
export function zoneSetting({ time_zone: current }) {
  const title = t("account.timeZone");
  return setting(title, zoneName(current), () => {
    const all = zones(current);
    const options = () => all.map(([name, value]) => h("option", { value, selected: value === current }, name));
    return ask(
      title,
      ({ time_zone }) => client.changeMe({ time_zone }),
      () => [field(title, "time_zone", { tag: "select", children: options() }), submit(t("account.save"))],
    );
  });
}

/** For one who has travelled. @param {Api.Player} player */
export function zoneOffer({ id, time_zone: current }) {
  const zone = phonesZone();
  if (!zone || zone === current || zone === kept(id)?.zone || offset(zone) === offset(current)) return null;
  return h(
    ".banner.reach",
    { key: "zone" },
    h("p", t("account.zoneMoved", { zone: zoneName(zone) })),
    h(
      ".pair",
      button(t("account.useZone"), () => client.changeMe({ time_zone: zone })),
      button(t("account.noThanks"), () => remember(id, { zone }), ".quiet"),
    ),
  );
}
