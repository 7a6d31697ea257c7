// Serving takes two taps, a name and then the button, so that a slip sends no dare to the wrong friend.

import { type HandCard, type LiveTable, t, targetsOf } from "dealt-sdk";
import { Fragment } from "react";

import { buzz } from "@/platform/effects";
import { Item } from "@/ui/buttons";
import { Submit, useForm } from "@/ui/forms";
import { sheet } from "@/ui/sheets";
import { Store, useStore } from "@/ui/store";
import { Body, Bold, Note } from "@/ui/text";
import { useColours } from "@/ui/theme";
import { toast } from "@/ui/toasts";

import { Face } from "./dare";
import { Safety } from "./safety";
import { SeatAvatar } from "./seat";
import { Unreachable } from "./word";

type Props = { table: LiveTable; card: HandCard; chosen: Store<string | null>; close: () => void };

export function serve(table: LiveTable, opened: HandCard) {
  const chosen = new Store(opened.targets.length === 1 ? opened.targets[0] : null);
  const gone = { ...opened, targets: [], actions: [] };
  const card = () => table.view?.hand.find(({ id }) => id === opened.id) ?? gone;
  return sheet(
    t("dealt.whoGetsIt"),
    (close) => <Targets table={table} card={card()} chosen={chosen} close={close} />,
    (close) => <Send table={table} card={card()} chosen={chosen} close={close} />,
  );
}

function Targets({ table, card, chosen, close }: Props) {
  const { wash, text } = useColours();
  const to = useStore(chosen);

  return (
    <>
      <Face card={card} />
      {targetsOf(table, card).map(({ id, name, whyNot }) => {
        const allowed = whyNot === null;
        const picked = allowed && id === to;
        return (
          <Fragment key={id}>
            <Item
              quick
              role="radio"
              aria-checked={picked}
              disabled={!allowed}
              lead={<SeatAvatar table={table} id={id} />}
              trail={picked ? "done" : null}
              onPress={() => chosen.set(id)}
              style={picked && { backgroundColor: wash, borderColor: text }}
            >
              <Body>
                <Bold>{name}</Bold>
              </Body>
              {!allowed && <Note>{whyNot}</Note>}
            </Item>
            <Unreachable table={table} player={id} />
          </Fragment>
        );
      })}
      <Safety table={table} card={card} close={close} />
    </>
  );
}

function Send({ table, card, chosen, close }: Props) {
  const to = useStore(chosen) ?? "";
  const form = useForm(async () => {
    toast(await table.act(card, "serve", { to }));
    buzz("mine");
  }, close);
  const ready = card.targets.includes(to);
  const label = ready ? t("mobile.serveTo", { name: table.name(to) }) : t("mobile.chooseSomebody");
  return <Submit form={form} icon="serve" label={label} disabled={!ready} meaning="serve" />;
}
