import { t } from "dealt-sdk";

import { client } from "@/client";
import { goTo } from "@/navigation";
import { Field, Submit, useDraft, useForm } from "@/ui/forms";
import { sheet } from "@/ui/sheets";
import { Note } from "@/ui/text";

export const askForInvite = () => void sheet(t("dealt.haveCode"), () => <Typing />);

function Typing() {
  const [invite, setInvite] = useDraft("invite");
  const form = useForm(async () => {
    const { link, code } = await client.post("/v1/invites/preview", { invite });
    setInvite("");
    goTo({ screen: "invite", invite: link ?? code ?? invite });
  });
  return (
    <>
      <Field
        label={t("dealt.codeOrLink")}
        placeholder="DLT·7K2M"
        autoCapitalize="none"
        autoCorrect={false}
        autoFocus
        value={invite}
        onChangeText={setInvite}
        form={form}
      />
      <Note>{t("dealt.pasteAnything")}</Note>
      <Submit form={form} label={t("dealt.continue")} />
    </>
  );
}
