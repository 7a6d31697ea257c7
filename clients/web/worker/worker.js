// The service worker: it opens the app with no network, and shows pushes. The server puts RELEASE
// before it. It keeps the release's files, and where the last tap leads until a page takes it.

/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const APP = `/app/${RELEASE.name}/`;
const TAP = "tap";
const CLIENT_PAGES = /^\/($|account$|[jm]\/(?!.*\/qr\.svg$))/;

async function keepRelease() {
  const cache = await caches.open(RELEASE.name);
  const keep = async (/** @type {string} */ file) => {
    const response = await fetch(file);
    // During a deployment another release may answer, and its file is not marked as final.
    if (!response.headers.get("Cache-Control")?.includes("immutable")) throw new Error(`${file} is not there yet`);
    await cache.put(file, response);
  };
  await Promise.all(RELEASE.files.map(keep));
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => ![RELEASE.name, TAP].includes(name));
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
  for (const open of await worker.clients.matchAll()) open.postMessage({ release: RELEASE.name });
}

/** Ours at once, since the server's may wait on a cold start. The browser looks for a new release meanwhile. @param {FetchEvent} event */
function page(event) {
  // The server's is still fetched, as the navigation's own request: only that can renew a cookie in Safari.
  event.waitUntil(Promise.resolve(event.preloadResponse).catch(() => {}));
  return new Response(RELEASE.page, { headers: RELEASE.headers });
}

/** Any other page, which the browser has already asked for. @param {FetchEvent} event */
const otherPage = async (event) => (await event.preloadResponse) ?? fetch(event.request);

/** @param {Request} request */
const file = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

/** @param {PushMessageData | null} data @returns {Partial<Push>} */
function readPush(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** A browser may end a subscription whose push shows nothing, so every one is shown. @param {Partial<Push>} push */
async function show({ id, title, body, lang, url, badge, silent, player, table }) {
  // Safari ignores the tag, and would show a repeat beside the first.
  for (const earlier of await worker.registration.getNotifications().catch(() => [])) {
    if (id && earlier.data?.id === id) earlier.close();
  }
  await worker.registration.showNotification(title || "Dealt", {
    body,
    lang,
    tag: id,
    silent: Boolean(silent), // a Mac sounds only for an explicit false
    icon: `${APP}icons/192.png`,
    badge: `${APP}icons/badge.png`,
    data: { id, url, player, table },
  });
  if (badge !== undefined) await worker.navigator.setAppBadge?.(badge).catch(() => {});
}

/** Opens what a notification is about, as the player whom it was for. @param {Partial<Push>} push */
async function follow({ url, player }) {
  const [route, query] = (new URL(url ?? "/", location.origin).hash || "#/").split("?");
  const asked = new URLSearchParams(query);
  if (player) asked.set("as", player);
  const hash = `${route}?${asked}`;
  // An app that an iPhone has killed is still listed, but hears no message: it collects this as it starts.
  const tap = new Response(JSON.stringify({ hash, at: Date.now() }));
  await (await caches.open(TAP)).put("/tap", tap);
  const pages = await worker.clients.matchAll({ type: "window" });
  const showing = pages.find((one) => CLIENT_PAGES.test(new URL(one.url).pathname));
  showing?.postMessage({ tapped: true });
  const focused = await showing?.focus().catch(() => null);
  return focused ?? worker.clients.openWindow(`/${hash}`);
}

/** @param {string} path @param {object} body @param {string} [token] */
const post = (path, body, token) =>
  fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  }).then((response) => response.json());

/** The push service has ended our subscription, and no page may be open to make another. */
async function subscribeAgain() {
  const { accounts } = await post("/v1/sign-in/cookie", {});
  if (!accounts.length) return;
  const { web_push_key: applicationServerKey } = await (await fetch("/v1/config")).json();
  if (!applicationServerKey) return;
  const made = await worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const device = { platform: "web", token: made.endpoint, keys: made.toJSON().keys };
  for (const { token } of accounts) await post("/v1/me/devices", device, token);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("push", (event) => event.waitUntil(show(readPush(event.data))));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(follow(event.notification.data ?? {}));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") event.respondWith(CLIENT_PAGES.test(pathname) ? page(event) : otherPage(event));
  else if (pathname.startsWith(APP)) event.respondWith(file(request));
});
