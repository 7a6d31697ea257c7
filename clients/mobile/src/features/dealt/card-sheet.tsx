// A served card, with all that can be done about it and all that has been said.

import { byline, cardPicture, journey, type LiveTable, t, type TableCard } from "dealt-sdk";
import { useLive } from "dealt-sdk/react";
import type { TextProps } from "react-native";

import { Badge } from "@/ui/badges";
import { Button, Quiet, Tool } from "@/ui/buttons";
import { Wrap } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { sheet } from "@/ui/sheets";
import type { TapProps } from "@/ui/tap";
import { Bold, Note } from "@/ui/text";

import { Face } from "./dare";
import { Answers, FollowUps } from "./moves";
import { Bubble, Composer } from "./notes";
import { shareCard } from "./pictures";
import { Safety } from "./safety";

type Props = { table: LiveTable; card: TableCard };

export function openCard(table: LiveTable, opened: TableCard) {
  const card = () => table.card(opened.id) ?? opened;
  return sheet(
    t("dealt.aboutDare"),
    (close) => <About table={table} card={card()} close={close} />,
    () => card().text !== null && table.view?.actions.includes("note") && <Composer table={table} card={card()} />,
  );
}

function About({ table, card, close }: Props & { close: () => void }) {
  const picture = cardPicture(table, card);
  return (
    <>
      <Face card={card} />
      <Journey table={table} card={card} />
      <Byline table={table} card={card} />
      {card.state === "waiting" && card.target === table.view?.me && <Answers table={table} card={card} />}
      <FollowUps table={table} card={card} />
      {picture && <Button small icon="serve" label={picture.label} onPress={() => void shareCard(picture)} />}
      <Safety table={table} card={card} close={close} />
      {card.text !== null && <Thread table={table} card={card} />}
    </>
  );
}

function Thread({ table, card }: Props) {
  const thread = useLive(table.thread(card));
  return (
    <Loaded remote={thread} quiet>
      {({ more }) => (
        <>
          {more && <Quiet label={t("shared.more")} onPress={() => thread.loadMore()} />}
          {table.notes(card).map((entry) => (
            <Bubble key={entry.id} table={table} entry={entry} />
          ))}
        </>
      )}
    </Loaded>
  );
}

export function Journey({ table, card, style }: Props & Pick<TextProps, "style">) {
  const { who, state } = journey(table, card);
  return (
    <Note style={style}>
      <Bold>{who}</Bold> · {state}
    </Note>
  );
}

export function Byline({ table, card }: Props) {
  const line = byline(table, card);
  return line === null ? null : <Note style={{ fontStyle: "italic" }}>{line}</Note>;
}

export function Reactions({ card }: { card: TableCard }) {
  if (!card.emoji.length) return null;
  return (
    <Wrap>
      {card.emoji.map(({ emoji, count }) => (
        <Badge key={emoji} text={count > 1 ? `${emoji} ${count}` : emoji} />
      ))}
    </Wrap>
  );
}

export function TalkButton({ table, card, style }: Props & Pick<TapProps, "style">) {
  const count = card.notes;
  const label = count ? t("mobile.withNotes", { label: t("dealt.talk"), count }) : t("dealt.talk");
  return <Tool soft icon="talk" label={label} count={count} onPress={() => void openCard(table, card)} style={style} />;
}
