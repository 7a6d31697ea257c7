// The buttons of a served card: its four answers, or what follows an accepted one.

import { answersTo, followUps, type LiveTable, t, type TableCard } from "dealt-sdk";

import { buzz } from "@/platform/effects";
import { Button } from "@/ui/buttons";
import { confirm } from "@/ui/dialogs";
import { Column, Pair, Wrap } from "@/ui/layout";
import { Note } from "@/ui/text";
import { toast } from "@/ui/toasts";

type Props = { table: LiveTable; card: TableCard };

export function Answers({ table, card }: Props) {
  const buttons = answersTo(table, card).map(({ action, mark, label, about, allowed }) => {
    const answer = async () => toast(await table.act(card, action));
    // Accepting is what silence does anyway. The others spend something for good, so they ask first.
    const ask = () => confirm(label, t(`mobile.means.${action}`, { name: table.name(card.sender) }), answer);
    return (
      <Button
        key={action}
        kind={action === "accept" ? "gold" : "plain"}
        icon={mark}
        label={label}
        detail={about}
        disabled={!allowed}
        onPress={action === "accept" ? answer : ask}
        style={{ minHeight: 64 }}
      />
    );
  });
  return (
    <Column gap={11}>
      <Pair>{buttons.slice(0, 2)}</Pair>
      <Pair>{buttons.slice(2)}</Pair>
    </Column>
  );
}

export function FollowUps({ table, card }: Props) {
  const { actions, wait } = followUps(table, card);
  if (!actions.length && !wait) return null;
  async function act(action: (typeof actions)[number]["action"]) {
    toast(await table.act(card, action));
    buzz(action === "fulfil" ? "won" : "mine");
  }
  return (
    <Wrap gap={8}>
      {actions.map(({ action, label, mark, main }) => (
        <Button
          key={action}
          small
          kind={main ? "gold" : "plain"}
          icon={mark}
          label={label}
          onPress={() => act(action)}
          style={{ maxWidth: "100%" }}
        />
      ))}
      {wait !== null && <Note>{wait}</Note>}
    </Wrap>
  );
}
