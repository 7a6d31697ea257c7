// Served cards in lists.

import { type LiveTable, type Section, type TableCard, textOf } from "dealt-sdk";
import { type ComponentType, useState } from "react";
import { StyleSheet, View } from "react-native";

import { Icon } from "@/ui/icon";
import { Column, Fill, Panel } from "@/ui/layout";
import { Tap } from "@/ui/tap";
import { Heading, Note, Serif } from "@/ui/text";

import { Byline, Journey, Reactions, TalkButton } from "./card-sheet";
import { Pip } from "./dare";
import { FollowUps } from "./moves";

type CardRowProps = { table: LiveTable; card: TableCard };

export function Slip({ table, card }: CardRowProps) {
  return (
    <Panel style={styles.slip}>
      <Pip level={card.intensity} labelled />
      <Fill gap={6}>
        <Journey table={table} card={card} style={styles.journey} />
        <Serif>{textOf(card)}</Serif>
        <Byline table={table} card={card} />
        <Reactions card={card} />
        <FollowUps table={table} card={card} />
      </Fill>
      <TalkButton table={table} card={card} style={styles.talk} />
    </Panel>
  );
}

type Props = { table: LiveTable; section: Section; CardRow?: ComponentType<CardRowProps> };

/** Its first few cards, and the rest folded away. */
export function CardSection({ table, section: { title, cards, folded }, CardRow = Slip }: Props) {
  const [open, setOpen] = useState(false);
  const lines = (some: TableCard[]) => some.map((card) => <CardRow key={card.id} table={table} card={card} />);
  return (
    <Column gap={10}>
      {cards.length > 0 && <Heading>{title}</Heading>}
      {lines(cards)}
      {folded && (
        <Tap quick aria-expanded={open} onPress={() => setOpen(!open)} style={styles.fold}>
          <View style={open && styles.turned}>
            <Icon name="next" size={16} />
          </View>
          <Serif style={styles.foldTitle}>{folded.label}</Serif>
        </Tap>
      )}
      {open && folded && lines(folded.cards)}
      {open && folded?.hidden ? <Note>{folded.hidden}</Note> : null}
    </Column>
  );
}

const styles = StyleSheet.create({
  slip: { flexDirection: "row", alignItems: "flex-start", padding: 13 },
  journey: { marginRight: 28 },
  talk: { position: "absolute", top: 0, right: 2 },
  fold: { flexDirection: "row", alignItems: "center", gap: 8, minHeight: 44, marginVertical: -6 },
  foldTitle: { flex: 1, fontSize: 17.5, fontWeight: "700" },
  turned: { transform: [{ rotate: "90deg" }] },
});
