// The first screen: what waits for me, and the ways into both games.

import { language, languages, setLanguage, t } from "dealt-sdk";
import { useInbox, useSession } from "dealt-sdk/react";
import { router, useIsFocused } from "expo-router";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { LegalLinks } from "@/features/account/legal";
import { AlreadyPlaying } from "@/features/account/sign-in";
import { Quiet, Tool } from "@/ui/buttons";
import { Fill, Row } from "@/ui/layout";
import { Logo } from "@/ui/logo";
import { Screen } from "@/ui/screen";

import { CrapetteGame, DealtGame } from "./games";
import { Mine } from "./mine";

export function HomeScreen() {
  const { me } = useSession();
  const refresh = () => [client.tables, client.matches, client.inbox].forEach((list) => void list.refresh());
  // Home stays under every other screen. Its lists must not be fetched again at each move of a race.
  const inSight = useIsFocused();
  return (
    <Screen
      onPull={me ? refresh : undefined}
      bar={
        <Row gap={0} style={styles.bar}>
          <Fill>
            <Logo size={32} role="heading" aria-level={1} />
          </Fill>
          {me ? inSight && <InboxTool /> : <OtherLanguages />}
          <Tool icon="rules" label={t("account.rules")} onPress={() => router.navigate("/rules")} />
          <Tool icon="me" label={t("account.myAccount")} onPress={() => router.navigate("/account")} />
        </Row>
      }
    >
      {me && <Mine me={me} live={inSight} />}
      <DealtGame />
      <CrapetteGame />
      {!me && <AlreadyPlaying />}
      <LegalLinks />
    </Screen>
  );
}

function InboxTool() {
  const count = useInbox().value?.unread ?? 0;
  const label = count ? t("account.inboxUnread", { count }) : t("account.inbox");
  return <Tool icon="inbox" label={label} count={count} onPress={() => router.navigate("/inbox")} />;
}

function OtherLanguages() {
  return languages()
    .filter(({ tag }) => tag !== language())
    .map(({ tag, name }) => <Quiet key={tag} label={name} onPress={() => setLanguage(tag)} />);
}

const styles = StyleSheet.create({ bar: { paddingLeft: 16, paddingRight: 6 } });
