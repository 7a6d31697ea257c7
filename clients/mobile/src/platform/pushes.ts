// Pushes straight from APNs and FCM. Expo's own push service has no part in them.

import { type Destination, destinationOf, t } from "dealt-sdk";
import { isRunningInExpoGo } from "expo";
import * as Notifications from "expo-notifications";
import { Linking, Platform } from "react-native";

import { client } from "@/client";
import { Store } from "@/ui/store";

import { destinationOfPush } from "./routes";

export type PushState = "unknown" | "unsupported" | "off" | "blocked" | "on";

export const pushState = new Store<PushState>("unknown");

const { HIGH, DEFAULT, LOW } = Notifications.AndroidImportance;
/** On Android only a channel decides whether a push sounds, so quiet hours have one of their own. */
const CHANNELS = { cards: HIGH, matches: HIGH, tables: DEFAULT, quiet: LOW };

const platform = Platform.OS === "ios" ? "apns" : "fcm";
const possible = !isRunningInExpoGo();

/** Making one again only renames it, which is how the names follow the language. */
const makeChannels = () =>
  Promise.all(
    Object.entries(CHANNELS).map(([id, importance]) =>
      Notifications.setNotificationChannelAsync(id, { name: t(`mobile.channel.${id}`), importance }),
    ),
  );

async function register(token: string): Promise<void> {
  if (!client.me) return;
  const { push } = await client.post("/v1/me/devices", { platform, token });
  pushState.set(push ? "on" : "unsupported");
}

/** Registers this phone if the player has allowed it. It never asks. */
export async function checkPushes(): Promise<void> {
  if (!possible) return pushState.set("unsupported");
  if (Platform.OS === "android") await makeChannels();
  const { granted, canAskAgain } = await Notifications.getPermissionsAsync();
  if (!granted) return pushState.set(canAskAgain ? "off" : "blocked");
  await register((await Notifications.getDevicePushTokenAsync()).data);
}

export async function turnPushesOn(): Promise<void> {
  if (pushState.get() === "blocked") return Linking.openSettings();
  await Notifications.requestPermissionsAsync();
  await checkPushes();
}

export const setBadge = (count: number): void => void Notifications.setBadgeCountAsync(count);

/** Of one that Firebase showed by itself, with the app in the background, only the tag is known: its notice's id. */
async function destinationOfShown(shown: Notifications.Notification): Promise<Destination | null> {
  const tag = /[?&]tag=(\w+)/.exec(shown.request.identifier)?.[1];
  if (!tag || !client.me) return destinationOfPush(shown, client.me?.id);
  const notice = () => client.inbox.value?.items.find(({ id }) => id === tag);
  if (!notice()) await client.inbox.refresh();
  return destinationOf(notice());
}

/** Takes off the phone's screen the notifications that `stale` picks. */
export async function dismissPushes(stale: (destination: Destination) => boolean): Promise<void> {
  for (const shown of await Notifications.getPresentedNotificationsAsync()) {
    const destination = await destinationOfShown(shown);
    if (!destination || stale(destination)) await Notifications.dismissNotificationAsync(shown.request.identifier);
  }
}

/**
 * Opens what a tapped push is about, including the one that started the app.
 * Returns the function that stops it.
 */
export function followPushes(open: (destination: Destination) => void): () => void {
  if (!possible) return () => {};
  // With the socket open, the same notice is already on the screen, or in a toast.
  Notifications.setNotificationHandler({
    async handleNotification({ request }) {
      const news = !client.online && Boolean(request.content.body);
      return { shouldShowBanner: news, shouldShowList: news, shouldPlaySound: news, shouldSetBadge: true };
    },
  });
  function tapped(response: Notifications.NotificationResponse | null) {
    if (!response) return;
    Notifications.clearLastNotificationResponse();
    const destination = destinationOfPush(response.notification, client.me?.id);
    if (destination) open(destination);
  }
  tapped(Notifications.getLastNotificationResponse());
  let last: unknown;
  const listeners = [
    Notifications.addNotificationResponseReceivedListener(tapped),
    Notifications.addPushTokenListener(({ data }) => {
      // Asking for the token calls this too, and that asker registers it.
      if (data !== last && pushState.get() === "on") register((last = data)).catch(() => pushState.set("unknown"));
    }),
  ];
  return () => listeners.forEach((listener) => listener.remove());
}
