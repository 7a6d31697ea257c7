// Which screen shows. A screen gets `show` to draw with, and `keep` for whatever must stop with it.

import { accountScreen, myData } from "./account/account.js";
import { decksScreen } from "./account/decks.js";
import { followInvites, matchScreen } from "./crapette/match.js";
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

const OPEN = { home: homeScreen, rules: rulesScreen, account: accountScreen, j: inviteScreen, m: inviteScreen };
const PRIVATE = { new: newTableScreen, table: tableScreen, match: matchScreen, decks: decksScreen };

let stops = [];

function failure(error) {
  const ways = {
    not_found: link(t("Al inicio", "Home"), "/#/"),
    banned: button(t("Salir", "Sign out"), () => client.signOut()),
  };
  const way = ways[error.code] ?? button(t("Reintentar", "Try again"), route);
  return [
    bar(t("Vaya…", "Oh dear…")),
    h(".empty", { key: "failed" }, h("p", explain(error)), way),
    error.code === "banned" && myData(), // which is still theirs to take or delete
  ];
}

async function route() {
  stops.forEach((stop) => stop());
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const mine = (stops = []);
  const [, name = "", id] = (location.hash.slice(1) || location.pathname).split("/");
  const main = h("main");
  document.getElementById("app").replaceChildren(main);
  scrollTo(0, 0);

  const show = (...children) => {
    if (mine !== stops) return;
    const [arriving, focused] = [!main.firstChild, document.activeElement];
    update(main, children);
    document.querySelectorAll("dialog").forEach((dialog) => dialog.draw());
    const heading = main.querySelector("h1");
    document.title = name ? `${heading.textContent} · Dealt` : "Dealt";
    if (arriving || !focused.isConnected) heading.focus({ preventScroll: true });
  };
  const fail = (error) => show(failure(error));
  const keep = (...more) => (mine === stops ? mine.push(...more) : more.forEach((stop) => stop()));

  try {
    if (!me) become(await client.restore().catch((error) => (error.status === 401 ? null : Promise.reject(error))));
    const screens = { ...OPEN, ...(me && PRIVATE) };
    const screen = Object.hasOwn(screens, name) ? name : "home";
    main.className = `at-${screen}`;
    if (mine === stops) await screens[screen]({ show, fail, keep, main, name, id });
  } catch (error) {
    fail(error);
  }
}

client.on("signedOut", () => {
  become(null);
  go(location.hash && "#/"); // an invite, or the page for deletion, stays
});
addEventListener("popstate", route);
addEventListener("online", () => client.connect());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  client.connect();
  client.send({ action: "ping" }); // a phone may have killed the socket in silence
});
followNotices();
followInvites();
route();
