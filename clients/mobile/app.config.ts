// What differs from one operator to the next comes from the environment: see docs/stores.md.

import type { ExpoConfig } from "expo/config";
import { withInfoPlist } from "expo/config-plugins";

import { version } from "./package.json";

const server = new URL(process.env.DEALT_URL || "http://127.0.0.1:8000");
const id = process.env.DEALT_APP_ID || "com.example.dealt";

if (process.env.EAS_BUILD && server.protocol !== "https:") {
  throw new Error("Set DEALT_URL to your stack's https address: a phone cannot reach the local runner's.");
}

// Phones verify a link's host over HTTPS only.
const hosts = server.protocol === "https:" ? [server.hostname] : [];

const config = {
  name: "Dealt",
  slug: "dealt",
  scheme: "dealt",
  version,
  icon: "./assets/icon.png",
  orientation: "portrait",
  userInterfaceStyle: "automatic",
  extra: { server: server.origin, eas: { projectId: process.env.DEALT_EAS_PROJECT } },
  ios: {
    bundleIdentifier: id,
    associatedDomains: hosts.flatMap((host) => [`applinks:${host}`, `webcredentials:${host}`]),
    config: { usesNonExemptEncryption: false },
  },
  android: {
    package: id,
    adaptiveIcon: { foregroundImage: "./assets/mark.png", backgroundColor: "#281a47" },
    googleServicesFile: process.env.GOOGLE_SERVICES_JSON,
    // The last known hand is kept in the app's own files, which a backup would copy.
    allowBackup: false,
    blockedPermissions: ["READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE", "SYSTEM_ALERT_WINDOW"].map(
      (name) => `android.permission.${name}`,
    ),
    intentFilters: hosts.map((host) => ({
      action: "VIEW",
      autoVerify: true,
      category: ["BROWSABLE", "DEFAULT"],
      data: ["/j/", "/m/", "/table/"].map((pathPrefix) => ({ scheme: "https", host, pathPrefix })),
    })),
  },
  web: { output: "single", favicon: "./assets/icon.png" },
  plugins: [
    "expo-router",
    ["expo-localization", { supportedLocales: ["en", "es"] }],
    ["expo-secure-store", { faceIDPermission: false, configureAndroidBackup: false }],
    ["expo-notifications", { icon: "./assets/notification.png", color: "#d3332a", defaultChannel: "tables" }],
    ["expo-splash-screen", { image: "./assets/mark.png", imageWidth: 220, backgroundColor: "#281a47" }],
    ["expo-audio", { microphonePermission: false, recordAudioAndroid: false, enableBackgroundPlayback: false }],
  ],
} satisfies ExpoConfig;

// expo-task-manager asks for a background mode that only Android uses, and Apple refuses apps that claim one idly.
export default withInfoPlist(config, (ios) => {
  delete ios.modResults.UIBackgroundModes;
  return ios;
});
