// Reanimated skips these for a player who has asked their phone for less motion.

import { useEffect } from "react";
import type { ViewProps } from "react-native";
import Animated, { useAnimatedStyle, useSharedValue, withTiming } from "react-native-reanimated";

type Props = ViewProps & { x?: number; y?: number; fades?: boolean; ms?: number };

/** Comes in from an offset, when it first appears. */
export function Arriving({ x = 0, y = 32, fades = true, ms = 260, style, ...props }: Props) {
  const left = useSharedValue(1);
  useEffect(() => left.set(withTiming(0, { duration: ms })), [left, ms]);
  const motion = useAnimatedStyle(() => ({
    opacity: fades ? 1 - left.get() : 1,
    transform: [{ translateX: x * left.get() }, { translateY: y * left.get() }],
  }));
  return <Animated.View {...props} style={[style, motion]} />;
}
