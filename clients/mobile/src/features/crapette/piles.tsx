// The middle of the felt: the two stocks, and the two piles that cards fly onto.

import { cardName, cards, type Heap, t } from "dealt-sdk";
import { StyleSheet, View } from "react-native";

import { Arriving } from "@/ui/motion";
import { Tap } from "@/ui/tap";
import { Body } from "@/ui/text";
import { GOLD } from "@/ui/theme";

import { type Layout, placed, type Point } from "./geometry";
import { CardBack, PlayingCard, TALLER } from "./playing-card";

const box = (width: number) => ({ width, height: width * TALLER, borderRadius: width * 0.13 });

function Count({ size }: { size: number }) {
  return (
    <Body allowFontScaling={false} style={styles.count}>
      {size}
    </Body>
  );
}

type StockProps = { size: number; mine: boolean; label: string; layout: Layout };

export function Stock({ size, mine, label, layout }: StockProps) {
  return (
    <View
      accessible
      role="img"
      aria-label={`${label}: ${cards(size)}`}
      style={[styles.place, box(layout.stock), placed(layout.stockAt(mine))]}
    >
      {Array.from({ length: Math.min(size, 3) }, (_, depth) => (
        <View key={depth} style={placed({ x: depth * (mine ? -2 : 2), y: depth * -2 })}>
          <CardBack width={layout.stock} theirs={!mine} />
        </View>
      ))}
      <Count size={size} />
    </View>
  );
}

type PileProps = {
  pile: Heap;
  side: number;
  layout: Layout;
  /** What the pile showed before, which stays while a card flies onto it. */
  under: string | false | null | undefined;
  /** Where its top card came from. */
  from: Point | undefined;
  /** Given while the player can call, which takes a hand on the `lit` pile. */
  onSlap?: () => void;
  lit: boolean;
};

export function Pile({ pile: { top, size }, side, layout, under, from, onSlap, lit }: PileProps) {
  const here = layout.pileAt(side);
  const label = `${side ? t("crapette.rightPile") : t("crapette.leftPile")}: ${cardName(top)}, ${cards(size)}`;
  const style = [styles.place, styles.pile, box(layout.pile), placed(here), lit && styles.called];
  const heap = (
    <>
      {size > 1 && under ? (
        <View style={styles.under}>
          <PlayingCard card={under} width={layout.pile} />
        </View>
      ) : null}
      {top !== null && (
        <Arriving key={top} fades={false} ms={170} x={(from ?? here).x - here.x} y={(from ?? here).y - here.y}>
          <PlayingCard card={top} width={layout.pile} />
        </Arriving>
      )}
      <Count size={size} />
    </>
  );
  return onSlap ? (
    <Tap
      quick
      aria-label={lit ? `${label}. ${t("crapette.slapPile")}` : label}
      hitSlop={8}
      onPress={onSlap}
      style={style}
    >
      {heap}
    </Tap>
  ) : (
    <View accessible role="img" aria-label={label} style={style}>
      {heap}
    </View>
  );
}

const styles = StyleSheet.create({
  place: { backgroundColor: "#0002" },
  pile: { zIndex: 1, outlineWidth: 2, outlineStyle: "dashed", outlineColor: "#fff8ec50", outlineOffset: 3 },
  called: { outlineWidth: 4, outlineStyle: "solid", outlineColor: GOLD, boxShadow: `0 0 28px 8px ${GOLD}` },
  under: { position: "absolute", transform: [{ rotate: "-6deg" }] },
  count: { position: "absolute", left: 0, right: 0, bottom: -28, fontSize: 13, fontWeight: "700", textAlign: "center" },
});
