// Link codes, which carry an account from one phone to another.

import { destinationOfLink, t } from "dealt-sdk";
import { useRemote, useSession } from "dealt-sdk/react";
import { router, useLocalSearchParams } from "expo-router";
import { useState } from "react";

import { client } from "@/client";
import { Code } from "@/features/invites/ticket";
import { goHome } from "@/navigation";
import { Field, Submit, useForm } from "@/ui/forms";
import { Panel } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Bar, Screen } from "@/ui/screen";
import { sheet } from "@/ui/sheets";
import { Body, Note } from "@/ui/text";

export async function showLinkCode() {
  const { code } = await client.post("/v1/me/link");
  void sheet(t("account.linkAnotherPhone"), () => (
    <>
      <Body>{t("mobile.linkSteps")}</Body>
      <Panel>
        <Code code={code} size={20} />
      </Panel>
      <Note>{t("account.linkWarning")}</Note>
    </>
  ));
}

export const askForLinkCode = () => void sheet(t("account.bringAccount"), (close) => <Typing close={close} />);

function Typing({ close }: { close: () => void }) {
  const [typed, setTyped] = useState("");
  const [owner, setOwner] = useState<string | null>(null);
  const pasted = destinationOfLink(typed);
  const code = pasted?.screen === "link" ? pasted.code : typed;
  const form = useForm(async () => setOwner((await client.linkOwner(code)).name));
  if (owner !== null) return <Offer code={code} name={owner} then={close} />;
  return (
    <>
      <Note>{t("account.bringSteps")}</Note>
      <Field
        label={t("account.code")}
        autoCapitalize="characters"
        autoCorrect={false}
        autoFocus
        value={typed}
        onChangeText={setTyped}
        form={form}
      />
      <Submit form={form} label={t("account.next")} />
    </>
  );
}

function Offer({ code, name, then }: { code: string; name: string; then: () => void }) {
  const form = useForm(() => client.signInWithLink(code), then);
  return (
    <>
      <Body>{t("account.linkWhose", { name })}</Body>
      <Submit form={form} label={t("account.signInAs", { name })} />
    </>
  );
}

/** The app holds one account, so a link must never replace the one that is here. */
export function LinkScreen() {
  const { code } = useLocalSearchParams<{ code: string }>();
  const { me } = useSession();
  const owner = useRemote(() => client.linkOwner(code), [code]);
  const toAccount = useForm(() => router.replace("/account"));
  return (
    <Screen bar={<Bar title={t("account.signIn")} />}>
      <Loaded remote={owner}>
        {({ name }) => (
          <Panel title={name}>
            {me ? (
              <>
                <Body>{t("mobile.signOutFirst", { name: me.name })}</Body>
                <Submit form={toAccount} label={t("account.myAccount")} />
              </>
            ) : (
              <Offer code={code} name={name} then={goHome} />
            )}
          </Panel>
        )}
      </Loaded>
    </Screen>
  );
}
