// React Native has no `crypto`, and the SDK needs one for the keys that can be traded for a token.

import { getRandomValues } from "expo-crypto";

globalThis.crypto ??= { getRandomValues } as Crypto;
