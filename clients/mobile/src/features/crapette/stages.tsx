// The screens of a match that has no board: an invite, a search, and the result.

import {
  type EveningState,
  explain,
  headline,
  inCompany,
  iWon,
  type MatchScene,
  type MatchView,
  reason,
  type Result,
  rival,
  t,
} from "dealt-sdk";
import { router } from "expo-router";
import type { ReactNode } from "react";
import { ScrollView, StyleSheet, useWindowDimensions, View } from "react-native";

import { Ticket } from "@/features/invites/ticket";
import { PushButton } from "@/features/notices/reach";
import { goHome } from "@/navigation";
import { pushState } from "@/platform/pushes";
import { Button, Quiet } from "@/ui/buttons";
import { Empty, Fill, Pair, Row } from "@/ui/layout";
import { Spinner } from "@/ui/loaded";
import { useStore } from "@/ui/store";
import { disturb } from "@/ui/tap";
import { Body, Display, Note } from "@/ui/text";
import { GOLD, useColours } from "@/ui/theme";

import { Guests } from "./evening";
import { CardFan } from "./playing-card";

function Stage({
  title,
  fan,
  gold,
  children,
}: {
  title?: string;
  fan?: string[];
  gold?: boolean;
  children: ReactNode;
}) {
  const width = Math.min(72, useWindowDimensions().height * 0.08);
  return (
    <ScrollView contentContainerStyle={styles.room}>
      <View onLayout={disturb} style={styles.stage}>
        {fan && <CardFan cards={fan} width={width} />}
        {title !== undefined && <Display style={[styles.title, gold && { color: GOLD }]}>{title}</Display>}
        {children}
      </View>
    </ScrollView>
  );
}

const Centred = ({ children }: { children: ReactNode }) => <Body style={styles.centred}>{children}</Body>;

export function OffTheBoard({ scene }: { scene: MatchScene }) {
  const pushes = useStore(pushState);
  const { stage, view, result } = scene;
  const cancel = <Button label={t("crapette.cancel")} onPress={() => scene.cancel()} />;
  if (stage === "failed") {
    return (
      <Stage>
        <Empty text={explain(scene.error)}>
          <Button label={t("shared.home")} onPress={goHome} />
        </Empty>
      </Stage>
    );
  }
  if (!view || stage === "loading") return <Spinner />;
  if (result) return <Ending view={view} result={result} evening={inCompany(view) ? scene.evening : null} />;
  if (stage === "elsewhere") {
    return (
      <Stage title={t("crapette.nowAnotherScreen")}>
        <Centred>{t("crapette.comesBackHere")}</Centred>
        <Button kind="gold" label={t("crapette.playHere")} onPress={() => scene.retake()} />
      </Stage>
    );
  }
  if (stage === "quitting") {
    return (
      <Stage title={t("crapette.quitting.decline")}>
        <Centred>{scene.unsent}</Centred>
      </Stage>
    );
  }
  if (view.invite) {
    return (
      <Stage title={t("crapette.challengeSomebody")}>
        <Ticket invite={view.invite} />
        <Centred>{pushes === "on" ? t("crapette.youWillBeTold") : t("crapette.inviteLasts")}</Centred>
        <PushButton label={t("crapette.tellMe")} />
        {cancel}
      </Stage>
    );
  }
  return (
    <Stage title={t("crapette.findingARival")} fan={["AS", "2H", "3C"]}>
      <Centred>{scene.searchLine}</Centred>
      {Boolean(view.offer_bot || view.held_until) && (
        <Button kind="gold" label={t("crapette.playABot")} onPress={() => scene.switchToBot()} />
      )}
      {cancel}
    </Stage>
  );
}

type EndingProps = { view: MatchView; result: Result; evening: EveningState | null };

function Ending({ view, result: { scored, score, time, message, ways }, evening }: EndingProps) {
  const { raised } = useColours();
  const won = iWon(view);
  const fan = won ? ["TH", "JH", "QH", "KH", "AH"] : ["2S", "7D", "4C"];
  const side = (name: string, wins: number | undefined) => (
    <Fill accessible>
      <Body style={styles.wins}>{wins ?? "·"}</Body>
      <Note style={styles.centred}>{name}</Note>
    </Fill>
  );
  return (
    <Stage title={headline(view)} gold={won} fan={evening ? undefined : fan}>
      <Centred>{reason(view)}</Centred>
      {evening?.next ? (
        <Body role="timer" style={[styles.centred, styles.best]}>
          {evening.next}
        </Body>
      ) : null}
      {scored && (
        <Row role="group" aria-label={t("crapette.betweenYou")} style={[styles.score, { backgroundColor: raised }]}>
          {side(t("crapette.you"), score?.won)}
          {side(rival(view), score?.lost)}
        </Row>
      )}
      {time && <Body style={[styles.centred, time.best && styles.best]}>{time.text}</Body>}
      {message !== null && (
        <Body role="status" style={[styles.centred, styles.best]}>
          {message}
        </Body>
      )}
      {ways.map(({ key, label, gold, run }) => (
        <Button key={key} kind={gold ? "gold" : "plain"} label={label} onPress={run} />
      ))}
      {evening && <Guests evening={evening} />}
      <Pair>
        <Quiet label={t("crapette.home")} onPress={goHome} />
        <Quiet label={t("crapette.pastMatches")} onPress={() => router.replace("/matches")} />
      </Pair>
    </Stage>
  );
}

const styles = StyleSheet.create({
  room: { flexGrow: 1, justifyContent: "center", paddingHorizontal: 16, paddingTop: 8, paddingBottom: 16 },
  stage: { alignSelf: "center", width: "100%", maxWidth: 340, gap: 12 },
  title: { fontSize: 28, lineHeight: 36, textAlign: "center" },
  centred: { textAlign: "center" },
  score: { paddingVertical: 8, borderRadius: 16 },
  wins: { fontSize: 30, lineHeight: 36, fontWeight: "700", textAlign: "center" },
  best: { color: "#ffd98a", fontWeight: "700" },
});
