// What can be done about a card that crosses a line.

import { type HandCard, type LiveTable, t, type TableCard } from "dealt-sdk";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { reporting } from "@/features/account/reports";
import { Quiet } from "@/ui/buttons";
import { Field, Submit, useDraft, useForm } from "@/ui/forms";
import { Row } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Body, Note } from "@/ui/text";
import { toast } from "@/ui/toasts";

type Props = { table: LiveTable; card: HandCard | TableCard; close?: () => void };

export function Safety({ table, card, close }: Props) {
  const report = reporting(card.id, (body) => client.post(`${table.path}/cards/${card.id}/report`, body));
  const veto = () => sheet(t("dealt.veto"), (done) => <Veto table={table} card={card} close={done} />);
  return (
    <Row style={styles.asides}>
      {card.actions.includes("veto") && <Quiet label={t("dealt.veto")} onPress={() => (close?.(), veto())} />}
      {card.text !== null && <Quiet label={report.label} onPress={() => (close?.(), report.run())} />}
    </Row>
  );
}

function Veto({ table, card, close }: Props) {
  const [reason, setReason] = useDraft(`report ${card.id}`);
  const form = useForm(async () => {
    toast(await table.act(card, "veto", { report: reason.trim() || undefined }));
    setReason("");
  }, close);
  return (
    <>
      <Body>{t("dealt.vetoMeans")}</Body>
      {card.text !== null && (
        <>
          <Note>{t("dealt.vetoReport")}</Note>
          <Field label={t("dealt.whatHappened")} value={reason} onChangeText={setReason} multiline />
        </>
      )}
      <Submit form={form} label={t("dealt.vetoCard")} />
    </>
  );
}

const styles = StyleSheet.create({ asides: { justifyContent: "space-evenly", marginVertical: -4 } });
