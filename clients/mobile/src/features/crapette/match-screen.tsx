import { onlyWatching, pathOf, sides, t } from "dealt-sdk";
import { useEvent, useMatch } from "dealt-sdk/react";
import { useKeepAwake } from "expo-keep-awake";
import { router, useLocalSearchParams } from "expo-router";
import { StatusBar } from "expo-status-bar";
import { useEffect } from "react";
import { AccessibilityInfo } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";

import { goBack, goTo } from "@/navigation";
import { loadSounds, signal } from "@/platform/effects";
import { useBack } from "@/ui/back";
import { Tool } from "@/ui/buttons";
import { confirm } from "@/ui/dialogs";
import { Ground } from "@/ui/ground";
import { Bar } from "@/ui/screen";
import { toast } from "@/ui/toasts";

import { showEvening } from "./evening";
import { Felt } from "./felt";
import { showOptions, showRules } from "./options";
import { OffTheBoard } from "./stages";

export function MatchScreen() {
  const scene = useMatch(useLocalSearchParams<{ match: string }>().match);
  const { view, board, evening } = scene;
  const { top, bottom } = useSafeAreaInsets();
  useEffect(loadSounds, []);
  useEvent(scene, "cue", signal);
  useEvent(scene, "say", toast);
  useEvent(scene, "speak", (words) => AccessibilityInfo.announceForAccessibility(words));
  useEvent(scene, "go", (to) => (to.screen === "match" ? router.replace(pathOf(to)) : goTo(to)));

  // A drag from the edge of the screen is also Android's Back, and leaving can lose the match.
  const inMatch =
    view !== null && board !== null && Boolean(view.started) && !sides(view)[1]?.bot && !onlyWatching(view);
  const leave = () => (inMatch ? confirm(t("mobile.leaveMatch"), t("crapette.rule.dropouts.text"), goBack) : goBack());
  useBack(inMatch, leave);

  const tools = view && (
    <>
      {evening && (
        <Tool
          icon="eye"
          label={t("crapette.evening.open", { watching: evening.watching })}
          count={evening.watching}
          onPress={() => showEvening(scene)}
        />
      )}
      <Tool icon="rules" label={t("crapette.howToPlay")} onPress={() => void showRules(scene)} />
      {scene.stage !== "elsewhere" && (
        <Tool icon="more" label={t("crapette.options")} onPress={() => void showOptions(scene, view)} />
      )}
    </>
  );
  return (
    <Ground ground="felt" style={{ flex: 1, paddingTop: top, paddingBottom: bottom }}>
      <StatusBar style="light" />
      {scene.awake && <Awake />}
      <Bar
        title={view && board ? t("crapette.round", { round: view.round }) : "Crapette"}
        tools={tools}
        onBack={leave}
      />
      {view && board ? <Felt scene={scene} view={view} board={board} /> : <OffTheBoard scene={scene} />}
    </Ground>
  );
}

function Awake() {
  useKeepAwake(undefined, { suppressDeactivateWarnings: true });
  return null;
}
