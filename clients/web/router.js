// Which screen shows, and drawing it from the store.

import { whereabouts } from "./navigation.js";
import { DealtError, isPassing, retryDelay, t } from "./sdk.js";
import { client, me, restore } from "./session.js";
import { Cell, redraw, subscribe } from "./store.js";
import { h, update } from "./ui/dom.js";
import { forgetChoices } from "./ui/drafts.js";
import { explain } from "./ui/feedback.js";
import { closeSheets, closeTopSheet } from "./ui/sheets.js";
import { watchingControls } from "./ui/taps.js";
import { bar, button, link, note, spinner } from "./ui/widgets.js";

/** Goes before the tab's title, as in "(2) Dealt". */
export const titlePrefix = new Cell("");

/** @type {Routes} */
let routes = {};
/** @type {(() => unknown)[]} */
let stops = [];
let showing = "";

/** @param {Routes} all */
export function startRouter(all) {
  routes = all;
  addEventListener("popstate", (event) => {
    const fromSheet = event.state?.under && location.href === showing;
    // A sheet that was closed by a tap leaves its entry behind, and Back goes on past it.
    if (!fromSheet) open();
    else if (!closeTopSheet()) history.back();
  });
  return open();
}

/** @param {ScreenContext} context */
function routeFor({ name, query }) {
  if (!Object.hasOwn(routes, name)) return "home";
  const mine = me.value && [null, me.value.id].includes(query.get("as"));
  return mine || routes[name].public ? name : "signin";
}

/** @param {unknown} error @param {() => unknown} retry */
export const failure = (error, retry) => [
  bar(t("shared.failed"), null, "/#/"),
  h(
    ".empty",
    { key: "failed" },
    h("p", { role: "alert" }, explain(error)),
    isPassing(error) ? [note(t("shared.retrying")), button(t("shared.retry"), retry)] : link(t("shared.home"), "/#/"),
  ),
];

/** @param {HTMLElement} main @param {Child} children */
function paint(main, children) {
  const focused = document.activeElement;
  const arriving = !main.querySelector("h1");
  watchingControls(main, () => update(main, children));
  const heading = main.querySelector("h1");
  const named = heading && !main.matches(".at-home");
  document.title = titlePrefix.value + (named ? `${heading.textContent} · Dealt` : "Dealt");
  if (arriving || !focused?.isConnected) heading?.focus({ preventScroll: true });
}

/** @param {number} failures how often this screen has failed to load, in a row */
async function open(failures = 0) {
  stops.forEach((stop) => stop());
  showing = location.href;
  closeSheets();
  forgetChoices();
  const mine = (stops = /** @type {(() => unknown)[]} */ ([]));
  const main = h("main");
  document.getElementById("app")?.replaceChildren(main);
  scrollTo(0, 0);

  /** @type {() => Child} */
  let render = spinner;
  /** @type {ScreenContext} */
  const context = {
    ...whereabouts(),
    main,
    keep: (...more) => void (mine === stops ? mine.push(...more) : more.forEach((stop) => stop())),
    show(next) {
      render = next;
      if (mine === stops) redraw();
    },
    fail(error) {
      if (mine !== stops) return;
      closeSheets(); // they draw what the screen has just lost
      if (error instanceof DealtError && error.code === "banned") return routes.banned.screen({ ...context, error });
      const retry = () => open(failures + 1);
      context.show(() => failure(error, retry));
      if (!isPassing(error)) return;
      const timer = setTimeout(retry, retryDelay(failures + 2));
      context.keep(() => clearTimeout(timer));
    },
  };
  context.keep(subscribe(() => paint(main, render())));
  context.show(spinner);

  try {
    await restore();
    if (client.ban) throw client.ban;
    context.keep(client.on("banned", context.fail));
    const name = routeFor(context);
    main.className = `at-${name}`;
    if (mine === stops) await routes[name].screen(context);
  } catch (error) {
    context.fail(error);
  }
}
