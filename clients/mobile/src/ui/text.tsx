import { Fragment, type ReactNode } from "react";
import { StyleSheet, Text, type TextProps } from "react-native";

import { SERIF, useColours } from "./theme";

export function Body({ style, ...props }: TextProps) {
  return <Text {...props} style={[styles.body, { color: useColours().text }, style]} />;
}

export function Note({ style, ...props }: TextProps) {
  return <Text {...props} style={[styles.note, { color: useColours().soft }, style]} />;
}

export function Heading({ style, level = 2, ...props }: TextProps & { level?: number }) {
  return <Body role="heading" aria-level={level} {...props} style={[styles.heading, style]} />;
}

/** A game's name, or a result. */
export function Display({ style, ...props }: TextProps & { level?: number }) {
  return <Heading maxFontSizeMultiplier={1.3} {...props} style={[styles.display, style]} />;
}

export function Serif({ style, ...props }: TextProps) {
  return <Body {...props} style={[styles.serif, style]} />;
}

export function Eyebrow({ style, ...props }: TextProps) {
  return <Body {...props} style={[styles.eyebrow, style]} />;
}

/** Inside another text, whose size and colour it keeps. */
export function Bold({ children }: { children: ReactNode }) {
  return <Text style={styles.bold}>{children}</Text>;
}

/** The parts of a text whose placeholders are elements, with the keys that React wants. */
export const parts = (pieces: ReactNode[]): ReactNode =>
  pieces.map((piece, at) => <Fragment key={at}>{piece}</Fragment>);

const styles = StyleSheet.create({
  body: { fontSize: 16, lineHeight: 22 },
  note: { fontSize: 13.5, lineHeight: 19 },
  heading: { fontFamily: SERIF, fontSize: 21, lineHeight: 26, fontWeight: "700", letterSpacing: -0.2 },
  display: { fontSize: 34, lineHeight: 42, fontStyle: "italic", fontWeight: "800", letterSpacing: -1 },
  serif: { fontFamily: SERIF },
  eyebrow: { fontSize: 12, lineHeight: 16, fontWeight: "800", letterSpacing: 1.5, textTransform: "uppercase" },
  bold: { fontWeight: "700" },
});
