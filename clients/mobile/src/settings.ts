// What is set on this phone alone, and not in the account.

import AsyncStorage from "@react-native-async-storage/async-storage";

import { Store } from "./ui/store";

const KEY = "dealt.settings";

export const settings = new Store({
  sound: true,
  vibration: true,
  /** The offers to which the player has said no. */
  declined: [] as string[],
});

export function changeSettings(changes: Partial<ReturnType<typeof settings.get>>): Promise<void> {
  settings.set({ ...settings.get(), ...changes });
  return AsyncStorage.setItem(KEY, JSON.stringify(settings.get()));
}

const MOST_DECLINED = 100;

export const decline = (offer: string): Promise<void> =>
  changeSettings({ declined: [...settings.get().declined, offer].slice(-MOST_DECLINED) });

export async function loadSettings(): Promise<void> {
  settings.set({ ...settings.get(), ...JSON.parse((await AsyncStorage.getItem(KEY)) ?? "{}") });
}
