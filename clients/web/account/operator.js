// What the operator has to say: the banner, a warning, or a ban.

import { awaitBansEnd, banOf, warningOf } from "../sdk.js";
import { client, me } from "../session.js";
import { h } from "../ui/dom.js";
import { sheet } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";

export const bannerLine = () =>
  me.value?.banner && h("p.banner", { key: "banner", role: "status", dir: "auto" }, me.value.banner);

/** @param {{ reason: string, text: string, appeal: { label: string, url: string } }} told */
const reasonAndAppeal = ({ reason, text, appeal }) => [
  h("p", h("b", { dir: "auto" }, reason)),
  note(text, " ", h("a.inline", { href: appeal.url, target: "_blank" }, appeal.label)),
];

/** @param {() => unknown} [then] */
function warningBody(then) {
  const warning = warningOf(client);
  return (
    warning && [
      reasonAndAppeal(warning),
      button(warning.dismiss.label, () => warning.dismiss.run().then(then), ".main"),
    ]
  );
}

/** It stays on the first screen until the player has said that they understand it. */
export function warningPanel() {
  const title = warningOf(client)?.title;
  return title && h("section.panel", { key: "warning" }, h("h2", title), warningBody());
}

/** A warning that comes during a visit is shown at once, but never over a match. */
export const showWarnings = () =>
  client.on("accountNotice", ({ kind }) => {
    const title = kind === "warned" && warningOf(client)?.title;
    if (title && !document.querySelector(".at-home, .at-match")) sheet(title, (close) => warningBody(close));
  });

export function banPanel() {
  const ban = banOf(client);
  if (!ban) return null;
  const [reason, appeal] = reasonAndAppeal(ban);
  return h("section.panel", { key: "ban" }, reason, h("p", ban.term), appeal);
}

/** The app starts afresh when the ban is over. @param {ScreenContext} context */
export function leaveWhenUnbanned({ keep }) {
  const stop = client.on("player", (player) => player && !client.ban && location.reload());
  keep(awaitBansEnd(client), stop, client.on("session", stop));
}
