// The palette and the type, which are those of the web client's style sheets.

import { createContext, use } from "react";
import { Appearance, Platform, useWindowDimensions } from "react-native";

import { Store, useStore } from "./store";

export const INK = "#1d1530";
export const CREAM = "#fff8ec";
export const GOLD = "#f5b83d";
export const RED = "#d3332a";
export const PAPER = "#fffdf7";

const LIGHT = {
  page: CREAM,
  raised: "#fff",
  text: INK,
  soft: "#62587a",
  rule: "#e6d9c2",
  edge: INK,
  drop: INK,
  alert: "#b92a22",
  wash: "#fdecc4",
};

export type Colours = typeof LIGHT;

const DARK: Colours = {
  page: "#171026",
  raised: "#261c3d",
  text: CREAM,
  soft: "#bdb2d4",
  rule: "#3e325c",
  edge: "#8173a6",
  drop: "#06030d",
  alert: "#ff9a8f",
  wash: "#44344a",
};

const ON_A_GROUND = {
  raised: "#0003",
  text: CREAM,
  soft: "#e3ddec",
  rule: "#fff8ec40",
  edge: "#fff8ec90",
  drop: "#0a0614",
  alert: "#ffd5d0",
  wash: "#0006",
};

/** Each game has a dark ground of its own, the same in both themes. */
export const GROUNDS = {
  night: { ...ON_A_GROUND, page: "#281a47" },
  felt: { ...ON_A_GROUND, page: "#0b4536" },
} satisfies Record<string, Colours>;

export const LEVELS = {
  suave: { fill: "#187c70", on: "#fff", shade: "#0003" },
  picante: { fill: "#f39a26", on: INK, shade: "#fff5" },
  intenso: { fill: "#cc2038", on: "#fff", shade: "#0003" },
  infernal: { fill: "#6a1b9a", on: "#fff", shade: "#0003" },
};

export type Level = keyof typeof LEVELS;

export const SERIF = Platform.select({
  ios: "Iowan Old Style",
  android: "serif",
  default: '"Iowan Old Style", Charter, Georgia, "Noto Serif", serif',
});

export const MONOSPACE = Platform.select({ ios: "Menlo", default: "monospace" });

/** Overrides the theme for all that is inside. */
export const Palette = createContext<Colours | null>(null);

// One answer for all. In a browser, components that each ask for themselves can be left in different themes.
const scheme = new Store(Appearance.getColorScheme());
Appearance.addChangeListener(({ colorScheme }) => scheme.set(colorScheme));

export function useColours(): Colours {
  const dark = useStore(scheme) === "dark";
  return use(Palette) ?? (dark ? DARK : LIGHT);
}

export const useNarrow = (): boolean => useWindowDimensions().width < 360;
