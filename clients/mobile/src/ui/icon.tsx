import { LINE_MARKS, SOLID_MARKS } from "dealt-sdk";
import { View } from "react-native";
import Svg, { Path } from "react-native-svg";

import { useColours } from "./theme";

type Props = { name: string; size?: number; colour?: string; label?: string };

/** A screen reader passes over it, unless it has a label. */
export function Icon({ name, size = 18, colour, label }: Props) {
  const { text } = useColours();
  const solid = SOLID_MARKS[name];
  return (
    <View {...(label ? { accessible: true, role: "img", "aria-label": label } : { "aria-hidden": true })}>
      <Svg width={size} height={size} viewBox="0 0 24 24">
        {solid ? (
          <Path d={solid} fill={colour ?? text} />
        ) : (
          <Path
            d={LINE_MARKS[name]}
            fill="none"
            stroke={colour ?? text}
            strokeWidth={2.4}
            strokeLinecap="round"
            strokeLinejoin="round"
          />
        )}
      </Svg>
    </View>
  );
}
