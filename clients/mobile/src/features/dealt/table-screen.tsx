// One table, live: its lobby, its play and its end.

import { type LiveTable, questions, questionSection, t } from "dealt-sdk";
import { useEvent, useTable } from "dealt-sdk/react";
import { useLocalSearchParams } from "expo-router";
import { useEffect, useRef, useState } from "react";

import { goHome } from "@/navigation";
import { dismissPushes } from "@/platform/pushes";
import { Tool } from "@/ui/buttons";
import { Loaded } from "@/ui/loaded";
import { Bar, Screen } from "@/ui/screen";
import { closeSheets, sheetsPath } from "@/ui/sheets";
import { useStore } from "@/ui/store";

import { openCard } from "./card-sheet";
import { Deal, Lobby } from "./lobby";
import { options } from "./options";
import { People } from "./people";
import { Play } from "./play";
import { Story } from "./story";
import { Summary } from "./summary";
import { type Pane, Tabs } from "./tabs";

export function TableScreen() {
  const { table: id, card } = useLocalSearchParams<{ table: string; card?: string }>();
  const table = useTable(id);
  useEvent(table, "removed", goHome);
  useEvent(table, "error", () => !table.view && closeSheets());
  useEffect(() => void dismissPushes((to) => to.screen === "table" && to.table === id), [id, table.view?.version]);
  useReveal(table, card);
  // A table that starts or ends goes back to its first pane.
  return <Panes key={table.view?.status} table={table} />;
}

/** Opens the card that a push pointed at, once it is known. The most urgent one heads the screen already. */
function useReveal(table: LiveTable, id: string | undefined) {
  const revealed = useRef(false);
  const arrived = useStore(sheetsPath).endsWith(`/${id}`);
  useEffect(() => {
    const card = table.card(id);
    if (revealed.current || !arrived || !card || !table.view) return;
    revealed.current = true;
    if (questionSection(table.view)?.cards[0] !== card) void openCard(table, card);
  });
}

function Panes({ table }: { table: LiveTable }) {
  const [pane, setPane] = useState<Pane>("play");
  const { view } = table;
  const bar = (
    <Bar
      title={view?.name ?? "Dealt"}
      tools={view && <Tool icon="more" label={t("dealt.options")} onPress={() => void options(table, view)} />}
    />
  );
  const foot =
    view?.status === "lobby" ? (
      <Deal table={table} view={view} />
    ) : (
      view && (
        <Tabs
          shown={pane}
          onShow={setPane}
          tabs={[
            view.status === "ended"
              ? { pane: "play", icon: "crown", label: t("dealt.summary") }
              : {
                  pane: "play",
                  icon: "hand",
                  label: t("dealt.tabCards"),
                  news: questions(view).length + view.knocks.length,
                },
            { pane: "story", icon: "talk", label: t("dealt.tabStory"), news: table.unseenNotes.length },
            { pane: "people", icon: "me", label: t("dealt.tabPeople") },
          ]}
        />
      )
    );
  return (
    <Screen page={pane} bar={bar} foot={foot} onPull={() => table.refresh()}>
      <Loaded remote={table} missing={t("dealt.notYourTable")}>
        {(loaded) => {
          const at = { table, view: loaded };
          if (loaded.status === "lobby") return <Lobby {...at} />;
          if (pane === "story") return <Story {...at} />;
          if (pane === "people") return <People {...at} />;
          return loaded.status === "ended" ? <Summary {...at} /> : <Play {...at} />;
        }}
      </Loaded>
    </Screen>
  );
}
