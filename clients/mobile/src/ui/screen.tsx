import { t } from "dealt-sdk";
import type { ReactNode } from "react";
import { KeyboardAvoidingView, RefreshControl, ScrollView, StyleSheet, View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";

import { goBack } from "@/navigation";

import { Tool } from "./buttons";
import { Row } from "./layout";
import { disturb } from "./tap";
import { Heading } from "./text";
import { useColours } from "./theme";

export function Bar({ title, tools, onBack = goBack }: { title: string; tools?: ReactNode; onBack?: () => unknown }) {
  return (
    <Row gap={0} style={styles.bar}>
      <Tool icon="back" label={t("shared.back")} onPress={onBack} />
      <Heading level={1} numberOfLines={1} style={styles.title}>
        {title}
      </Heading>
      {tools}
    </Row>
  );
}

type Props = {
  bar: ReactNode;
  children: ReactNode;
  /** Stays under what scrolls, and leaves room for the phone's own bar itself. */
  foot?: ReactNode;
  onPull?: () => unknown;
  /** Each page starts at its top. */
  page?: string;
};

export function Screen({ bar, children, foot, onPull, page }: Props) {
  const { top, bottom } = useSafeAreaInsets();
  return (
    <KeyboardAvoidingView behavior="padding" style={[styles.whole, { backgroundColor: useColours().page }]}>
      <View style={[styles.narrow, { paddingTop: top + 4 }]}>{bar}</View>
      <ScrollView
        key={page}

        keyboardShouldPersistTaps="handled"
        onContentSizeChange={disturb}
        refreshControl={onPull && <RefreshControl refreshing={false} onRefresh={onPull} />}
        contentContainerStyle={[styles.narrow, styles.body, { paddingBottom: 28 + (foot ? 0 : bottom) }]}
      >
        {children}
      </ScrollView>
      {foot}
    </KeyboardAvoidingView>
  );
}

const styles = StyleSheet.create({
  whole: { flex: 1 },
  narrow: { width: "100%", maxWidth: 560, alignSelf: "center" },
  bar: { paddingHorizontal: 6 },
  title: { flex: 1, fontSize: 22, lineHeight: 32 },
  body: { gap: 18, paddingTop: 6, paddingHorizontal: 16 },
});
