import { createContext, type ReactNode } from "react";
import { StyleSheet, View, type ViewProps, type ViewStyle } from "react-native";

import { Heading, Serif } from "./text";
import { useColours } from "./theme";

type Props = ViewProps & { gap?: number };

export const InPair = createContext<ViewStyle | null>(null);

export function Column({ gap = 12, style, ...props }: Props) {
  return <View {...props} style={[{ gap }, style]} />;
}

export function Row({ gap = 8, style, ...props }: Props) {
  return <View {...props} style={[styles.row, { gap }, style]} />;
}

export function Wrap({ gap = 6, style, ...props }: Props) {
  return <View {...props} style={[styles.row, styles.wrap, { gap }, style]} />;
}

/** Takes the room that the rest of a row leaves. */
export function Fill({ gap = 0, style, ...props }: Props) {
  return <View {...props} style={[styles.fill, { gap }, style]} />;
}

/** Buttons of equal width and height, side by side. */
export function Pair({ children }: { children: ReactNode }) {
  return (
    <View style={styles.pair}>
      <InPair value={styles.fill}>{children}</InPair>
    </View>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Column>
      <Heading>{title}</Heading>
      {children}
    </Column>
  );
}

export function Panel({ title, style, children, ...props }: Props & { title?: string }) {
  const { raised, rule } = useColours();
  return (
    <Column {...props} style={[styles.panel, { backgroundColor: raised, borderColor: rule }, style]}>
      {title !== undefined && <Heading>{title}</Heading>}
      {children}
    </Column>
  );
}

export function Banner({ style, ...props }: Props) {
  return <Column gap={10} {...props} style={[styles.banner, { backgroundColor: useColours().wash }, style]} />;
}

export function Empty({ text, children }: { text: string; children?: ReactNode }) {
  const { rule, soft } = useColours();
  return (
    <Column gap={16} style={[styles.empty, { borderColor: rule }]}>
      <Serif style={[styles.emptyText, { color: soft }]}>{text}</Serif>
      {children}
    </Column>
  );
}

const styles = StyleSheet.create({
  row: { flexDirection: "row", alignItems: "center" },
  wrap: { flexWrap: "wrap" },
  fill: { flex: 1, minWidth: 0 },
  pair: { flexDirection: "row", gap: 10 },
  panel: { padding: 16, borderWidth: 1, borderRadius: 16 },
  banner: { paddingVertical: 14, paddingHorizontal: 16, borderRadius: 16 },
  empty: { padding: 24, borderWidth: 2, borderStyle: "dashed", borderRadius: 16 },
  emptyText: { fontSize: 17, lineHeight: 24, fontStyle: "italic", textAlign: "center" },
});
