// The service worker, from the page's side: starting it, and moving to a new release.

import { whereabouts } from "../navigation.js";
import { me, onPlayer } from "../session.js";
import { Cell } from "../store.js";
import { pageFact } from "./legal.js";

const HOUR_MS = 3600 * 1000;

/** The browser's own offer to install the app, where it makes one. */
export const installOffer = new Cell(/** @type {(Event & { prompt(): Promise<unknown> }) | null} */ (null));

/** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
let registered;
let checkedAt = Date.now();
let outdated = false;
let touched = false;

/** The page's policy takes a script's address only from here. */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("worker", { createScriptURL: () => "/sw.js" });

/** Undefined where there can be no worker: on plain http, and in some private windows. */
export function registration() {
  const register = async () => navigator.serviceWorker?.register(policy?.createScriptURL("") ?? "/sw.js");
  return (registered ??= register().catch(() => (registered = undefined)));
}

/** The registration, once its worker has started. */
export async function activeRegistration() {
  const found = await registration();
  const coming = found?.installing ?? found?.waiting;
  if (found?.active || !coming) return found?.active ? found : undefined;
  while (!found?.active && coming.state !== "redundant") {
    await new Promise((resume) => coming.addEventListener("statechange", resume, { once: true }));
  }
  if (found?.active) return found;
  registered = undefined; // its files did not all come, so the next call starts again
}

/** An installed app can stay open for weeks. It reloads when that interrupts nothing, as before the first touch. */
function moveToNewRelease() {
  const { name, id } = whereabouts();
  // An import's file, and what was changed in its preview, are only in memory.
  const busy = name === "match" || (name === "decks" && id === "import");
  const idle = document.hidden || !touched ? !busy : name === "";
  if (outdated && idle && navigator.onLine && !document.querySelector("dialog")) location.reload();
}

export function startInstalling() {
  addEventListener("beforeinstallprompt", (event) => (installOffer.value = /** @type {any} */ (event)));
  if (!navigator.serviceWorker) return;
  // Somebody who only glances at an invite is spared the request.
  if (/^\/[jm]\//.test(location.pathname)) onPlayer(() => me.value && registration());
  else registration();
  navigator.serviceWorker.onmessage = ({ data }) => {
    if (data.release) outdated = data.release !== pageFact("release");
    if (document.hidden || !touched) moveToNewRelease();
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touched = true), { once: true });
  addEventListener("popstate", moveToNewRelease);
  document.addEventListener("visibilitychange", async () => {
    moveToNewRelease();
    if (document.hidden || checkedAt > Date.now() - HOUR_MS) return;
    checkedAt = Date.now();
    await (await registered)?.update().catch(() => (checkedAt = 0));
  });
}
