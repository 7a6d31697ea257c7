// The app's iOS and Android code, against a real runner and the very payloads that it sent.

import AsyncStorage from "@react-native-async-storage/async-storage";
import { pathOf } from "dealt-sdk";
import { createAudioPlayer } from "expo-audio";
import * as Haptics from "expo-haptics";
import * as Notifications from "expo-notifications";
import { act, fireEvent, renderRouter, screen, waitFor } from "expo-router/testing-library";
import { defineTask } from "expo-task-manager";
import { AppState, Platform } from "react-native";

import { redirectSystemPath } from "@/app/+native-intent";
import { client } from "@/client";
import "@/platform/badge-task";
import { destinationOfPush } from "@/platform/routes";

const { scene } = global;
const PATIENCE = { timeout: 30_000, interval: 250 };
const ios = Platform.OS === "ios";

/** What expo-notifications makes of a payload: NotificationRecords.swift, NotificationSerializer.java. */
const dataOf = (payload) => (ios ? payload.body : payload.fcmV1Message.message.data);
const notificationOf = (payload) => ({ request: { identifier: "1", content: { data: dataOf(payload) } } });
const tapOn = (kind) => ({ notification: notificationOf(scene.pushes[kind].payload) });

const until = (check) => waitFor(check, PATIENCE);
const control = (name) => screen.findByRole("button", { name }, PATIENCE);

let running;

function launch(initialUrl) {
  running = renderRouter("./src/app", { initialUrl });
  jest.useRealTimers();
  return running;
}

afterEach(() => {
  running?.unmount();
  running = undefined;
});

test.each(Object.entries(scene.pushes))("a push of kind %s leads to its screen", (_, { payload, route }) => {
  expect(pathOf(destinationOfPush(notificationOf(payload), scene.player))).toBe(route);
  expect(destinationOfPush(notificationOf(payload), "somebodyelse")).toBeNull();
});

test("an invite's link leads to its screen, whatever a chat has stuck to it", () => {
  const { pathname } = new URL(scene.link);
  expect(redirectSystemPath({ path: `${scene.link}).` })).toBe(pathname);
  expect(redirectSystemPath({ path: `dealt:/${pathname}?utm=1` })).toBe(pathname);
  expect(redirectSystemPath({ path: "dealt://rules" })).toBe("dealt://rules");
});

test("a tap on a push starts the app at the card, and the badge follows its answer", async () => {
  Notifications.getLastNotificationResponse.mockReturnValueOnce(tapOn("served"));
  const app = launch("/");
  await screen.findByText(scene.dare, {}, PATIENCE);
  expect(app.getPathname()).toBe(scene.pushes.served.route);
  expect(Notifications.clearLastNotificationResponse).toHaveBeenCalled();
  await until(() => expect(Notifications.setBadgeCountAsync).toHaveBeenLastCalledWith(1));

  fireEvent.press(await control(/^Accept/));
  await screen.findByText(/Yours to do/, {}, PATIENCE);
  await until(() => expect(Notifications.setBadgeCountAsync).toHaveBeenLastCalledWith(0));
  fireEvent.press(await control("Back"));
  await screen.findByText("Hello, Ana", {}, PATIENCE);

  await until(async () =>
    expect((await client.get("/v1/me/reach")).devices.map(({ id }) => id)).not.toEqual([scene.device]),
  );
  const channels = Notifications.setNotificationChannelAsync.mock.calls.map(([id]) => id);
  expect([...new Set(channels)].sort()).toEqual(ios ? [] : ["cards", "matches", "quiet", "tables"]);
  for (const { payload } of ios ? [] : Object.values(scene.pushes)) {
    expect(channels).toContain(payload.fcmV1Message.message.android.notification.channel_id);
  }
  const kept = JSON.stringify(await AsyncStorage.multiGet(await AsyncStorage.getAllKeys()));
  expect([kept.includes(scene.table), kept.includes(scene.token)]).toEqual([true, false]);
});

test("an answered card's notification goes, even if Firebase showed it", async () => {
  const { payload } = scene.pushes.served;
  const { tag } = dataOf(payload);
  const identifier = ios ? "1" : `expo-notifications://foreign_notifications?tag=${tag}&id=0`;
  const shown = ios ? notificationOf(payload) : { request: { identifier, content: { data: {} } } };
  Notifications.getPresentedNotificationsAsync.mockResolvedValue([shown]);
  launch("/");
  await until(() => expect(Notifications.dismissNotificationAsync).toHaveBeenCalledWith(identifier));
  Notifications.getPresentedNotificationsAsync.mockResolvedValue([]);
});

test("a tap on a push opens a match in the running app", async () => {
  const app = launch("/");
  await screen.findByText("Hello, Ana", {}, PATIENCE);
  const [tapped] = Notifications.addNotificationResponseReceivedListener.mock.lastCall;
  act(() => tapped(tapOn("challenged")));
  await screen.findByText("Bea", {}, PATIENCE);
  expect(app.getPathname()).toBe(scene.pushes.challenged.route);
});

test("a match is felt in the hand, and pauses in the background", async () => {
  const { id } = await client.post("/v1/matches", { opponent: "bot", level: 1 });
  const phase = async () => (await client.get(`/v1/matches/${id}`)).phase;
  launch(`/match/${id}`);
  const ready = await control("Ready!");
  fireEvent(screen.getByTestId("felt"), "layout", { nativeEvent: { layout: { width: 366, height: 600 } } });
  fireEvent.press(ready);
  await until(() => expect(Haptics.impactAsync).toHaveBeenCalledWith(Haptics.ImpactFeedbackStyle.Medium));
  await screen.findByLabelText(/^Left pile: \w+ of/, {}, PATIENCE);
  const [{ uri }] = createAudioPlayer.mock.lastCall;
  const sound = Buffer.from(uri.split(",")[1], "base64");
  expect([sound.toString("latin1", 8, 16), sound.readInt32LE(40)]).toEqual(["WAVEfmt ", sound.length - 44]);

  const moveTo = (state) => act(() => AppState.addEventListener.mock.calls.forEach(([, changed]) => changed(state)));
  moveTo("background");
  await until(async () => expect(await phase()).toBe("paused"));
  moveTo("active");
  await until(async () => expect(await phase()).toBe("playing"));
});

test("a card that is answered elsewhere lowers the badge with the app closed", async () => {
  if (ios) return expect([scene.badge.aps, defineTask.mock.calls]).toEqual([{ badge: 0 }, []]);
  const [, task] = defineTask.mock.lastCall;
  Notifications.setBadgeCountAsync.mockClear();
  await task({ data: { notification: null, data: dataOf(scene.pushes.served.payload) } });
  await task({ data: { notification: null, data: dataOf(scene.badge) } });
  expect(Notifications.setBadgeCountAsync.mock.calls).toEqual([[0]]);
});

test("a guest who takes the offer of a passkey gets back in with it, and can remove it", async () => {
  launch("/");
  fireEvent.press(await control("Add a passkey"));
  await screen.findByText(/^Passkey added/, {}, PATIENCE);
  await client.signOut();
  fireEvent.press(await control(/^I already play/));
  fireEvent.press(await control("Sign in with a passkey"));
  await screen.findByText("Hello, Ana", {}, PATIENCE);
  expect(client.me.id).toBe(scene.player);

  fireEvent.press(await control("My account"));
  fireEvent.press(await control(/^Remove: /));
  await screen.findByText(/will no longer sign you in/, {}, PATIENCE);
  fireEvent.press(await control("Remove"));
  await until(() => expect(screen.queryByText(/will no longer sign you in/)).toBeNull());
  expect(await client.list("/v1/me/passkeys")).toEqual([]);
});
