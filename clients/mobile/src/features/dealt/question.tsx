// A card that waits for my answer.

import { type LiveTable, rich, t, type TableCard, timeLeft } from "dealt-sdk";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { Fill, Row } from "@/ui/layout";
import { Arriving } from "@/ui/motion";
import { Bold, Heading, Note, parts } from "@/ui/text";

import { Byline, TalkButton } from "./card-sheet";
import { Face } from "./dare";
import { Answers } from "./moves";
import { Safety } from "./safety";
import { SeatAvatar } from "./seat";

export function Question({ table, card }: { table: LiveTable; card: TableCard }) {
  const time = <Bold>{timeLeft(client.until(card.answer_by))}</Bold>;
  return (
    <Arriving style={styles.question}>
      <Row gap={10}>
        <SeatAvatar table={table} id={card.sender} />
        <Fill>
          <Heading level={3} style={styles.sender}>
            {t("dealt.from", { name: table.name(card.sender) })}
          </Heading>
          <Note>
            {parts(
              card.on_silence === "accepts"
                ? rich("dealt.silenceAccepts", { time })
                : rich("dealt.expiresIn", { time }),
            )}
          </Note>
        </Fill>
        <TalkButton table={table} card={card} />
      </Row>
      <Face card={card} style={styles.face} />
      <Byline table={table} card={card} />
      <Answers table={table} card={card} />
      <Safety table={table} card={card} />
    </Arriving>
  );
}

const styles = StyleSheet.create({
  question: { gap: 12 },
  sender: { fontSize: 17, lineHeight: 22 },
  face: { minHeight: 168, transform: [{ rotate: "-1.2deg" }] },
});
