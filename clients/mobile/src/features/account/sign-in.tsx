import { t } from "dealt-sdk";

import { passkeys } from "@/client";
import { goHome } from "@/navigation";
import { Button, Quiet } from "@/ui/buttons";
import { menu } from "@/ui/dialogs";
import { Panel } from "@/ui/layout";
import { Bar, Screen } from "@/ui/screen";
import { Body } from "@/ui/text";

import { signInByEmail } from "./email";
import { LegalLinks } from "./legal";
import { askForLinkCode } from "./link-code";

const ways = () => [
  ...(passkeys.usable ? [{ label: t("passkeys.signIn"), run: () => passkeys.signIn() }] : []),
  { label: t("account.signEmail"), run: signInByEmail },
  { label: t("account.bringAccount"), run: askForLinkCode },
];

/** For somebody who plays elsewhere already, and would otherwise make a second account. */
export function AlreadyPlaying() {
  return <Quiet label={t("mobile.alreadyPlay")} onPress={() => void menu(t("account.signIn"), ways())} />;
}

/** Stands in for a screen that needs a player, which opens once there is one. */
export function SignInScreen() {
  return (
    <Screen bar={<Bar title={t("account.signIn")} />}>
      <Panel>
        <Body>{t("mobile.notKnownHere")}</Body>
        {ways().map(({ label, run }, at) => (
          <Button key={label} kind={at ? "plain" : "main"} label={label} onPress={run} />
        ))}
      </Panel>
      <Quiet label={t("account.newHere")} onPress={goHome} />
      <LegalLinks />
    </Screen>
  );
}
