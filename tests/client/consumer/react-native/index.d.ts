import type { FC, ReactNode } from "react";

type Box = FC<{ children?: ReactNode; style?: object }>;
type Status = "active" | "background" | "inactive" | "unknown" | "extension";

export const ScrollView: Box, Text: Box, View: Box;
export const Button: FC<{ title: string; disabled?: boolean; onPress: () => void }>;
export const AppState: {
  currentState: Status;
  addEventListener(type: "change" | "focus", listener: (state: Status) => void): { remove(): void };
};
