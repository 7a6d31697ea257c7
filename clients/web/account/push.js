// This browser's push subscription. It has one, which every kept account shares.

import { go } from "../navigation.js";
import { Remote } from "../remote.js";
import { hasEnded, t } from "../sdk.js";
import { client, clientOf, DAY_MS, me, onPlayer } from "../session.js";
import { storage } from "../storage.js";
import { Cell, changed, onReset } from "../store.js";
import { refusal } from "../ui/feedback.js";
import { bytesOf } from "./base64url.js";
import { activeRegistration, registration } from "./installing.js";
import { kept, keptAccounts, remember } from "./kept.js";

const SWITCHED_OFF = "dealt.no-push";
const TAP_LASTS_MS = 60_000;

/** What the server can reach the player by. @type {Remote<Api.Reach>} */
export const reach = new Remote(() => client.get("/v1/me/reach"));
onReset(() => reach.reset());

export const refreshReach = () => reach.refresh();

/** Whether the last check of the subscription is over. */
export const pushChecked = new Cell(false);

// An iPad calls itself a Mac.
const isApplePhone = () => /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** @returns {"on" | "off" | "blocked" | "install" | "unsupported" | "unoffered"} */
export function pushState() {
  if (client.config.value?.web_push_key === null) return "unoffered";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return isApplePhone() && !isInstalled() && isSecureContext ? "install" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && kept(me.value?.id)?.push ? "on" : "off";
}

/** Subscribes, and tells the server for each account that it has not told today. @param {boolean} surely */
async function subscribe(surely) {
  const pushes = (await activeRegistration())?.pushManager;
  if (!pushes) throw new DOMException("No service worker");
  let subscription = await pushes.getSubscription();
  /** @param {import("./kept.js").Kept} account */
  const isDue = ({ push }) =>
    surely || !push || push.endpoint !== subscription?.endpoint || push.at < Date.now() - DAY_MS;
  if (!keptAccounts().some(isDue)) return;

  const { web_push_key: offered } = await clientOf().get("/v1/config");
  if (!offered) throw new DOMException("This server sends no web pushes");
  const key = bytesOf(offered);
  const madeWith = subscription?.options.applicationServerKey;
  if (madeWith && String(new Uint8Array(madeWith)) !== String(key)) await subscription?.unsubscribe();
  subscription = await pushes.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint } = subscription;
  /** @type {Api.DeviceRequest} */
  const device = {
    platform: "web",
    token: endpoint,
    keys: /** @type {Api.SubscriptionKeys} */ (subscription.toJSON().keys),
  };
  for (const { token, player } of keptAccounts().filter(isDue)) {
    await clientOf(token)
      .post("/v1/me/devices", device)
      .then(() => remember(player.id, { push: { at: Date.now(), endpoint } }))
      .catch((error) => player.id === me.value?.id && Promise.reject(error));
  }
  if (reach.value) await refreshReach();
}

/** @type {Promise<unknown>} */
let changing = Promise.resolve();

/** One change of the subscription at a time, or one could drop what another has just made. @param {() => unknown} change */
function inTurn(change) {
  const done = changing.then(change);
  changing = done.catch(() => {});
  return done;
}

/** Call it first thing in a tap's handler: Safari asks only then. */
export async function turnPushOn() {
  const permission = await Notification.requestPermission();
  changed();
  if (permission !== "granted") return;
  storage.removeItem(SWITCHED_OFF);
  await inTurn(() => subscribe(true)).catch((error) => {
    if (!(error instanceof DOMException) && error.field !== "token") throw error;
    throw refusal(t("account.pushFailed"));
  });
}

const unsubscribe = async () => (await (await registration())?.pushManager?.getSubscription())?.unsubscribe();

export const turnPushOff = () => inTurn(dropDevices);

async function dropDevices() {
  for (const { token, player } of keptAccounts().filter(({ push }) => push)) {
    const theirs = clientOf(token);
    // A session that has ended took its devices with it.
    const { devices } = await theirs
      .get("/v1/me/reach")
      .catch((error) => (hasEnded(error) ? { devices: [] } : Promise.reject(error)));
    for (const { id } of devices.filter((one) => one.this_session)) await theirs.delete(`/v1/me/devices/${id}`);
    remember(player.id, { push: undefined });
  }
  storage.setItem(SWITCHED_OFF, "1");
  await unsubscribe();
  await refreshReach();
}

/** @param {(about: { player?: string, table?: string }) => unknown} isDone */
export async function closeNotifications(isDone) {
  const found = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  const showing = (await found?.getNotifications?.().catch(() => [])) ?? [];
  showing.filter(({ data }) => isDone(data ?? {})).forEach((notification) => notification.close());
}

/** A push service can end a subscription without telling the browser. Only the server then knows. */
async function dropIfDead() {
  const id = me.value?.id;
  const { devices } = await client.get("/v1/me/reach");
  const alive = devices.some(({ platform, this_session, working }) => platform === "web" && this_session && working);
  if (alive || id !== me.value?.id) return;
  for (const { player } of keptAccounts()) remember(player.id, { push: undefined });
  changed();
  await unsubscribe();
}

/** A failure leaves pushes off, which the player is shown, and the next visit tries again. */
async function keepSubscribed() {
  if (pushState() === "on") await dropIfDead().catch(() => {});
  const wanted = ["on", "off"].includes(pushState()) && Notification.permission === "granted";
  if (wanted && !storage.getItem(SWITCHED_OFF)) await subscribe(false).catch(() => {});
  if (pushState() !== "on" && !client.config.value) await client.config.refresh();
}

const checkSubscription = () => inTurn(() => me.value && keepSubscribed());

/**
 * Opens what a tapped notification is about. The worker leaves it in a cache, since an app that an
 * iPhone has killed hears no message.
 * @param {"pushState" | "replaceState"} [how]
 */
async function followTap(how) {
  const left = await globalThis.caches?.match("/tap", { cacheName: "tap" }).catch(() => undefined);
  const tap = await left?.json();
  if (tap && (await caches.delete("tap")) && tap.at > Date.now() - TAP_LASTS_MS) go(tap.hash, how);
}

export function startPush() {
  followTap("replaceState");
  navigator.serviceWorker?.addEventListener("message", ({ data }) => data.tapped && followTap());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    followTap();
    inTurn(() => pushState() === "on" && keepSubscribed());
  });
  onPlayer(async (_, before) => {
    pushChecked.value = false;
    if (before && !kept(before)) await closeNotifications(({ player }) => !kept(player));
    if (before && !keptAccounts().length) await unsubscribe().catch(() => {});
    else await checkSubscription();
    pushChecked.value = true;
  });
}
