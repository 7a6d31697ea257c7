import AsyncStorage from "@react-native-async-storage/async-storage";
import { addTexts, DealtClient, Passkeys, setLanguage } from "dealt-sdk";
import Constants from "expo-constants";
import { getLocales } from "expo-localization";
import { AppState } from "react-native";

import "./platform/crypto";
import { authenticator } from "./platform/authenticator";
import { tokenStorage } from "./platform/token";
import { en } from "./texts/en";
import { es } from "./texts/es";

export const SERVER: string = Constants.expoConfig?.extra?.server;
export const VERSION = Constants.expoConfig?.version;

addTexts("en", en);
addTexts("es", es);
setLanguage(...getLocales().map(({ languageTag }) => languageTag));

export const client = new DealtClient({
  baseUrl: SERVER,
  storage: tokenStorage,
  cache: AsyncStorage,
  appState: AppState,
  appVersion: VERSION,
});

export const passkeys = new Passkeys(client, authenticator);
