// Who is at the table, and what can be done about them.

import { cards, COUNTS, levelName, type LiveTable, t, type TablePlayer } from "dealt-sdk";
import { Fragment } from "react";
import { StyleSheet } from "react-native";

import { blocking, reportingPlayer } from "@/features/account/reports";
import { challenging } from "@/features/crapette/challenges";
import { Avatar } from "@/ui/badges";
import { Button } from "@/ui/buttons";
import { confirmed, menu } from "@/ui/dialogs";
import { Icon } from "@/ui/icon";
import { Fill, Panel, Row, Section, Wrap } from "@/ui/layout";
import { Scores } from "@/ui/scores";
import { Tap } from "@/ui/tap";
import { Body, Note } from "@/ui/text";
import { useColours, useNarrow } from "@/ui/theme";

import { invite } from "./options";
import { type AtTable, SeatAvatar } from "./seat";
import { Unreachable } from "./word";

export const removing = (table: LiveTable, id: string, label: string, text: string) =>
  confirmed(label, text, () => table.request("POST", `/players/${id}/remove`));

function playerMenu(table: LiveTable, { id, actions }: TablePlayer) {
  const name = table.name(id);
  return menu(name, [
    !table.hasBlocked(id) && challenging(id, name),
    !table.hasBlocked(id) && blocking(id, () => Promise.all([table.refresh(), table.story.refresh()])),
    reportingPlayer(id),
    actions.includes("host") &&
      confirmed(t("dealt.makeHost"), t("dealt.makeHostMeans", { name }), () =>
        table.request("POST", `/players/${id}/host`),
      ),
    actions.includes("remove") && removing(table, id, t("dealt.remove"), t("dealt.removeMeans", { name })),
  ]);
}

function Person({ table, view, player, bare }: AtTable & { player: TablePlayer; bare?: boolean }) {
  const { soft } = useColours();
  const mine = player.id === view.me;
  const name = table.name(player.id);
  const playing = view.status === "running" && player.seated;
  const standing = [
    player.seated ? levelName(player.limit) : player.removed ? t("dealt.wasRemoved") : t("dealt.hasLeft"),
    playing && cards(player.hand_size),
    table.hasBlocked(player.id) && t("dealt.blocked"),
  ];
  const inside = (
    <>
      {!bare && <SeatAvatar table={table} id={player.id} size={32} />}
      <Fill>
        <Row gap={5}>
          <Body style={styles.name}>{mine ? t("dealt.you", { name }) : name}</Body>
          {player.id === view.host && <Icon name="crown" size={15} label={t("dealt.host")} />}
        </Row>
        {!player.deleted && (
          <Wrap gap={3}>
            <Note style={styles.standing}>{standing.filter(Boolean).join(" · ")}</Note>
            {playing && player.counters > 0 && (
              <Icon name="counter" size={13} colour={soft} label={t("dealt.answer.counter")} />
            )}
            {playing && player.shields > 0 && (
              <Icon name="shield" size={13} colour={soft} label={t("dealt.answer.shield")} />
            )}
          </Wrap>
        )}
      </Fill>
    </>
  );
  if (mine || player.bot || player.deleted) return <Row style={styles.person}>{inside}</Row>;
  return (
    <Tap quick onPress={() => void playerMenu(table, player)} style={styles.person}>
      {inside}
    </Tap>
  );
}

function Invitees({ table, view }: AtTable) {
  return view.invited?.map(({ id, name }) => {
    const shown = table.name(id);
    const withdraw = removing(table, id, t("dealt.uninvite"), t("dealt.uninviteMeans", { name: shown }));
    return (
      <Tap key={id} quick onPress={() => void menu(shown, [withdraw])} style={styles.person}>
        <Avatar name={name} seat={0} size={32} gone />
        <Fill>
          <Body style={styles.name}>{shown}</Body>
          <Note style={styles.standing}>{t("dealt.invitedWaiting")}</Note>
        </Fill>
      </Tap>
    );
  });
}

/** The host also sees who has left, and so can keep them out. */
export function Seats({ table, view }: AtTable) {
  return (
    <Panel gap={6}>
      {view.players
        .filter(({ seated, actions }) => seated || actions.length)
        .map((player) => (
          <Fragment key={player.id}>
            <Person table={table} view={view} player={player} />
            {player.seated && <Unreachable table={table} player={player.id} />}
          </Fragment>
        ))}
      <Invitees table={table} view={view} />
    </Panel>
  );
}

export function People({ table, view }: AtTable) {
  const narrow = useNarrow();
  const running = view.status === "running";
  return (
    <Section title={t("dealt.scoreboard")}>
      <Panel gap={4} style={styles.board}>
        <Scores
          titles={COUNTS.map((count) => t(`dealt.count.${count}`))}
          lines={view.players.map((player) => ({
            key: player.id,
            who: <Person table={table} view={view} player={player} bare={narrow} />,
            figures: COUNTS.map((count) => player[count]),
          }))}
        />
        {running && <Invitees table={table} view={view} />}
      </Panel>
      {running && view.invite && (
        <Button icon="plus" label={t("dealt.inviteMore")} onPress={() => void invite(table)} />
      )}
    </Section>
  );
}

const styles = StyleSheet.create({
  person: { flexDirection: "row", alignItems: "center", gap: 8, minHeight: 44 },
  name: { flexShrink: 1, fontWeight: "700", lineHeight: 20 },
  standing: { fontSize: 12.5, lineHeight: 16 },
  board: { paddingVertical: 8, paddingLeft: 10, paddingRight: 6 },
});
