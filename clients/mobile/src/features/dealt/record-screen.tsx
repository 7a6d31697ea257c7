// My totals across tables, and those with each friend.

import { COUNTS, distinctNames, LOOKS, type Record as Totals, t } from "dealt-sdk";
import { useRemote } from "dealt-sdk/react";
import { router } from "expo-router";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { challenging } from "@/features/crapette/challenges";
import { Avatar } from "@/ui/badges";
import { Button } from "@/ui/buttons";
import { Poster } from "@/ui/ground";
import { Empty, Fill, Panel, Row, Section } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Scores } from "@/ui/scores";
import { Bar, Screen } from "@/ui/screen";
import { Body, Bold, Display, Note } from "@/ui/text";
import { LEVELS } from "@/ui/theme";

import { awardStyle } from "./awards";

export function RecordScreen() {
  const record = useRemote(() => client.get("/v1/me/record"), []);
  return (
    <Screen bar={<Bar title={t("dealt.record")} />}>
      <Loaded remote={record}>
        {(totals) =>
          totals.tables ? (
            <>
              <Mine totals={totals} />
              {totals.friends.length > 0 && <Friends friends={totals.friends} />}
            </>
          ) : (
            <Empty text={t("dealt.noRecord")}>
              <Button kind="main" label={t("dealt.openTable")} onPress={() => router.replace("/new")} />
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Mine({ totals }: { totals: Totals }) {
  return (
    <Poster ground="night">
      <Display style={styles.title}>{t("dealt.tablesPlayed", { count: totals.tables })}</Display>
      <Row>
        {COUNTS.map((count) => {
          const [colour] = LOOKS[count];
          return (
            <Fill key={count} accessible style={[awardStyle(colour), styles.total]}>
              <Body style={[styles.figure, { color: LEVELS[colour].on }]}>{totals[count]}</Body>
              <Body style={[styles.label, { color: LEVELS[colour].on }]}>{t(`dealt.total.${count}`)}</Body>
            </Fill>
          );
        })}
      </Row>
    </Poster>
  );
}

function Friends({ friends }: Pick<Totals, "friends">) {
  const names = distinctNames(friends);
  return (
    <Section title={t("dealt.withFriends")}>
      <Note>{t("dealt.betweenUs")}</Note>
      {friends.map(({ id, name, tables, mine, theirs }, at) => (
        <Panel key={id} gap={8}>
          <Row>
            <Avatar name={name} seat={at} />
            <Fill>
              <Body>
                <Bold>{names.get(id)}</Bold>
              </Body>
              <Note>{t("dealt.tablesTogether", { count: tables })}</Note>
            </Fill>
          </Row>
          <Scores
            titles={COUNTS.map((count) => t(`dealt.count.${count}`))}
            lines={[
              { key: "me", who: <Body>{t("dealt.me")}</Body>, figures: COUNTS.map((count) => mine[count]) },
              { key: "them", who: <Body>{t("dealt.them")}</Body>, figures: COUNTS.map((count) => theirs[count]) },
            ]}
          />
          <Button small label={t("crapette.challenge")} onPress={challenging(id, name).run} />
        </Panel>
      ))}
    </Section>
  );
}

const styles = StyleSheet.create({
  title: { fontSize: 28, lineHeight: 36 },
  total: { alignItems: "center", paddingHorizontal: 0 },
  figure: { fontSize: 34, lineHeight: 42, fontWeight: "800" },
  label: { fontSize: 11.5, fontWeight: "700" },
});
