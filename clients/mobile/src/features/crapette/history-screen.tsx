// Past matches, the player's record, and their best times.

import {
  type MatchView,
  pastRivals,
  type Races,
  raceTime,
  ratingLine,
  RemoteList,
  shortName,
  t,
  worthListing,
} from "dealt-sdk";
import { useLive, useRemote } from "dealt-sdk/react";
import { useState } from "react";

import { client } from "@/client";
import { Quiet } from "@/ui/buttons";
import { Menu } from "@/ui/dialogs";
import { Poster } from "@/ui/ground";
import { Empty, Section } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Scores } from "@/ui/scores";
import { Bar, Screen } from "@/ui/screen";
import { Body, Bold, Note } from "@/ui/text";

import { challenging } from "./challenges";
import { MatchLine } from "./match-line";

export function HistoryScreen() {
  const record = useRemote(() => client.get("/v1/me/races"));
  const past = useLive(useState(() => new RemoteList(client, "/v1/matches?state=over"))[0]);
  return (
    <Screen bar={<Bar title={t("crapette.pastMatches")} />}>
      <Loaded remote={record}>{(races) => <Record races={races} />}</Loaded>
      <Rivals past={past.value?.items ?? []} />
      <Section title={t("crapette.results")}>
        <Loaded remote={past} quiet>
          {({ items, more }) => (
            <>
              {items.filter(worthListing).map((match) => (
                <MatchLine key={match.id} match={match} />
              ))}
              {!items.some(worthListing) && !more && <Empty text={t("crapette.noMatchesYet")} />}
              {more && <Quiet label={t("shared.more")} onPress={() => past.loadMore()} />}
            </>
          )}
        </Loaded>
        <Note>{t("crapette.keptThirtyDays")}</Note>
      </Section>
    </Screen>
  );
}

const MOST_RIVALS = 6;

function Rivals({ past }: { past: MatchView[] }) {
  const rivals = pastRivals(past).slice(0, MOST_RIVALS);
  if (!rivals.length) return null;
  return (
    <Section title={t("crapette.challengeAgain")}>
      <Menu
        actions={rivals.map(({ id, name }) =>
          challenging(id, name, t("crapette.challengeName", { name: shortName(name) })),
        )}
      />
    </Section>
  );
}

function Record({ races }: { races: Races }) {
  const lines = [{ ...races, level: null }, ...races.bots].map(({ level, won, lost }) => {
    const best = races.best_times.find((time) => time.level === level);
    const who = (
      <Body style={{ fontSize: 14.5 }}>
        <Bold>{level ? t(`crapette.bot.${level}`) : t("crapette.people")}</Bold>
      </Body>
    );
    return { key: String(level), who, figures: [won, lost, best ? raceTime(best.ms) : "–"] };
  });
  return (
    <Poster ground="felt" style={{ paddingHorizontal: 12 }}>
      <Scores titles={[t("crapette.winsColumn"), t("crapette.lossesColumn"), t("crapette.bestTime")]} lines={lines} />
      <Note>{ratingLine(races)}</Note>
    </Poster>
  );
}
