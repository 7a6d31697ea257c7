// Reporting and blocking, which both games offer.

import { t } from "dealt-sdk";

import { client } from "@/client";
import { type Action, confirmed } from "@/ui/dialogs";
import { Field, Submit, useDraft, useForm } from "@/ui/forms";
import { sheet } from "@/ui/sheets";
import { toast } from "@/ui/toasts";

type Send = (body: { reason: string }) => Promise<unknown>;

/** `subject` names what is reported, for its draft. */
export const reporting = (subject: string, send: Send): Action => ({
  label: t("dealt.report"),
  run: () => sheet(t("dealt.report"), (close) => <Report subject={subject} send={send} close={close} />),
});

function Report({ subject, send, close }: { subject: string; send: Send; close: () => void }) {
  const [reason, setReason] = useDraft(`report ${subject}`);
  const form = useForm(async () => {
    await send({ reason });
    setReason("");
    toast(t("dealt.reported"));
  }, close);
  return (
    <>
      <Field label={t("dealt.whatHappened")} value={reason} onChangeText={setReason} multiline />
      <Submit form={form} label={t("dealt.send")} />
    </>
  );
}

export const reportingPlayer = (id: string): Action =>
  reporting(id, (body) => client.post(`/v1/players/${id}/report`, body));

export const blocking = (id: string, then?: () => unknown): Action =>
  confirmed(t("dealt.block"), t("dealt.blockMeans"), async () => {
    await client.put(`/v1/me/blocks/${id}`);
    await Promise.all([client.blocks.refresh(), then?.()]);
    toast(t("dealt.blockDone"));
  });
