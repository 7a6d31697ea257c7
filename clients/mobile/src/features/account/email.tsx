// Proving an address by a mailed code: to sign in, or to add it to an account.

import { t } from "dealt-sdk";
import { useState } from "react";

import { client } from "@/client";
import { Quiet } from "@/ui/buttons";
import { Field, Submit, useDraft, useForm } from "@/ui/forms";
import { Pair } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Note } from "@/ui/text";
import { toast } from "@/ui/toasts";

type Proof = { mail: (email: string) => Promise<unknown>; check: (email: string, code: string) => Promise<unknown> };
type Props = Proof & { purpose: string; close: () => void };

const prove = (purpose: string, title: string, proof: Proof) =>
  void sheet(title, (close) => <Proving {...proof} purpose={purpose} close={close} />);

export const signInByEmail = () =>
  prove("sign in", t("account.signIn"), {
    mail: (email) => client.requestCode(email),
    check: (email, code) => client.signIn(email, code),
  });

export const addEmail = () =>
  prove("add", client.me?.email ? t("account.changeTheEmail") : t("account.addAnEmail"), {
    mail: (email) => client.addEmail(email),
    check: (_, code) => client.confirmEmail(code),
  });

/** A sheet that is opened again goes straight to the code, since asking for another would end it. */
function Proving(props: Props) {
  const [sentTo, setSentTo] = useDraft(`code sent to ${props.purpose}`);
  return sentTo ? (
    <Code {...props} email={sentTo} forget={() => setSentTo("")} />
  ) : (
    <Address {...props} onSent={setSentTo} />
  );
}

function Address({ mail, onSent }: Proof & { onSent: (email: string) => void }) {
  const [email, setEmail] = useState("");
  const form = useForm(
    () => mail(email.trim()),
    () => onSent(email.trim()),
  );
  return (
    <>
      <Field
        label={t("account.email")}
        inputMode="email"
        autoComplete="email"
        autoCapitalize="none"
        autoCorrect={false}
        autoFocus
        value={email}
        onChangeText={setEmail}
        form={form}
      />
      <Submit form={form} label={t("account.sendACode")} />
    </>
  );
}

function Code({ mail, check, email, forget, close }: Props & { email: string; forget: () => void }) {
  const [code, setCode] = useState("");
  const form = useForm(
    () => check(email, code.replace(/\D/g, "")),
    () => (forget(), close()),
  );
  return (
    <>
      <Note>{t("account.lookSixDigits", { email })}</Note>
      <Field
        label={t("account.code")}
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
        value={code}
        onChangeText={setCode}
        form={form}
      />
      <Submit form={form} label={t("account.confirm")} />
      <Pair>
        <Quiet label={t("account.sendAgain")} onPress={() => mail(email).then(() => toast(t("account.sentAgain")))} />
        <Quiet label={t("account.anotherAddress")} onPress={forget} />
      </Pair>
    </>
  );
}
