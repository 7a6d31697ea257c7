import { useId } from "react";
import { StyleSheet, View, type ViewProps } from "react-native";
import Svg, { Defs, RadialGradient, Rect, Stop } from "react-native-svg";

import { GROUNDS, Palette } from "./theme";

const GLOWS = {
  night: { cx: "85%", cy: "0%", r: "85%", colour: "#5a2a7a" },
  felt: { cx: "50%", cy: "42%", r: "70%", colour: "#17775c" },
};

type Props = ViewProps & { ground: keyof typeof GROUNDS };

/** A game's own dark ground, with the colours that read on it. */
export function Ground({ ground, style, children, ...props }: Props) {
  const id = useId();
  const { colour, ...centre } = GLOWS[ground];
  return (
    <View {...props} style={[{ backgroundColor: GROUNDS[ground].page }, style]}>
      <View aria-hidden style={styles.glow}>
        <Svg width="100%" height="100%">
          <Defs>
            <RadialGradient id={id} {...centre}>
              <Stop offset={0} stopColor={colour} />
              <Stop offset={1} stopColor={colour} stopOpacity={0} />
            </RadialGradient>
          </Defs>
          <Rect width="100%" height="100%" fill={`url(#${id})`} />
        </Svg>
      </View>
      <Palette value={GROUNDS[ground]}>{children}</Palette>
    </View>
  );
}

export function Poster({ style, ...props }: Props) {
  return <Ground {...props} style={[styles.poster, style]} />;
}

const styles = StyleSheet.create({
  glow: { position: "absolute", inset: 0, pointerEvents: "none" },
  poster: { gap: 12, padding: 18, paddingBottom: 20, borderRadius: 24, overflow: "hidden" },
});
