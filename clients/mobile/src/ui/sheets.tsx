// Sheets are drawn above the navigator, not as native modals: iOS cannot show one modal while it
// dismisses another, and a toast could not be seen over them.

import { t } from "dealt-sdk";
import { useClient, useEvent } from "dealt-sdk/react";
import { type ReactNode, useReducer } from "react";
import { Keyboard, KeyboardAvoidingView, Pressable, ScrollView, StyleSheet, View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";

import { useBack } from "./back";
import { Tool } from "./buttons";
import { Row } from "./layout";
import { Arriving } from "./motion";
import { Store, useStore } from "./store";
import { disturb } from "./tap";
import { Heading } from "./text";
import { useColours } from "./theme";

type Draw = (close: () => void) => ReactNode;
type Sheet = { id: number; title: string; body: Draw; foot?: Draw; close: () => void };

const sheets = new Store<Sheet[]>([]);
let opened = 0;

/** The path that the sheets belong to. It follows a new screen by a moment, and closes them as it does. */
export const sheetsPath = new Store("");

/** Resolves when it has closed. `body` is drawn again whenever the client has news; `foot` does not scroll. */
export function sheet(title: string, body: Draw, foot?: Draw): Promise<void> {
  return new Promise((closed) => {
    const id = ++opened;
    function close() {
      sheets.set(sheets.get().filter((one) => one.id !== id));
      Keyboard.dismiss();
      disturb();
      closed();
    }
    sheets.set([...sheets.get(), { id, title, body, foot, close }]);
  });
}

export const closeSheets = (): void => sheets.get().forEach(({ close }) => close());

export const hasSheet = (): boolean => sheets.get().length > 0;

/** Draws the newest sheet over its children, which are then out of a screen reader's reach. */
export function SheetHost({ children }: { children: ReactNode }) {
  const top = useStore(sheets).at(-1);
  useBack(top !== undefined, () => top?.close());
  return (
    <>
      <View aria-hidden={top !== undefined} style={styles.under}>
        {children}
      </View>
      {top && <OpenSheet key={top.id} {...top} />}
    </>
  );
}

function OpenSheet({ title, body, foot, close }: Sheet) {
  const { page, rule } = useColours();
  const { top, bottom } = useSafeAreaInsets();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEvent(useClient(), "change", redraw);
  const footer = foot?.(close);
  return (
    <KeyboardAvoidingView behavior="padding" style={styles.backdrop}>
      <Pressable aria-hidden tabIndex={-1} onPress={close} style={{ flexGrow: 1, minHeight: top + 24 }} />
      <Arriving
        role="dialog"
        aria-modal
        aria-label={title}
        onAccessibilityEscape={close}
        style={[styles.sheet, { backgroundColor: page, borderColor: rule, paddingBottom: bottom }]}
      >
        <Row style={styles.bar}>
          <Heading style={styles.title}>{title}</Heading>
          <Tool icon="close" label={t("shared.close")} onPress={close} />
        </Row>
        <ScrollView
          keyboardShouldPersistTaps="handled"
          onContentSizeChange={disturb}
          contentContainerStyle={styles.body}
        >
          {body(close)}
        </ScrollView>
        {footer ? <View style={[styles.foot, { borderColor: rule }]}>{footer}</View> : null}
      </Arriving>
    </KeyboardAvoidingView>
  );
}

const styles = StyleSheet.create({
  under: { flex: 1 },
  backdrop: { position: "absolute", inset: 0, backgroundColor: "#0d0818b0" },
  sheet: {
    flexShrink: 1,
    alignSelf: "center",
    width: "100%",
    maxWidth: 480,
    borderWidth: 1,
    borderBottomWidth: 0,
    borderTopLeftRadius: 24,
    borderTopRightRadius: 24,
  },
  bar: { paddingTop: 10, paddingLeft: 18, paddingRight: 8 },
  title: { flex: 1 },
  body: { gap: 12, paddingTop: 6, paddingHorizontal: 18, paddingBottom: 22 },
  foot: { gap: 8, paddingVertical: 10, paddingHorizontal: 18, borderTopWidth: 1 },
});
