import { keychain } from "dealt-sdk";
import * as SecureStore from "expo-secure-store";

// iOS may start the app while the phone is locked, when the default class of item cannot be read.
export const tokenStorage = keychain(SecureStore, { keychainAccessible: SecureStore.AFTER_FIRST_UNLOCK });
