// Tables that I am not at yet: those that invite me, and those where I have knocked.

import {
  acceptInvitation,
  described,
  type Invitation,
  isolate,
  lastKnockWarning,
  type LiveTable,
  type MyKnock,
  rich,
  sequelOffer,
  t,
} from "dealt-sdk";

import { client } from "@/client";
import { goToTable } from "@/navigation";
import { Button, Quiet } from "@/ui/buttons";
import { confirmed } from "@/ui/dialogs";
import { Submit, useForm } from "@/ui/forms";
import { Banner, Column, Pair } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Body, Bold, Note, parts } from "@/ui/text";

import { useLimit } from "./limits";

type Offer = NonNullable<Awaited<ReturnType<typeof sequelOffer>>>;

const takeSeat = (offer: Offer) => sheet(isolate(offer.name), () => <SeatForm offer={offer} />);

function SeatForm({ offer }: { offer: Offer }) {
  const limit = useLimit(offer.limit);
  const form = useForm(async () => goToTable((await acceptInvitation(client, offer.table, await limit.chosen())).id));
  return (
    <>
      {offer.term !== undefined && <Body>{described({ ...offer, term: offer.term })}</Body>}
      {limit.fields}
      <Submit form={form} label={t("dealt.takeSeat")} />
    </>
  );
}

/** Somebody has opened the next table. I may sit there already, be invited, or have said no. */
export async function followSequel(table: LiveTable) {
  const offer = await sequelOffer(table);
  if (offer) void takeSeat(offer);
  else if (table.view?.sequel) goToTable(table.view.sequel);
}

export function InvitationLine({ offer }: { offer: Invitation }) {
  const decline = confirmed(t("dealt.decline"), t("dealt.declineMeans"), () =>
    client.delete(`/v1/tables/${offer.table}/invitation`).then(() => client.tables.refresh()),
  );
  return (
    <Banner>
      <Column gap={2}>
        <Body>
          {parts(rich("dealt.invitesAgain", { name: offer.host_name, table: <Bold>{isolate(offer.name)}</Bold> }))}
        </Body>
        <Note>{described(offer)}</Note>
      </Column>
      <Pair>
        <Button kind="main" label={t("dealt.takeSeat")} onPress={() => void takeSeat(offer)} />
        <Button label={decline.label} onPress={decline.run} />
      </Pair>
    </Banner>
  );
}

export function KnockLine({ knock }: { knock: MyKnock }) {
  const takeBack = confirmed(
    t("dealt.takeBack"),
    lastKnockWarning(knock) ?? t("mobile.knocksLeft", { count: knock.knocks_left }),
    () => client.delete(`/v1/tables/${knock.table}/knock`).then(() => client.tables.refresh()),
  );
  return (
    <Banner gap={0} style={{ paddingBottom: 2 }}>
      <Body>{t("dealt.knocking", { code: knock.code })}</Body>
      <Quiet label={takeBack.label} onPress={takeBack.run} style={{ alignSelf: "flex-start", marginLeft: -4 }} />
    </Banner>
  );
}
