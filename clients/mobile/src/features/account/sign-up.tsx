import { t } from "dealt-sdk";
import { useState } from "react";

import { client } from "@/client";
import { Field, type Form, Submit, useForm } from "@/ui/forms";
import { sheet } from "@/ui/sheets";
import { Note } from "@/ui/text";

import { TermsLine } from "./legal";

type NameProps = { name: string; onChange: (name: string) => void; form: Form; autoFocus?: boolean };

export function NameField({ name, onChange, ...props }: NameProps) {
  return (
    <Field
      label={t("account.yourName")}
      autoComplete="nickname"
      autoCorrect={false}
      value={name}
      onChangeText={onChange}
      {...props}
    />
  );
}

/** An action that needs a player. A newcomer is first asked for a name. */
export const asPlayer = (action: () => unknown) => async () => {
  if (!client.me) await sheet(t("account.whatsYourName"), (close) => <SignUp close={close} />);
  if (client.me) await action();
};

function SignUp({ close }: { close: () => void }) {
  const [name, setName] = useState("");
  const form = useForm(() => client.signUp({ name }), close);
  return (
    <>
      <NameField autoFocus name={name} onChange={setName} form={form} />
      <Note>{t("account.noPasswordNo")}</Note>
      <TermsLine />
      <Submit form={form} label={t("account.letsPlay")} />
    </>
  );
}
