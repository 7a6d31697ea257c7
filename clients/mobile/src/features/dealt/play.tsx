// A running table's first pane: what I must answer, my hand, and the cards under way.

import {
  isOpen,
  practiceIsDone,
  practiceLesson,
  practiceNews,
  questionSection,
  sections,
  t,
  timeLeft,
} from "dealt-sdk";

import { client } from "@/client";
import { ReachPrompt } from "@/features/notices/reach";
import { Button, Quiet } from "@/ui/buttons";
import { confirmed } from "@/ui/dialogs";
import { Banner, Empty } from "@/ui/layout";
import { Body, Bold } from "@/ui/text";

import { Facts } from "./facts";
import { Glance } from "./glance";
import { Hand } from "./hand";
import { Knocks } from "./knocks";
import { Question } from "./question";
import type { AtTable } from "./seat";
import { CardSection } from "./slips";

export function Play({ table, view }: AtTable) {
  const asked = questionSection(view);
  const facts = view.practice ? [] : [t("dealt.endsIn", { time: timeLeft(client.until(view.ends_at)) })];
  return (
    <>
      <Facts table={table} view={view} facts={facts} />
      {view.practice ? (
        <Coach table={table} view={view} />
      ) : (
        view.cards.length > 0 && <Glance table={table} view={view} />
      )}
      <Knocks table={table} view={view} />
      {asked && <CardSection table={table} section={asked} CardRow={Question} />}
      {!view.practice && <ReachPrompt table={table.id} />}
      <Hand table={table} view={view} />
      {!view.cards.some(isOpen) && <Empty text={t("dealt.noneUnderWay")} />}
      {sections(view).map((section) => (
        <CardSection key={section.key} table={table} section={section} />
      ))}
    </>
  );
}

function Coach({ table, view }: AtTable) {
  const finish = () => table.request("POST", "/end");
  const early = confirmed(t("dealt.endPractice"), t("dealt.endPracticeMeans"), finish);
  const news = practiceNews(view);
  return (
    <Banner gap={8}>
      <Body role="status">
        {news !== null && <Bold>{news} </Bold>}
        {practiceLesson(view)}
      </Body>
      {practiceIsDone(view) ? (
        <Button kind="gold" label={early.label} onPress={finish} />
      ) : (
        <Quiet
          label={early.label}
          onPress={early.run}
          style={{ alignSelf: "flex-start", margin: -4, marginVertical: -12 }}
        />
      )}
    </Banner>
  );
}
