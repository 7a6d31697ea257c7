// Passkeys: the offer at home, and the account's list.

import { passkeyLine, t } from "dealt-sdk";
import { useLive } from "dealt-sdk/react";

import { passkeys } from "@/client";
import { Button, Quiet } from "@/ui/buttons";
import { confirm } from "@/ui/dialogs";
import { Banner, Fill, Panel, Row } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Body, Bold, Note } from "@/ui/text";
import { toast } from "@/ui/toasts";

const add = async () => (await passkeys.add()) && toast(t("passkeys.addedNow"));

export function PasskeyOffer() {
  if (!useLive(passkeys).offered) return null;
  return (
    <Banner>
      <Body>{t("passkeys.offer")}</Body>
      <Button kind="gold" label={t("passkeys.add")} onPress={add} />
      <Quiet label={t("account.noThanks")} onPress={() => passkeys.decline()} />
    </Banner>
  );
}

export function PasskeysPanel() {
  const mine = useLive(passkeys);
  if (!mine.usable && !mine.value?.length) return null;
  const label = t("passkeys.remove");
  return (
    <Panel title={t("passkeys.title")}>
      <Note>{t("passkeys.what")}</Note>
      <Loaded remote={mine} quiet>
        {(all) =>
          all.map((passkey) => {
            const { title, about } = passkeyLine(passkey);
            const remove = () =>
              confirm(label, t("passkeys.removeWhat", { name: title }), () => mine.remove(passkey.id));
            return (
              <Row key={passkey.id}>
                <Fill>
                  <Body>
                    <Bold>{title}</Bold>
                  </Body>
                  <Note>{about}</Note>
                </Fill>
                <Button small label={label} aria-label={`${label}: ${title}`} onPress={remove} />
              </Row>
            );
          })
        }
      </Loaded>
      {mine.usable && <Button label={t("passkeys.add")} onPress={add} />}
    </Panel>
  );
}
