import { initial } from "dealt-sdk";
import { StyleSheet, View } from "react-native";

import { Icon } from "./icon";
import { Row } from "./layout";
import { Body } from "./text";
import { GOLD, INK, LEVELS, RED, useColours } from "./theme";

const HUES = ["#f5b83d", "#7fd6c8", "#ff9f94", "#c9a7f0", "#9cc7f7", "#c3de7e"];
const TONES: Record<string, { fill: string; on: string }> = {
  ...LEVELS,
  hot: { fill: RED, on: "#fff" },
  gold: { fill: GOLD, on: INK },
};

type BadgeProps = { text: string; tone?: string; icon?: string; large?: boolean };

export function Badge({ text, tone = "", icon, large }: BadgeProps) {
  const colours = useColours();
  const { fill, on } = TONES[tone] ?? { fill: colours.wash, on: colours.text };
  return (
    <Row gap={5} style={[styles.badge, large && styles.large, { backgroundColor: fill }]}>
      {icon !== undefined && <Icon name={icon} size={14} colour={on} />}
      <Body style={[styles.badgeText, { color: on }]}>{text}</Body>
    </Row>
  );
}

/** A count on an icon's corner. The control's own label must say it too. */
export function Dot({ count, calm }: { count: number; calm?: boolean }) {
  const { text, page } = useColours();
  if (!count) return null;
  return (
    <View aria-hidden style={[styles.dot, { backgroundColor: calm ? text : RED }]}>
      <Body allowFontScaling={false} numberOfLines={1} style={[styles.dotText, { color: calm ? page : "#fff" }]}>
        {Math.min(count, 99)}
      </Body>
    </View>
  );
}

type AvatarProps = { name: string; seat: number; size?: number; gone?: boolean };

export function Avatar({ name, seat, size = 36, gone }: AvatarProps) {
  const backgroundColor = gone ? "#c4c0c9" : HUES[seat % HUES.length];
  return (
    <View aria-hidden style={[styles.avatar, { width: size, height: size, backgroundColor }]}>
      <Body allowFontScaling={false} style={[styles.initial, { fontSize: size * 0.43 }]}>
        {initial(name)}
      </Body>
    </View>
  );
}

const styles = StyleSheet.create({
  badge: { maxWidth: "100%", paddingVertical: 3, paddingHorizontal: 10, borderRadius: 16 },
  large: { paddingVertical: 7 },
  badgeText: { flexShrink: 1, fontSize: 13, lineHeight: 18, fontWeight: "700" },
  dot: { position: "absolute", top: -8, left: 12, width: 20, borderRadius: 10 },
  dotText: { fontSize: 11, lineHeight: 18, fontWeight: "800", textAlign: "center" },
  avatar: { alignItems: "center", justifyContent: "center", borderRadius: 99, overflow: "hidden" },
  initial: { color: INK, fontWeight: "800" },
});
