// What the board says: over the piles while nobody can play, between them, and under them.

import type { Board, Panel } from "dealt-sdk";
import { StyleSheet, View } from "react-native";

import { Button } from "@/ui/buttons";
import { Row } from "@/ui/layout";
import { Arriving } from "@/ui/motion";
import { Body, Heading, Note, Serif } from "@/ui/text";
import { CREAM, GOLD, INK } from "@/ui/theme";

import { type Layout, STATUS_HEIGHT } from "./geometry";
import { PlayingCard } from "./playing-card";

export function Notice({ panel, layout, onOut }: { panel: Panel; layout: Layout; onOut: () => void }) {
  return (
    <View style={[styles.centre, { top: 0, height: layout.middle * 2 + 16 }]}>
      <View style={styles.notice}>
        <Heading aria-live="polite" maxFontSizeMultiplier={1.3} style={styles.title}>
          {panel.title}
        </Heading>
        {panel.goal && (
          <Row gap={5}>
            {["QS", "KH", "AC", "2D"].map((card) => (
              <PlayingCard key={card} card={card} width={layout.card * 0.52} />
            ))}
          </Row>
        )}
        {panel.timer !== undefined && (
          <Body role="timer" style={styles.timer}>
            {panel.timer}
          </Body>
        )}
        {panel.note !== undefined && (
          <Note maxFontSizeMultiplier={1.3} style={styles.note}>
            {panel.note}
          </Note>
        )}
        {panel.out !== undefined && <Button small label={panel.out} onPress={onOut} />}
      </View>
    </View>
  );
}

export function Countdown({ count, layout }: { count: number; layout: Layout }) {
  return (
    <View style={[styles.centre, styles.inert, { top: layout.middle - 24 }]}>
      <View role="timer" style={styles.disc}>
        <Serif allowFontScaling={false} style={styles.digit}>
          {count}
        </Serif>
      </View>
    </View>
  );
}

export function Shout({ word, layout }: { word: string; layout: Layout }) {
  return (
    <Arriving y={-40} ms={140} style={[styles.centre, styles.inert, { top: layout.middle - 34 }]}>
      <View role="alert" style={styles.stamp}>
        <Serif allowFontScaling={false} style={styles.shout}>
          {word}
        </Serif>
      </View>
    </Arriving>
  );
}

export function Status({ board, layout }: { board: Board; layout: Layout }) {
  return (
    <View role="status" aria-live="polite" style={[styles.status, { top: layout.statusTop }]}>
      {board.lesson ? (
        <View style={styles.lesson}>
          <Body maxFontSizeMultiplier={1.2} style={styles.lessonText}>
            {board.status}
          </Body>
        </View>
      ) : (
        <Serif maxFontSizeMultiplier={1.2} style={styles.statusText}>
          {board.status}
        </Serif>
      )}
    </View>
  );
}

const styles = StyleSheet.create({
  centre: {
    position: "absolute",
    left: 0,
    right: 0,
    zIndex: 4,
    alignItems: "center",
    justifyContent: "center",
    pointerEvents: "box-none",
  },
  inert: { pointerEvents: "none" },
  notice: {
    alignSelf: "stretch",
    alignItems: "center",
    gap: 7,
    padding: 12,
    borderWidth: 1,
    borderColor: "#fff8ec40",
    borderRadius: 16,
    backgroundColor: "#07301f",
    boxShadow: "0 4px 16px #0005",
  },
  title: { fontSize: 17, lineHeight: 22, fontStyle: "italic", textAlign: "center" },
  note: { lineHeight: 17, textAlign: "center" },
  timer: { color: GOLD, fontSize: 34, lineHeight: 38, fontWeight: "800", fontVariant: ["tabular-nums"] },
  disc: {
    width: 48,
    height: 48,
    alignItems: "center",
    justifyContent: "center",
    borderWidth: 3,
    borderColor: INK,
    borderRadius: 24,
    backgroundColor: GOLD,
  },
  stamp: {
    paddingVertical: 6,
    paddingHorizontal: 18,
    borderWidth: 3,
    borderColor: INK,
    borderRadius: 14,
    backgroundColor: GOLD,
    transform: [{ rotate: "-6deg" }],
  },
  shout: { color: INK, fontSize: 36, lineHeight: 48, fontStyle: "italic", fontWeight: "800" },
  digit: { color: INK, fontSize: 24, lineHeight: 30, fontWeight: "800" },
  status: {
    position: "absolute",
    left: 0,
    right: 0,
    height: STATUS_HEIGHT,
    alignItems: "center",
    justifyContent: "center",
  },
  statusText: { fontSize: 15, lineHeight: 18, fontStyle: "italic", fontWeight: "700", textAlign: "center" },
  lesson: { paddingVertical: 5, paddingHorizontal: 11, borderRadius: 11, backgroundColor: CREAM },
  lessonText: { color: INK, fontSize: 13.5, lineHeight: 16, fontWeight: "600", textAlign: "center" },
});
