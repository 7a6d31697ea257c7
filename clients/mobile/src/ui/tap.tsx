// Every control is a Tap, so that no slip of the thumb does harm. A control that has just appeared,
// changed or been pushed along does not take a tap, and neither does one whose work is under way.

import { useLayoutEffect, useRef, useState } from "react";
import { Pressable, type PressableProps, type StyleProp, type ViewStyle } from "react-native";

import { toastError } from "./toasts";

const SETTLE_MS = 450;
const DIMMED = { opacity: 0.7 };

let disturbedAt = 0;

/** Says that the controls on the screen may have moved. */
export function disturb(): void {
  disturbedAt = Date.now();
}

export type TapProps = Omit<PressableProps, "onPress" | "style"> & {
  /** If its promise is rejected, a toast says why. */
  onPress: () => unknown;
  /** What the control means. It is unsettled when this changes. */
  meaning?: string;
  /** For a control whose tap costs nothing, or that is part of a race. */
  quick?: boolean;
  style?: StyleProp<ViewStyle>;
  pressedStyle?: StyleProp<ViewStyle>;
};

export function Tap({ onPress, meaning, quick, style, pressedStyle = DIMMED, ...props }: TapProps) {
  const [busy, setBusy] = useState(false);
  const own = useRef({ changedAt: 0, slipped: false, working: false });
  useLayoutEffect(() => void (own.current.changedAt = Date.now()), [meaning]);

  // A control that comes or goes pushes the others along.
  useLayoutEffect(() => (quick ? undefined : (disturb(), disturb)), [quick]);

  // A tap counts from when the finger came down. A screen reader presses with no finger.
  function judge() {
    const unsettled = Date.now() - Math.max(own.current.changedAt, disturbedAt) < SETTLE_MS;
    own.current.slipped = unsettled && !quick;
  }

  async function press() {
    const state = own.current;
    const { slipped } = state;
    state.slipped = false;
    if (slipped || state.working) return;
    state.working = true;
    setBusy(true);
    try {
      await onPress();
    } catch (error) {
      toastError(error);
    }
    Object.assign(state, { working: false, changedAt: Date.now() });
    setBusy(false);
  }

  return (
    <Pressable
      role="button"
      aria-busy={busy}
      {...props}
      onPressIn={judge}
      onPress={() => void press()}
      style={({ pressed }) => [style, pressed && pressedStyle, busy && DIMMED]}
    />
  );
}
