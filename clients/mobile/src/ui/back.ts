import { useEffect, useEffectEvent } from "react";
import { BackHandler, Platform } from "react-native";

/** While `active`, Android's Back does this and stays on the screen. */
export function useBack(active: boolean, instead: () => unknown): void {
  const onBack = useEffectEvent(instead);
  useEffect(() => {
    if (!active || Platform.OS !== "android") return;
    const listening = BackHandler.addEventListener("hardwareBackPress", () => (onBack(), true));
    return () => listening.remove();
  }, [active]);
}
