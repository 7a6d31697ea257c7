import { requireOptionalNativeModule } from "expo";
import type * as Passkeys from "react-native-passkeys";

/** Expo Go and browsers lack the native half, and importing the package would then throw. */
const native: typeof Passkeys | null = requireOptionalNativeModule("ReactNativePasskeys")
  ? // eslint-disable-next-line @typescript-eslint/no-require-imports
    require("react-native-passkeys")
  : null;

export const authenticator = native?.isSupported() ? native : null;
