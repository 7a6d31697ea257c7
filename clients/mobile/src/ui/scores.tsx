import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";

import { Fill, Row } from "./layout";
import { Note, Serif } from "./text";
import { useColours, useNarrow } from "./theme";

type ScoreRow = { key: string; who: ReactNode; figures: (string | number)[] };

/** A small table of figures. A screen reader hears each with its column's title. */
export function Scores({ titles, lines }: { titles: string[]; lines: ScoreRow[] }) {
  const { rule } = useColours();
  const width = useNarrow() ? 54 : 64;
  return (
    <View>
      <Row gap={0} aria-hidden style={styles.titles}>
        {titles.map((title) => (
          <Note key={title} maxFontSizeMultiplier={1.2} style={[styles.title, { minWidth: width }]}>
            {title}
          </Note>
        ))}
      </Row>
      {lines.map(({ key, who, figures }) => (
        <Row key={key} gap={0} style={[styles.line, { borderColor: rule }]}>
          <Fill>{who}</Fill>
          {figures.map((figure, at) => (
            <View key={at} accessible role="img" aria-label={`${titles[at]}: ${figure}`} style={{ width }}>
              <Serif style={styles.figure}>{figure}</Serif>
            </View>
          ))}
        </Row>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  titles: { justifyContent: "flex-end" },
  title: { fontSize: 11.5, fontWeight: "700", textAlign: "center" },
  line: { minHeight: 44, paddingVertical: 4, borderTopWidth: 1 },
  figure: { fontSize: 19, lineHeight: 26, fontWeight: "700", textAlign: "center" },
});
