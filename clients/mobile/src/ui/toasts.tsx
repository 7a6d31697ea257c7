import { explain } from "dealt-sdk";
import { AccessibilityInfo, Pressable, StyleSheet, View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";

import { Arriving } from "./motion";
import { Store, useStore } from "./store";
import { Body } from "./text";
import { useColours } from "./theme";

type Toast = { id: number; text: string; open?: () => void };

const MOST_TOASTS = 2;
const GLANCE_MS = 2500;
const MS_PER_CHARACTER = 50;

const toasts = new Store<Toast[]>([]);
let made = 0;

const drop = (id: number) => toasts.set(toasts.get().filter((one) => one.id !== id));

/** Says something in passing. With `open`, it can be tapped. */
export function toast(text: string, open?: () => void): void {
  const id = ++made;
  toasts.set([...toasts.get().filter((one) => one.text !== text), { id, text, open }].slice(-MOST_TOASTS));
  AccessibilityInfo.announceForAccessibility(text);
  setTimeout(drop, GLANCE_MS + text.length * MS_PER_CHARACTER, id);
}

export const toastError = (error: unknown): void => toast(explain(error));

/** At the top, far from the thumbs, and clear of the bar's own buttons. */
export function Toasts() {
  const { top } = useSafeAreaInsets();
  const { text: ink, page } = useColours();
  return (
    <View role="status" style={[styles.host, { top: top + 6 }]}>
      {useStore(toasts).map(({ id, text, open }) => {
        const words = <Body style={[styles.words, open && styles.link, { color: page }]}>{text}</Body>;
        return (
          <Arriving key={id} y={-16} style={[styles.toast, !open && styles.inert, { backgroundColor: ink }]}>
            {open ? (
              <Pressable role="button" onPress={() => (drop(id), open())}>
                {words}
              </Pressable>
            ) : (
              words
            )}
          </Arriving>
        );
      })}
    </View>
  );
}

const styles = StyleSheet.create({
  host: { position: "absolute", left: 48, right: 48, alignItems: "center", gap: 6, pointerEvents: "box-none" },
  toast: { maxWidth: "100%", borderRadius: 22, boxShadow: "0 4px 16px #0005" },
  inert: { pointerEvents: "none" },
  words: { paddingVertical: 10, paddingHorizontal: 16, fontSize: 15, lineHeight: 20, fontWeight: "600" },
  link: { textDecorationLine: "underline" },
});
