import { levelName, t, textOf } from "dealt-sdk";
import { ScrollView, StyleSheet } from "react-native";

import { Icon } from "@/ui/icon";
import { Column, Empty, Row, Wrap } from "@/ui/layout";
import { Tap } from "@/ui/tap";
import { Body, Heading, Note } from "@/ui/text";
import { GOLD, INK, useColours } from "@/ui/theme";

import { Face } from "./dare";
import type { AtTable } from "./seat";
import { serve } from "./serving";

export function Hand({ table, view }: AtTable) {
  const seat = table.seat();
  return (
    <Column gap={4}>
      <Wrap style={styles.heading}>
        <Heading>{t("dealt.yourHand", { count: view.hand.length })}</Heading>
        <Row gap={6}>
          <Token mark="counter" name={t("dealt.answer.counter")} held={Boolean(seat?.counters)} />
          <Token mark="shield" name={t("dealt.answer.shield")} held={Boolean(seat?.shields)} />
        </Row>
      </Wrap>
      {view.hand.length === 0 ? (
        <Empty text={t("dealt.emptyHand")} />
      ) : (
        <>
          <Note>{t("dealt.handHint")}</Note>
          <ScrollView
            horizontal
            showsHorizontalScrollIndicator={false}
            style={styles.hand}
            contentContainerStyle={styles.cards}
          >
            {view.hand.map((card, at) => (
              <Tap
                key={card.id}
                quick
                aria-label={`${levelName(card.intensity)}: ${textOf(card)}`}
                onPress={() => void serve(table, card)}
                style={[styles.card, { transform: [{ rotate: at % 2 ? "1.8deg" : "-2deg" }] }]}
                pressedStyle={styles.lifted}
              >
                <Face card={card} upright />
              </Tap>
            ))}
          </ScrollView>
        </>
      )}
    </Column>
  );
}

function Token({ mark, name, held }: { mark: string; name: string; held: boolean }) {
  const { drop, rule, soft } = useColours();
  const colour = held ? INK : soft;
  return (
    <Row
      gap={4}
      style={[
        styles.token,
        held ? { backgroundColor: GOLD, borderColor: drop } : { borderColor: rule, borderStyle: "dashed" },
      ]}
    >
      <Icon name={mark} size={14} colour={colour} />
      <Body style={[styles.tokenName, { color: colour }]}>{held ? name : t("dealt.spent", { name })}</Body>
    </Row>
  );
}

const styles = StyleSheet.create({
  heading: { justifyContent: "space-between" },
  hand: { marginHorizontal: -16, marginBottom: -12 },
  cards: { paddingTop: 16, paddingBottom: 26, paddingHorizontal: 24 },
  card: { marginRight: -6 },
  lifted: { transform: [{ translateY: -8 }] },
  token: { paddingVertical: 2, paddingHorizontal: 7, borderWidth: 2, borderRadius: 7 },
  tokenName: { fontSize: 12, lineHeight: 17, fontWeight: "800" },
});
