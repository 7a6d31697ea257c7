// Which screen shows. A screen gets `show` to draw with, and `keep` for whatever must stop with it.

import { accountScreen } from "./account/account.js";
import { decksScreen } from "./account/decks.js";
import { matchScreen } from "./crapette/match.js";
import { followNotices } from "./dealt/notices.js";
import { newTableScreen } from "./dealt/setup.js";
import { tableScreen } from "./dealt/table.js";
import { homeScreen } from "./home.js";
import { inviteScreen } from "./joining.js";
import { rulesScreen } from "./rules.js";
import { become, client, go, me } from "./session.js";
import { h, update } from "./ui/dom.js";
import { explain } from "./ui/feedback.js";
import { bar, button, link } from "./ui/widgets.js";
import { t } from "./ui/words.js";

const OPEN = { "": homeScreen, rules: rulesScreen, account: accountScreen, j: inviteScreen, m: inviteScreen };
const PRIVATE = { new: newTableScreen, table: tableScreen, match: matchScreen, decks: decksScreen };

let stops = [];

async function route() {
  stops.forEach((stop) => stop());
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const mine = (stops = []);
  const [, name = "", id] = (location.hash.slice(1) || location.pathname).split("/");
  const main = h("main", { class: `at-${name.replace(/\W/g, "")}` });
  document.getElementById("app").replaceChildren(main);
  scrollTo(0, 0);

  const show = (...children) => {
    if (mine !== stops) return;
    update(main, children);
    document.querySelectorAll("dialog").forEach((dialog) => dialog.draw());
    const heading = main.querySelector("h1");
    document.title = name ? `${heading.textContent} · Dealt` : "Dealt";
    // Only when nothing has the focus: on arriving, or when what had it has gone.
    if (document.activeElement === document.body) heading.focus({ preventScroll: true });
  };
  const fail = (error) =>
    show(bar(t("Vaya…", "Oh dear…")), h(".empty", { key: "failed" }, h("p", explain(error)),
      error.status === 404 ? link(t("Al inicio", "Home"), "#/") : button(t("Reintentar", "Try again"), route)));
  const keep = (...more) => (mine === stops ? mine.push(...more) : more.forEach((stop) => stop()));

  try {
    if (!me) become(await client.restore().catch((error) => (error.status === 401 ? null : Promise.reject(error))));
    const screens = { ...OPEN, ...(me && PRIVATE) };
    const screen = Object.hasOwn(screens, name) ? screens[name] : homeScreen;
    if (mine === stops) await screen({ show, fail, keep, main, name, id });
  } catch (error) {
    fail(error);
  }
}

client.on("signedOut", () => me && (become(null), go("#/")));
addEventListener("popstate", route);
addEventListener("online", () => client.connect());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  client.connect();
  client.send({ action: "ping" }); // a phone may have killed the socket in silence
});
followNotices();
route();
