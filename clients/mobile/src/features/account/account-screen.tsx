import { isolate, type Player, t } from "dealt-sdk";
import { useLive, useRemote, useSession } from "dealt-sdk/react";

import { client, VERSION } from "@/client";
import { PushButton } from "@/features/notices/reach";
import { pushState } from "@/platform/pushes";
import { Button } from "@/ui/buttons";
import { Tick } from "@/ui/choices";
import { confirmed, Menu } from "@/ui/dialogs";
import { Banner, Fill, Panel, Row } from "@/ui/layout";
import { Bar, Screen } from "@/ui/screen";
import { useStore } from "@/ui/store";
import { Body, Bold, Note } from "@/ui/text";

import { addEmail } from "./email";
import { LegalLinks } from "./legal";
import { showLinkCode } from "./link-code";
import { MyData } from "./my-data";
import { PasskeysPanel } from "./passkeys";
import { Profile } from "./profile";
import { openWeb } from "./web";

export function AccountScreen() {
  const { me } = useSession();
  if (!me) return null;
  return (
    <Screen bar={<Bar title={t("account.myAccount")} />}>
      <Profile me={me} />
      <Reach me={me} />
      <PasskeysPanel />
      <Menu
        actions={[
          { label: t("account.myDecks"), run: () => openWeb("/decks") },
          { label: t("account.linkAnotherPhone"), run: showLinkCode },
          { label: t("mobile.moreSettings"), run: () => openWeb("/account").then(() => client.refreshMe()) },
        ]}
      />
      <Blocked />
      <MyData />
      <LegalLinks />
      <Note style={{ textAlign: "center" }}>Dealt {VERSION}</Note>
    </Screen>
  );
}

function Reach({ me }: { me: Player }) {
  const state = useStore(pushState);
  const reach = useRemote(() => client.get("/v1/me/reach"), [me.email]).value;
  const removal = confirmed(t("account.removeTheEmail"), t("account.removeEmailWhat"), () =>
    client.delete("/v1/me/email").then(() => client.refreshMe()),
  );
  return (
    <>
      <Panel title={t("account.notifications")}>
        <Note>{t(`mobile.push.${state}`)}</Note>
        <PushButton />
        <Tick
          label={t("account.showUnreachable")}
          value={me.show_unreachable}
          onChange={(show_unreachable) => client.changeMe({ show_unreachable })}
        />
      </Panel>
      <Panel title={t("account.email")}>
        {me.email ? (
          <Body>
            <Bold>{me.email}</Bold>
          </Body>
        ) : (
          <Note>{t("account.emailGetSummaries")}</Note>
        )}
        {reach?.email === "suppressed" && (
          <Banner>
            <Body>{t("account.suppressed")}</Body>
          </Banner>
        )}
        {me.email !== null && (
          <>
            <Tick
              label={t("account.emailMeCards")}
              value={me.card_mail}
              onChange={(card_mail) => client.changeMe({ card_mail })}
            />
            <Tick
              label={t("account.emailMeSummaries")}
              value={me.summaries}
              onChange={(summaries) => client.changeMe({ summaries })}
            />
          </>
        )}
        <Button label={me.email ? t("account.changeTheEmail") : t("account.addAnEmail")} onPress={addEmail} />
        {me.email !== null && <Button label={removal.label} onPress={removal.run} />}
      </Panel>
    </>
  );
}

function Blocked() {
  const blocks = useLive(client.blocks);
  if (!blocks.value?.length) return null;
  return (
    <Panel title={t("account.blocked")}>
      {blocks.value.map(({ id, name }) => {
        const unblock = confirmed(t("account.unblock"), t("mobile.means.unblock", { name }), () =>
          client.delete(`/v1/me/blocks/${id}`).then(() => blocks.refresh()),
        );
        return (
          <Row key={id}>
            <Fill>
              <Body>
                <Bold>{isolate(name)}</Bold>
              </Body>
            </Fill>
            <Button small label={unblock.label} aria-label={`${unblock.label}: ${name}`} onPress={unblock.run} />
          </Row>
        );
      })}
    </Panel>
  );
}
