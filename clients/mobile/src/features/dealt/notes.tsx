// Table talk: a note as it is read, and the place to write one.

import {
  ago,
  characters,
  EMOJI,
  type LiveTable,
  NOTE_LENGTH,
  quoted,
  t,
  type TableCard,
  type TimelineEntry,
} from "dealt-sdk";
import type { ReactNode } from "react";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { reporting } from "@/features/account/reports";
import { Button, Tool } from "@/ui/buttons";
import { confirmed } from "@/ui/dialogs";
import { Input, Refusal, useDraft, useForm } from "@/ui/forms";
import { Fill, Row } from "@/ui/layout";
import { Tap } from "@/ui/tap";
import { Body, Bold, Note } from "@/ui/text";
import { GOLD, useColours } from "@/ui/theme";

import { SeatAvatar } from "./seat";

export const when = ({ at }: TimelineEntry): string => ago(-client.until(at));

export function Bubble({ table, entry, about }: { table: LiveTable; entry: TimelineEntry; about?: ReactNode }) {
  const { raised, wash, rule } = useColours();
  const mine = entry.actor === table.view?.me;
  const action = mine
    ? confirmed(t("dealt.deleteNote"), quoted(entry.text ?? entry.emoji ?? ""), () => table.deleteNote(entry.id))
    : reporting(entry.id, (body) => client.post(`${table.path}/notes/${entry.id}/report`, body));
  return (
    <Row gap={10} style={styles.said}>
      <SeatAvatar table={table} id={entry.actor} size={32} />
      <Fill gap={4} style={[styles.bubble, { backgroundColor: mine ? wash : raised, borderColor: rule }]}>
        <Note style={styles.who}>
          <Bold>{table.name(entry.actor)}</Bold> · {when(entry)}
        </Note>
        {about}
        <Body style={Boolean(entry.emoji) && styles.emoji}>{entry.emoji ?? entry.text}</Body>
        <Tool
          soft
          icon={mine ? "bin" : "flag"}
          label={mine ? t("dealt.deleteNote") : t("dealt.reportNote")}
          onPress={action.run}
          style={styles.corner}
        />
      </Fill>
    </Row>
  );
}

export function Composer({ table, card }: { table: LiveTable; card: TableCard }) {
  const { wash } = useColours();
  const [text, setText, sent] = useDraft(`note ${table.id} ${card.id}`);
  const form = useForm(() => table.say(card, { text }), sent);
  const given = (emoji: string) => card.emoji.some((one) => one.emoji === emoji && one.mine);
  return (
    <>
      <Row gap={0} role="group" aria-label={t("dealt.react")} style={styles.emojis}>
        {EMOJI.map((emoji) => (
          <Tap
            key={emoji}
            role="checkbox"
            aria-checked={given(emoji)}
            onPress={() => table.react(card, emoji)}
            style={[styles.react, { backgroundColor: given(emoji) ? GOLD : wash }]}
          >
            <Body allowFontScaling={false} style={styles.reactMark}>
              {emoji}
            </Body>
          </Tap>
        ))}
      </Row>
      <Refusal form={form} />
      <Row>
        <Fill>
          <Input
            label={t("dealt.saySomething")}
            placeholder={t("dealt.saySomething")}
            enterKeyHint="send"
            value={text}
            onChangeText={setText}
            form={form}
          />
        </Fill>
        <Button small kind="gold" label={t("dealt.send")} onPress={form.send} />
      </Row>
      <RoomLeft left={NOTE_LENGTH - characters(text).length} />
    </>
  );
}

export function RoomLeft({ left }: { left: number }) {
  if (left >= 40) return null;
  return <Note>{left < 0 ? t("dealt.tooLong", { count: -left }) : t("dealt.roomLeft", { count: left })}</Note>;
}

const styles = StyleSheet.create({
  said: { alignItems: "flex-start" },
  bubble: {
    paddingTop: 8,
    paddingBottom: 10,
    paddingHorizontal: 13,
    borderWidth: 1,
    borderRadius: 16,
    borderTopLeftRadius: 4,
  },
  who: { marginRight: 28 },
  emoji: { fontSize: 30, lineHeight: 38 },
  corner: { position: "absolute", top: -4, right: -2 },
  emojis: { justifyContent: "space-between" },
  react: { width: 44, height: 44, alignItems: "center", justifyContent: "center", borderRadius: 22 },
  reactMark: { fontSize: 22, lineHeight: 28 },
});
