// The phone under the app: its keychain, its notifications, its speaker. The network is real.

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

global.scene = JSON.parse(readFileSync(process.env.SCENE, "utf8"))[require("react-native").Platform.OS];

// React Native's own go through native modules.
Object.assign(global, runInThisContext("({ fetch, AbortController })"), {
  WebSocket: require("node:module").createRequire(__filename)("ws"),
});
// News comes when the runner sends it, outside any `act`.
global.IS_REACT_ACT_ENVIRONMENT = false;
process.env.RNTL_SKIP_AUTO_CLEANUP = "true";

// React Native lets any value be cleared. Node.js would miscount its queue, and stall React's scheduler.
const clearOwn = global.clearImmediate;
global.clearImmediate = (handle) => void (handle?._onImmediate && clearOwn(handle));

// As in Hermes.
for (const name of ["Segmenter", "PluralRules", "ListFormat", "RelativeTimeFormat"]) delete Intl[name];

jest.mock("expo-constants", () => {
  const actual = jest.requireActual("expo-constants");
  const expoConfig = { version: "2.0.0", scheme: "dealt", extra: { server: global.scene.server } };
  return { ...actual, __esModule: true, default: { ...actual.default, expoConfig } };
});

jest.mock("expo", () => {
  const actual = jest.requireActual("expo");
  const requireOptionalNativeModule = (name) =>
    name === "ReactNativePasskeys" || actual.requireOptionalNativeModule(name);
  return { ...actual, isRunningInExpoGo: () => false, requireOptionalNativeModule };
});

jest.mock("react-native-passkeys", () => require("./authenticator"));

jest.mock("@react-native-async-storage/async-storage", () =>
  require("@react-native-async-storage/async-storage/jest/async-storage-mock"),
);

jest.mock("expo-secure-store", () => {
  const items = new Map([["dealt.token", global.scene.token]]);
  return {
    items,
    getItemAsync: async (key) => items.get(key) ?? null,
    setItemAsync: async (key, value) => void items.set(key, value),
    deleteItemAsync: async (key) => void items.delete(key),
  };
});

jest.mock("expo-notifications", () => {
  const listening = () => jest.fn(() => ({ remove() {} }));
  const answering = (answer) => jest.fn(async () => answer);
  return {
    AndroidImportance: jest.requireActual("expo-notifications/build/NotificationChannelManager.types")
      .AndroidImportance,
    addNotificationResponseReceivedListener: listening(),
    addPushTokenListener: listening(),
    clearLastNotificationResponse: jest.fn(),
    dismissNotificationAsync: answering(),
    getDevicePushTokenAsync: answering({ data: global.scene.newDevice }),
    getLastNotificationResponse: jest.fn(() => null),
    getPermissionsAsync: answering({ granted: true }),
    getPresentedNotificationsAsync: answering([]),
    registerTaskAsync: answering(),
    setBadgeCountAsync: answering(),
    setNotificationChannelAsync: answering(),
    setNotificationHandler: jest.fn(),
  };
});

jest.mock("expo-task-manager", () => ({ defineTask: jest.fn() }));

jest.mock("expo-haptics", () => ({
  ...jest.requireActual("expo-haptics"),
  impactAsync: jest.fn(async () => {}),
  notificationAsync: jest.fn(async () => {}),
}));

jest.mock("expo-audio", () => ({
  setAudioModeAsync: async () => {},
  createAudioPlayer: jest.fn(() => ({ seekTo: async () => {}, play() {}, remove() {}, release() {} })),
}));
