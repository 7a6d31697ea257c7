import { type LiveTable, wordFor } from "dealt-sdk";

import { shareText } from "@/platform/sharing";
import { Quiet } from "@/ui/buttons";
import { Icon } from "@/ui/icon";
import { Fill, Row } from "@/ui/layout";
import { Note } from "@/ui/text";
import { useColours } from "@/ui/theme";

/** Marks a player whom no push or mail can reach, with one tap to tell them by chat. */
export function Unreachable({ table, player }: { table: LiveTable; player: string }) {
  const { soft } = useColours();
  const word = wordFor(table, player);
  if (!word) return null;
  return (
    <Row gap={6} style={{ marginTop: -8 }}>
      <Icon name="muted" size={14} colour={soft} />
      <Fill>
        <Note style={{ fontSize: 12, lineHeight: 15 }}>{word.mark}</Note>
      </Fill>
      <Quiet
        label={word.label}
        aria-label={`${word.label}: ${table.name(player)}`}
        onPress={() => shareText(`${word.text} ${word.link}`)}
        style={{ maxWidth: "50%" }}
      />
    </Row>
  );
}
