// A table's end, and the ways on to the next game.

import { highlights, sections, t, waysOn } from "dealt-sdk";
import { router } from "expo-router";

import { goToTable } from "@/navigation";
import { Button, Quiet } from "@/ui/buttons";
import { confirm } from "@/ui/dialogs";
import { Poster } from "@/ui/ground";
import { Icon } from "@/ui/icon";
import { Column, Fill, Row, Section } from "@/ui/layout";
import { Tap } from "@/ui/tap";
import { Body, Bold, Heading, Note } from "@/ui/text";

import { pastAdults } from "./adults";
import { Awards } from "./awards";
import { Byline, Journey, openCard, Reactions } from "./card-sheet";
import { Face } from "./dare";
import { followSequel } from "./invitations";
import { extend } from "./options";
import { shareSummary } from "./pictures";
import { type AtTable, SeatAvatar } from "./seat";
import { CardSection } from "./slips";
import { Quote } from "./story";

export function Summary({ table, view }: AtTable) {
  return (
    <>
      <Poster ground="night">
        <Awards view={view} />
        <Button
          icon="serve"
          label={t("dealt.sharePicture")}
          onPress={() => void shareSummary(view)}
          style={{ marginTop: 8 }}
        />
      </Poster>
      <WaysOn table={table} view={view} />
      <Highlights table={table} view={view} />
      {sections(view).map((section) => (
        <CardSection key={section.key} table={table} section={section} />
      ))}
    </>
  );
}

function WaysOn({ table, view }: AtTable) {
  const sequel = () => router.navigate(`/sequel/${view.id}`);
  const rematch = async () => goToTable((await table.request("POST", "/rematch")).id);
  const runs = {
    sequel,
    toSequel: () => followSequel(table),
    toRematch: () => view.rematch && goToTable(view.rematch),
    rematch: () => confirm(t("dealt.rematch"), t("mobile.means.rematch"), () => pastAdults(table, rematch, sequel)),
    extend: () => void extend(table, view),
    newTable: () => router.replace("/new"),
  };
  return (
    <Column>
      {view.closed && <Body>{t("dealt.closed")}</Body>}
      {waysOn(view).map(({ key, label }, at) =>
        key === "extend" ? (
          <Quiet key={key} label={label} onPress={runs[key]} />
        ) : (
          <Button key={key} kind={at ? "plain" : "main"} label={label} onPress={runs[key]} />
        ),
      )}
    </Column>
  );
}

function Highlights({ table, view }: AtTable) {
  const { featured, hint, moments } = highlights(view);
  return (
    <>
      {featured.map(({ key, mark, title, card }) => (
        <Column key={key} gap={10}>
          <Row>
            <Icon name={mark} size={20} />
            <Heading style={{ flex: 1 }}>{title}</Heading>
          </Row>
          <Tap quick onPress={() => void openCard(table, card)}>
            <Face card={card} />
          </Tap>
          <Journey table={table} card={card} />
          <Byline table={table} card={card} />
          <Reactions card={card} />
        </Column>
      ))}
      {moments.length > 0 && (
        <Section title={t("dealt.bestMoments")}>
          {hint !== null && <Note>{hint}</Note>}
          {moments.map(({ player, title, card }) => (
            <Row key={player} gap={10} style={{ alignItems: "flex-start" }}>
              <SeatAvatar table={table} id={player} size={32} />
              <Fill gap={5} style={{ paddingTop: 4 }}>
                <Body>
                  <Bold>{title}</Bold>
                </Body>
                <Quote table={table} card={card} whole />
              </Fill>
            </Row>
          ))}
        </Section>
      )}
    </>
  );
}
