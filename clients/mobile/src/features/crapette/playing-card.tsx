import { memo } from "react";
import { StyleSheet, Text, View, type ViewProps } from "react-native";
import Svg, { Path } from "react-native-svg";

import { Fan } from "@/ui/fan";
import { Icon } from "@/ui/icon";
import { INK, PAPER, SERIF } from "@/ui/theme";

export const TALLER = 1.4;

const shape = (width: number) => ({ width, height: width * TALLER, borderRadius: width * 0.13 });

export const PlayingCard = memo(function PlayingCard({ card, width }: { card: string; width: number }) {
  const [rank, suit] = card;
  const colour = "HD".includes(suit) ? "#c81e2f" : INK;
  const corner = (size: number) => (
    <>
      <Text
        allowFontScaling={false}
        style={[styles.rank, { color: colour, fontSize: size, lineHeight: size * 1.15, letterSpacing: size * -0.06 }]}
      >
        {rank === "T" ? "10" : rank}
      </Text>
      <Icon name={suit} size={size * 0.5} colour={colour} />
    </>
  );
  return (
    <View aria-hidden style={[styles.card, shape(width)]}>
      <View style={[styles.corner, { top: width * 0.01, left: width * 0.06 }]}>{corner(width * 0.39)}</View>
      <View
        style={[styles.figure, { top: width * 0.42, bottom: width * 0.2, left: width * 0.26, right: width * 0.12 }]}
      >
        {"JQK".includes(rank) ? (
          <View style={[styles.court, { padding: width * 0.07, borderRadius: width * 0.06 }]}>
            <Icon name="crown" size={width * 0.24} colour={colour} />
            <Icon name={suit} size={width * 0.24} colour={colour} />
          </View>
        ) : (
          <Icon name={suit} size={width * 0.46} colour={colour} />
        )}
      </View>
      <View style={[styles.corner, styles.inverted, { bottom: width * 0.02, right: width * 0.05 }]}>
        {corner(width * 0.18)}
      </View>
    </View>
  );
});

const LATTICE = Array.from({ length: 22 }, (_, at) => `M${at * 11 - 132} 0l140 140M${at * 11} 0l-140 140`).join("");

export const CardBack = memo(function CardBack({ width, theirs }: { width: number; theirs?: boolean }) {
  return (
    <View aria-hidden style={[styles.card, shape(width), { padding: width * 0.06 }]}>
      <View style={[styles.back, { borderRadius: width * 0.08, backgroundColor: theirs ? "#3d2a6e" : "#c7362d" }]}>
        <Svg width={width} height={width * TALLER} viewBox="0 0 100 140">
          <Path d={LATTICE} stroke="#fff" strokeOpacity={0.22} strokeWidth={1.5} />
        </Svg>
      </View>
    </View>
  );
});

export function CardFan({ cards, width, style }: ViewProps & { cards: string[]; width: number }) {
  return (
    <Fan overlap={width * 0.62} style={style}>
      {cards.map((card) => (
        <PlayingCard key={card} card={card} width={width} />
      ))}
    </Fan>
  );
}

const styles = StyleSheet.create({
  card: { backgroundColor: PAPER, boxShadow: "0 0 0 1px #0003, 0 2px 4px #0005", userSelect: "none" },
  corner: { position: "absolute", alignItems: "center" },
  inverted: { transform: [{ rotate: "180deg" }] },
  rank: { fontFamily: SERIF, fontWeight: "700", fontVariant: ["lining-nums"] },
  figure: { position: "absolute", alignItems: "center", justifyContent: "center" },
  court: { backgroundColor: "#fbdf9d" },
  back: { flex: 1, overflow: "hidden" },
});
