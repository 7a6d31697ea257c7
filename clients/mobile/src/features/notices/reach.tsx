// Being told of a card with the app closed.

import { t } from "dealt-sdk";
import { useRemote, useSession } from "dealt-sdk/react";

import { client } from "@/client";
import { addEmail } from "@/features/account/email";
import { pushState, turnPushesOn } from "@/platform/pushes";
import { decline, settings } from "@/settings";
import { Button, Quiet } from "@/ui/buttons";
import { Banner, Pair } from "@/ui/layout";
import { useStore } from "@/ui/store";
import { Body } from "@/ui/text";

/** Nothing, unless the player could turn them on. */
export function PushButton({ label = t("account.turnOnPush") }: { label?: string }) {
  const state = useStore(pushState);
  if (state !== "off" && state !== "blocked") return null;
  return (
    <Button kind="gold" icon="bell" label={state === "off" ? label : t("mobile.openSettings")} onPress={turnPushesOn} />
  );
}

/** Asks for pushes or an address until the player gives one, or says no at this table. */
export function ReachPrompt({ table }: { table: string }) {
  const state = useStore(pushState);
  const { declined } = useStore(settings);
  return state === "on" || state === "unknown" || declined.includes(table) ? null : <Prompt table={table} />;
}

function Prompt({ table }: { table: string }) {
  const { me } = useSession();
  const reach = useRemote(() => client.get("/v1/me/reach"), [me?.email, me?.card_mail]).value;
  const state = useStore(pushState);
  if (!reach || (reach.reachable && state === "unsupported")) return null;
  const byMail = () => (reach.email === "working" ? client.changeMe({ card_mail: true }) : addEmail());
  return (
    <Banner>
      <Body style={{ fontSize: 15 }}>{reach.reachable ? t("mobile.pushIsSooner") : t("mobile.unreachable")}</Body>
      <PushButton />
      <Pair>
        {!reach.reachable && <Button label={t("account.mailMeCards")} onPress={byMail} />}
        <Quiet label={t("account.noThanks")} onPress={() => decline(table)} />
      </Pair>
    </Banner>
  );
}
