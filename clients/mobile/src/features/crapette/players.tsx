import { cards, inRows, type MatchPlayer, quality, qualityInWords, t } from "dealt-sdk";
import { StyleSheet, View } from "react-native";

import { Avatar } from "@/ui/badges";
import { Icon } from "@/ui/icon";
import { Fill, Row } from "@/ui/layout";
import { Body, Note } from "@/ui/text";
import { GOLD } from "@/ui/theme";

const BARS: Record<string, [lit: number, colour: string]> = {
  good: [3, "#3fc380"],
  fair: [2, GOLD],
  poor: [1, "#ff6b5e"],
};

export function Signal({ player, online }: { player: MatchPlayer; online?: boolean }) {
  const [lit, colour] = BARS[quality(player, online)] ?? [0];
  return (
    <View accessible role="img" aria-label={qualityInWords(player, online)} style={styles.bars}>
      {[5, 8, 11].map((height, at) => (
        <View key={height} style={[styles.bar, { height, backgroundColor: at < lit ? colour : "#8888" }]} />
      ))}
    </View>
  );
}

/** A player's name, connection and cards left, at their side of the board. */
export function Who({ player, mine, online }: { player: MatchPlayer; mine?: boolean; online?: boolean }) {
  const facts = [
    player.bot && "Bot",
    cards(inRows(player) + player.stock),
    !mine && player.in_hand && inRows(player) > 0 && t("crapette.inHand"),
  ];
  return (
    <Row>
      <Avatar name={player.name} seat={mine ? 0 : 3} size={32} />
      <Fill>
        <Row gap={4}>
          <Body numberOfLines={1} maxFontSizeMultiplier={1.2} style={styles.name}>
            {player.name}
          </Body>
          {player.ready && <Icon name="done" size={14} label={t("crapette.ready")} />}
        </Row>
        <Row gap={5}>
          {!player.bot && <Signal player={player} online={online} />}
          <Note numberOfLines={1} maxFontSizeMultiplier={1.2} style={styles.facts}>
            {facts.filter(Boolean).join(" · ")}
          </Note>
        </Row>
      </Fill>
    </Row>
  );
}

const styles = StyleSheet.create({
  bars: { flexDirection: "row", alignItems: "flex-end", gap: 1.5 },
  bar: { width: 3.5, borderRadius: 1 },
  name: { flexShrink: 1, fontSize: 14.5, lineHeight: 18, fontWeight: "700" },
  facts: { flexShrink: 1, fontSize: 12.5, lineHeight: 16 },
});
