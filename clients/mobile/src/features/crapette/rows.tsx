// The five rows of each player. Mine are played by tap or drag, with both thumbs at once.

import { type Heap, rowLabel } from "dealt-sdk";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";
import { Gesture, GestureDetector } from "react-native-gesture-handler";
import Animated, { useAnimatedStyle, useSharedValue, withSequence, withTiming } from "react-native-reanimated";

import { GOLD } from "@/ui/theme";

import { aimedAt, DRAG, type Layout, placed, type Point } from "./geometry";
import { CardBack, PlayingCard } from "./playing-card";

type RowProps = { row: Heap; at: number; layout: Layout; inHand: boolean };

const tilt = (at: number, inHand: boolean) => inHand && { transform: [{ rotate: `${(at - 2) * 3}deg` }] };

function Heaped({ row, layout, theirs, top }: Pick<RowProps, "row" | "layout"> & { theirs?: boolean; top: ReactNode }) {
  const hidden = row.top ? row.size - 1 : row.size;
  return (
    <>
      {Array.from({ length: hidden }, (_, depth) => (
        <View key={depth} style={placed({ x: 0, y: depth * layout.step })}>
          <CardBack width={layout.card} theirs={theirs} />
        </View>
      ))}
      <View style={placed({ x: 0, y: hidden * layout.step })}>{top}</View>
    </>
  );
}

const slot = ({ card, rowHeight }: Layout) => ({ width: card, height: rowHeight, borderRadius: card * 0.13 });

/** The rival's, or to a watcher also the `near` player's. */
export function TheirRow({ row, at, layout, inHand, near = false }: RowProps & { near?: boolean }) {
  return (
    <View
      accessible
      role="img"
      aria-label={rowLabel(row, at)}
      style={[styles.slot, slot(layout), placed(layout.row(at, near)), tilt(at, inHand)]}
    >
      <Heaped
        row={row}
        layout={layout}
        theirs={!near}
        top={row.top && <PlayingCard card={row.top} width={layout.card} />}
      />
    </View>
  );
}

type MineProps = RowProps & {
  glows: boolean;
  /** Tries the pile on that side, or else both. `drag` is where the card was let go. False if it does not fit. */
  play: (card: string, side?: number, drag?: Point) => boolean;
};

export function MyRow({ row, at, layout, inHand, glows, play }: MineProps) {
  const x = useSharedValue(0);
  const y = useSharedValue(0);
  const motion = useAnimatedStyle(() => ({ transform: [{ translateX: x.get() }, { translateY: y.get() }] }));
  const lifted = useAnimatedStyle(() => ({ zIndex: x.get() || y.get() ? 3 : 2 }));

  function tap() {
    if (!row.top || play(row.top)) return;
    x.set(withSequence(...[-5, 5, -3, 0].map((to) => withTiming(to, { duration: 55 }))));
  }

  function drop(drag: Point, meant: boolean) {
    const side = aimedAt(layout, at, drag);
    const played = meant && row.top !== null && side !== null && play(row.top, side, drag);
    for (const axis of [x, y]) axis.set(played ? 0 : withTiming(0, { duration: 180 }));
  }

  const gesture = Gesture.Race(
    Gesture.Pan()
      .runOnJS(true)
      .minDistance(DRAG)
      .onUpdate(({ translationX, translationY }) => (x.set(translationX), y.set(translationY)))
      .onEnd(({ translationX, translationY }, meant) => drop({ x: translationX, y: translationY }, meant)),
    Gesture.Tap()
      .runOnJS(true)
      .maxDuration(5000)
      .onEnd((_, meant) => meant && tap()),
  );

  return (
    <GestureDetector gesture={gesture}>
      <Animated.View
        accessible
        role="button"
        aria-label={rowLabel(row, at)}
        accessibilityActions={[{ name: "activate" }]}
        onAccessibilityAction={tap}
        style={[styles.slot, slot(layout), placed(layout.row(at, true)), tilt(at, inHand), lifted]}
      >
        <Heaped
          row={row}
          layout={layout}
          top={
            <Animated.View style={[{ borderRadius: layout.card * 0.13 }, glows && styles.glow, motion]}>
              {row.top !== null && <PlayingCard card={row.top} width={layout.card} />}
            </Animated.View>
          }
        />
      </Animated.View>
    </GestureDetector>
  );
}

const styles = StyleSheet.create({
  slot: { backgroundColor: "#0002" },
  glow: { boxShadow: `0 0 0 4px ${GOLD}, 0 0 14px ${GOLD}` },
});
