// An evening: who is here, their wins, the line, and the link that brings more.

import { type EveningState, type Guest, isolate, type MatchScene, t } from "dealt-sdk";
import { StyleSheet, View } from "react-native";

import { blocking, reportingPlayer } from "@/features/account/reports";
import { Ticket } from "@/features/invites/ticket";
import { goHome } from "@/navigation";
import { Avatar } from "@/ui/badges";
import { Button, Quiet } from "@/ui/buttons";
import { useChanges } from "@/ui/changes";
import { confirmed, menu } from "@/ui/dialogs";
import { Fill, Panel, Row } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Tap } from "@/ui/tap";
import { Body, Bold, Note, Serif } from "@/ui/text";

const guestMenu = ({ id, name, sendAway }: Guest) =>
  menu(isolate(name), [
    sendAway && confirmed(t("crapette.evening.sendAway"), t("crapette.evening.sendAwayMeans", { name }), sendAway),
    blocking(id),
    reportingPlayer(id),
  ]);

function GuestLine({ guest }: { guest: Guest }) {
  const inside = (
    <>
      <Avatar name={guest.name} seat={guest.hue} size={32} />
      <Fill>
        <Body>
          <Bold>{guest.me ? t("dealt.you", { name: guest.name }) : isolate(guest.name)}</Bold>
        </Body>
        <Note>{guest.doing}</Note>
      </Fill>
      <View accessible role="img" aria-label={t("crapette.evening.wins", { count: guest.wins })}>
        <Serif style={styles.wins}>{guest.wins}</Serif>
      </View>
    </>
  );
  if (guest.me) return <Row style={styles.guest}>{inside}</Row>;
  return (
    <Tap onPress={() => void guestMenu(guest)} style={styles.guest}>
      {inside}
    </Tap>
  );
}

export function Guests({ evening }: { evening: EveningState }) {
  return (
    <Panel gap={2} role="group" aria-label={t("crapette.evening.title")} style={styles.guests}>
      {evening.guests.map((guest) => (
        <GuestLine key={guest.id} guest={guest} />
      ))}
    </Panel>
  );
}

async function inviteMore(evening: EveningState) {
  const invite = await evening.invite();
  void sheet(t("crapette.evening.invite"), () => (
    <>
      <Ticket invite={invite} />
      <Note>{t("crapette.evening.inviteMeans")}</Note>
    </>
  ));
}

export const showEvening = (scene: MatchScene) =>
  void sheet(t("crapette.evening.title"), () => <Evening scene={scene} />);

function Evening({ scene }: { scene: MatchScene }) {
  const { evening } = useChanges(scene);
  if (!evening) return null;
  const { line, leave } = evening;
  return (
    <>
      <Guests evening={evening} />
      {line && <Button kind={line.gold ? "gold" : "plain"} label={line.label} onPress={line.run} />}
      <Button label={t("crapette.evening.invite")} onPress={() => inviteMore(evening)} />
      {leave && <Quiet label={t("crapette.evening.leave")} onPress={() => leave().then(goHome)} />}
    </>
  );
}

const styles = StyleSheet.create({
  guests: { paddingVertical: 6, paddingHorizontal: 12 },
  guest: { flexDirection: "row", alignItems: "center", gap: 10, minHeight: 48 },
  wins: { fontSize: 24, lineHeight: 30, fontWeight: "800" },
});
