import { startMatch, t } from "dealt-sdk";
import { router } from "expo-router";
import { type ReactNode, useState } from "react";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { asPlayer } from "@/features/account/sign-up";
import { CardFan } from "@/features/crapette/playing-card";
import { DareFan } from "@/features/dealt/dare";
import { askForInvite } from "@/features/invites/code";
import { goToMatch, goToTable } from "@/navigation";
import { Button, Quiet } from "@/ui/buttons";
import { Choice } from "@/ui/choices";
import { Poster } from "@/ui/ground";
import { Fill, Pair, Row } from "@/ui/layout";
import { Body, Display, Note } from "@/ui/text";
import { useNarrow } from "@/ui/theme";

function Head({ name, tagline, children }: { name: string; tagline: string; children: ReactNode }) {
  return (
    <Row gap={18} style={styles.head}>
      <Fill gap={4}>
        <Display style={useNarrow() && styles.smaller}>{name}</Display>
        <Body style={styles.tagline}>{tagline}</Body>
      </Fill>
      {children}
    </Row>
  );
}

export function DealtGame() {
  const practise = async () => goToTable((await client.post("/v1/tables/practice", {})).id);
  return (
    <Poster ground="night">
      <Head name="Dealt" tagline={t("dealt.tagline")}>
        <DareFan width={useNarrow() ? 42 : 50} />
      </Head>
      <Note>{t("dealt.pitch")}</Note>
      <Button kind="main" icon="plus" label={t("dealt.openTable")} onPress={asPlayer(() => router.navigate("/new"))} />
      <Pair>
        <Button label={t("dealt.haveCode")} onPress={asPlayer(askForInvite)} />
        <Button label={t("dealt.tryAlone")} onPress={asPlayer(practise)} />
      </Pair>
      {client.me && <Quiet label={t("dealt.record")} onPress={() => router.navigate("/record")} style={styles.last} />}
    </Poster>
  );
}

export function CrapetteGame() {
  const [level, setLevel] = useState(client.preferences.get("level"));
  const against = (opponent: "friend" | "anyone" | number) =>
    asPlayer(async () => goToMatch((await startMatch(client, opponent)).id));
  return (
    <Poster ground="felt">
      <Head name="Crapette" tagline={t("crapette.tagline")}>
        <CardFan cards={["7S", "8H", "9C"]} width={useNarrow() ? 42 : 50} />
      </Head>
      <Choice
        compact
        label={t("crapette.botsLevel")}
        options={[1, 2, 3].map((value) => ({ value, label: t(`crapette.level.${value}`) }))}
        value={level}
        onChange={setLevel}
      />
      <Button kind="gold" label={t("crapette.playABot")} onPress={against(level)} />
      <Pair>
        <Button label={t("crapette.withAFriend")} onPress={against("friend")} />
        <Button label={t("crapette.withAnyone")} onPress={against("anyone")} />
      </Pair>
      {client.me && (
        <Quiet label={t("crapette.resultsAndTimes")} onPress={() => router.navigate("/matches")} style={styles.last} />
      )}
    </Poster>
  );
}

const styles = StyleSheet.create({
  head: { paddingRight: 14 },
  smaller: { fontSize: 28, lineHeight: 36 },
  tagline: { fontSize: 15, lineHeight: 20 },
  last: { marginBottom: -12 },
});
