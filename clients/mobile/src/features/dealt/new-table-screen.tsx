// Opening a table, for new people or as a sequel for the same ones.

import { type DeckLine, distinctNames, t, type TableView } from "dealt-sdk";
import { useTable } from "dealt-sdk/react";
import { useLocalSearchParams } from "expo-router";

import { client } from "@/client";
import { openWeb } from "@/features/account/web";
import { goToTable } from "@/navigation";
import { Quiet } from "@/ui/buttons";
import { Submit, useForm } from "@/ui/forms";
import { Banner } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Bar, Screen } from "@/ui/screen";
import { Body } from "@/ui/text";

import { type Arrangement, arrangementOf, useArrangement, useDecks } from "./arrangement";
import { useLimit } from "./limits";

export function NewTableScreen() {
  const decks = useDecks();
  return (
    <Screen bar={<Bar title={t("dealt.newTable")} />}>
      <Loaded remote={decks}>{(all) => <NewTable decks={all} />}</Loaded>
      <Quiet label={t("dealt.ownDares")} onPress={() => openWeb("/decks").then(() => decks.refresh())} />
    </Screen>
  );
}

export function SequelScreen() {
  const table = useTable(useLocalSearchParams<{ table: string }>().table);
  const decks = useDecks();
  return (
    <Screen bar={<Bar title={t("dealt.newTable")} />}>
      <Loaded remote={table} quiet>
        {(old) => <Loaded remote={decks}>{(all) => <NewTable decks={all} old={old} />}</Loaded>}
      </Loaded>
    </Screen>
  );
}

function NewTable({ decks, old }: { decks: DeckLine[]; old?: TableView }) {
  const usual: Arrangement = {
    name: "",
    deck: decks[0].id,
    term: "weekend",
    remote: false,
    shared_invite: false,
    own_dares: true,
  };
  const { fields, value } = useArrangement(old ? { ...arrangementOf(old), name: "" } : usual, decks);
  const limit = useLimit(old?.players.find(({ id }) => id === old.me)?.limit);
  const form = useForm(async () => {
    // A sequel that is sent no name keeps the old one, and the form shows the deck's.
    const body = { ...value, name: value.name.trim() || (old && ""), limit: await limit.chosen() };
    goToTable((await (old ? client.post(`/v1/tables/${old.id}/again`, body) : client.post("/v1/tables", body))).id);
  });
  const listed = decks.some(({ id }) => id === value.deck);
  const guests = old?.players.filter(({ id, seated }) => seated && id !== old.me) ?? [];
  return (
    <>
      {guests.length > 0 && (
        <Banner>
          <Body>{t("dealt.willInvite", { names: [...distinctNames(guests).values()] })}</Body>
        </Banner>
      )}
      {!listed && (
        <Banner>
          <Body>{t("dealt.deckNotYours")}</Body>
        </Banner>
      )}
      {fields}
      {limit.fields}
      <Submit form={form} label={old ? t("dealt.openAndInvite") : t("dealt.openIt")} disabled={!listed} />
    </>
  );
}
