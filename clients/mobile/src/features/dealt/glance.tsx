// What I must answer, what I owe and what I am owed. A count opens its cards.

import { glance, type LiveTable, questionSection, sections, t } from "dealt-sdk";
import { StyleSheet } from "react-native";

import { Empty, Row } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Tap } from "@/ui/tap";
import { Body, Serif } from "@/ui/text";
import { GOLD, INK, RED, useColours } from "@/ui/theme";

import { Question } from "./question";
import type { AtTable } from "./seat";
import { Slip } from "./slips";

function openCount(table: LiveTable, key: string, title: string) {
  const CardRow = key === "questions" ? Question : Slip;
  return sheet(title, () => {
    const { view } = table;
    const section = view && [questionSection(view), ...sections(view)].find((one) => one?.key === key);
    if (!section) return <Empty text={t("account.none")} />;
    return [...section.cards, ...(section.folded?.cards ?? [])].map((card) => (
      <CardRow key={card.id} table={table} card={card} />
    ));
  });
}

export function Glance({ table, view }: AtTable) {
  const { raised, rule, text, soft } = useColours();
  const lit: Record<string, [string, string]> = { questions: [RED, "#fff"], owing: [GOLD, INK] };
  return (
    <Row role="group" aria-label={t("dealt.atAGlance")} style={styles.counts}>
      {glance(view).map(({ key, count, label }) => {
        const [backgroundColor, color] = count ? (lit[key] ?? [raised, text]) : ["transparent", soft];
        return (
          <Tap
            key={key}
            quick
            disabled={!count}

            onPress={() => void openCount(table, key, label)}
            style={[styles.count, { backgroundColor, borderColor: count && lit[key] ? backgroundColor : rule }]}
          >
            <Serif style={[styles.figure, { color }]}>{count}</Serif>
            <Body style={[styles.label, { color }]}>{label}</Body>
          </Tap>
        );
      })}
    </Row>
  );
}

const styles = StyleSheet.create({
  counts: { alignItems: "stretch" },
  count: { flex: 1, alignItems: "center", paddingVertical: 4, borderWidth: 2, borderRadius: 13 },
  figure: { fontSize: 21, lineHeight: 26, fontWeight: "800" },
  label: { fontSize: 12, lineHeight: 16, fontWeight: "700", textAlign: "center" },
});
