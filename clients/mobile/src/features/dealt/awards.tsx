import { awards, dateline, type TableView, tally } from "dealt-sdk";
import { StyleSheet } from "react-native";

import { Icon } from "@/ui/icon";
import { Fill, Row } from "@/ui/layout";
import { Body, Display, Eyebrow, Serif } from "@/ui/text";
import { CREAM, GOLD, type Level, LEVELS } from "@/ui/theme";

export const awardStyle = (colour: Level) => [
  styles.award,
  { backgroundColor: LEVELS[colour].fill, transform: [{ rotate: colour === "suave" ? "1.2deg" : "-1.5deg" }] },
];

/** What a summary's poster says, on the screen and in its picture. */
export function Awards({ view }: { view: TableView }) {
  return (
    <>
      <Eyebrow style={{ color: GOLD }}>{dateline(view)}</Eyebrow>
      <Display style={styles.name}>{view.name}</Display>
      <Body>{tally(view)}</Body>
      {awards(view).map(({ colour, mark, title, names, count }) => {
        const color = LEVELS[colour].on;
        return (
          <Row key={title} gap={12} accessible style={awardStyle(colour)}>
            <Icon name={mark} size={24} colour={color} />
            <Fill>
              <Body style={[styles.title, { color }]}>{title}</Body>
              <Serif style={[styles.names, names.length > 14 && styles.many, { color }]}>{names}</Serif>
            </Fill>
            <Serif style={[styles.count, { color }]}>{count}</Serif>
          </Row>
        );
      })}
    </>
  );
}

const styles = StyleSheet.create({
  name: { marginVertical: -6, fontSize: 30, lineHeight: 38 },
  award: {
    paddingVertical: 10,
    paddingHorizontal: 14,
    borderWidth: 3,
    borderColor: CREAM,
    borderRadius: 14,
    boxShadow: "0 5px 12px #0006",
  },
  title: { fontSize: 13.5, lineHeight: 18 },
  names: { fontSize: 23, lineHeight: 28, fontWeight: "700" },
  many: { fontSize: 16, lineHeight: 21 },
  count: { paddingRight: 2, fontSize: 38, lineHeight: 46, fontStyle: "italic", fontWeight: "800" },
});
