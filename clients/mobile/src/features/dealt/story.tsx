// What happened and what was said, newest first.

import { type LiveTable, storyLine, storyRows, t, type TableCard, textOf, type TimelineEntry } from "dealt-sdk";
import { useEffect } from "react";
import { StyleSheet, View } from "react-native";

import { Quiet } from "@/ui/buttons";
import { Icon } from "@/ui/icon";
import { Column, Fill, Row, Section } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Tap } from "@/ui/tap";
import { Body, Bold, Note, Serif } from "@/ui/text";
import { GOLD, INK, LEVELS, PAPER, useColours } from "@/ui/theme";

import { openCard } from "./card-sheet";
import { Bubble, when } from "./notes";
import type { AtTable } from "./seat";

export function Story({ table, view }: AtTable) {
  const { rule } = useColours();
  useEffect(() => table.markNotesSeen());
  return (
    <Section title={t("dealt.storyTitle")}>
      {view.cards.length > 0 && view.actions.includes("note") && <Note>{t("dealt.storyHint")}</Note>}
      <Loaded remote={table.story} quiet>
        {({ more }) => (
          <>
            <Column gap={14}>
              <View style={[styles.thread, { backgroundColor: rule }]} />
              {storyRows(table).map(({ id, entry, hidden }) =>
                entry ? (
                  <Entry key={id} table={table} entry={entry} />
                ) : (
                  <Note key={id} style={styles.hidden}>
                    {hidden}
                  </Note>
                ),
              )}
            </Column>
            {more && <Quiet label={t("shared.more")} onPress={() => table.story.loadMore()} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Entry({ table, entry }: { table: LiveTable; entry: TimelineEntry }) {
  const { page, rule, drop } = useColours();
  const card = table.card(entry.card);
  const quote = card && <Quote table={table} card={card} whole={entry.kind === "served"} />;
  if (entry.kind === "note") return <Bubble table={table} entry={entry} about={quote} />;
  const line = storyLine(table, entry);
  if (!line) return null;
  const crowned = line.mark === "crown";
  return (
    <Row gap={10} style={styles.entry}>
      <View style={[styles.mark, { backgroundColor: crowned ? GOLD : page, borderColor: crowned ? drop : rule }]}>
        <Icon name={line.mark} size={15} colour={crowned ? INK : undefined} />
      </View>
      <Fill gap={5}>
        <Body style={styles.words}>
          {line.parts.map((part, at) => (typeof part === "string" ? part : <Bold key={at}>{part.name}</Bold>))}
          <Note> · {when(entry).replaceAll(" ", "\u00a0")}</Note>
        </Body>
        {quote}
      </Fill>
    </Row>
  );
}

export function Quote({ table, card, whole }: { table: LiveTable; card: TableCard; whole: boolean }) {
  const { soft } = useColours();
  const { fill, on } = LEVELS[card.intensity];
  return (
    <Tap
      quick
      hitSlop={6}
      onPress={() => void openCard(table, card)}
      style={whole ? [styles.whole, { backgroundColor: fill }] : [styles.quote, { borderColor: fill }]}
    >
      <Serif
        numberOfLines={whole ? undefined : 1}
        style={whole ? [styles.wholeText, { color: on }] : { color: soft, fontSize: 14 }}
      >
        {textOf(card)}
      </Serif>
    </Tap>
  );
}

const styles = StyleSheet.create({
  thread: { position: "absolute", top: 16, bottom: 16, left: 15, width: 2 },
  hidden: { marginLeft: 42, fontStyle: "italic" },
  entry: { alignItems: "flex-start" },
  mark: { width: 32, height: 32, alignItems: "center", justifyContent: "center", borderWidth: 2, borderRadius: 16 },
  words: { paddingTop: 4 },
  quote: { minHeight: 32, justifyContent: "center", paddingLeft: 10, borderLeftWidth: 4 },
  whole: { padding: 12, borderWidth: 3, borderColor: PAPER, borderRadius: 13, boxShadow: "0 2px 8px #1d153040" },
  wholeText: { fontSize: 15, lineHeight: 21, fontWeight: "700" },
});
