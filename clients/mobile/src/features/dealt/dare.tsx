// How a dare looks: as a whole card, as a pip, and in a fan.

import { type HandCard, INTENSITIES, type Intensity, levelName, textOf } from "dealt-sdk";
import { type StyleProp, StyleSheet, View, type ViewProps, type ViewStyle } from "react-native";

import { Fan } from "@/ui/fan";
import { Icon } from "@/ui/icon";
import { Row } from "@/ui/layout";
import { Eyebrow, Serif } from "@/ui/text";
import { CREAM, LEVELS, PAPER } from "@/ui/theme";

const WORDY = 140;

export type Dare = Pick<HandCard, "id" | "text" | "intensity">;

type FaceProps = { card: Dare; upright?: boolean; style?: StyleProp<ViewStyle> };

export function Face({ card, upright, style }: FaceProps) {
  const { fill, on, shade } = LEVELS[card.intensity];
  const text = textOf(card);
  const size = upright ? (text.length > WORDY ? 15 : 17) : 18;
  return (
    <View style={[styles.edge, upright && styles.upright, style]}>
      <View style={[styles.face, { backgroundColor: fill }]}>
        <View style={styles.watermark}>
          <Icon name={card.intensity} size={130} colour={shade} />
        </View>
        <Row gap={6}>
          <Icon name={card.intensity} size={14} colour={on} />
          <Eyebrow style={{ color: on }}>{levelName(card.intensity)}</Eyebrow>
        </Row>
        <Serif
          style={[styles.text, !card.text && styles.veiled, { color: on, fontSize: size, lineHeight: size * 1.3 }]}
        >
          {text}
        </Serif>
      </View>
    </View>
  );
}

export function Pip({ level, labelled }: { level: Intensity; labelled?: boolean }) {
  const { fill, on } = LEVELS[level];
  return (
    <View style={[styles.pip, { backgroundColor: fill }]}>
      <Icon name={level} colour={on} label={labelled ? levelName(level) : undefined} />
    </View>
  );
}

export function DareFan({ width, style }: ViewProps & { width: number }) {
  return (
    <Fan overlap={width * 0.76} style={style}>
      {INTENSITIES.map((level) => (
        <View key={level} style={[styles.small, { width, height: width * 1.4, backgroundColor: LEVELS[level].fill }]}>
          <Icon name={level} size={width * 0.55} colour={LEVELS[level].on} />
        </View>
      ))}
    </Fan>
  );
}

const styles = StyleSheet.create({
  edge: {
    padding: 6,
    borderRadius: 18,
    backgroundColor: PAPER,
    boxShadow: "0 0 0 1px #1d153022, 0 5px 12px #1d153040",
  },
  upright: { flexGrow: 1, width: 216, minHeight: 284 },
  face: { flexGrow: 1, gap: 10, minHeight: 120, padding: 16, borderRadius: 12, overflow: "hidden" },
  watermark: { position: "absolute", right: -20, bottom: -20, transform: [{ rotate: "12deg" }] },
  text: { marginVertical: "auto", paddingBottom: 8, fontWeight: "700" },
  veiled: { fontStyle: "italic", fontWeight: "400" },
  pip: {
    width: 27,
    height: 35,
    alignItems: "center",
    justifyContent: "center",
    borderRadius: 6,
    transform: [{ rotate: "-5deg" }],
  },
  small: {
    alignItems: "center",
    justifyContent: "center",
    borderWidth: 2,
    borderColor: CREAM,
    borderRadius: 8,
    boxShadow: "0 2px 6px #0006",
  },
});
