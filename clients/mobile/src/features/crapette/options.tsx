// The sheets that open over a match: its menu, and the rules.

import {
  crapetteRules,
  isOn,
  type MatchScene,
  type MatchView,
  onlyWatching,
  qualityInWords,
  rival,
  sides,
  t,
} from "dealt-sdk";

import { client } from "@/client";
import { blocking, reportingPlayer } from "@/features/account/reports";
import { signal } from "@/platform/effects";
import { changeSettings, settings } from "@/settings";
import { Button } from "@/ui/buttons";
import { Tick } from "@/ui/choices";
import { confirmed, menu } from "@/ui/dialogs";
import { Fill, Panel, Row, Wrap } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Steps } from "@/ui/steps";
import { useStore } from "@/ui/store";
import { Body, Bold, Note } from "@/ui/text";

import { Signal } from "./players";

/** The shared rule about playing a card speaks of a keyboard too. */
export function CrapetteRules() {
  const playing = t("crapette.rule.playing.title");
  return (
    <Steps
      steps={crapetteRules().map((rule) =>
        rule.title === playing ? { ...rule, text: t("mobile.playingACard") } : rule,
      )}
    />
  );
}

function GoesOn({ view }: { view: MatchView | null }) {
  if (!view?.started || !isOn(view) || onlyWatching(view)) return null;
  return <Note>{sides(view)[1]?.bot ? t("crapette.botWaitsHere") : t("crapette.raceGoesOn")}</Note>;
}

export const showRules = (scene: MatchScene) =>
  scene.reading(
    sheet(t("crapette.howToPlay"), (close) => (
      <>
        <GoesOn view={scene.view} />
        <CrapetteRules />
        <Button label={t("crapette.teachAgain")} onPress={() => (scene.teachAgain(), close())} />
      </>
    )),
  );

function Connections({ view }: { view: MatchView }) {
  const [mine, theirs] = sides(view);
  if (!isOn(view) || !theirs || theirs.bot || onlyWatching(view)) return null;
  const lines = [
    { name: t("crapette.you"), player: mine, online: client.online },
    { name: rival(view), player: theirs, online: true },
  ];
  return (
    <Panel gap={4}>
      {lines.map(({ name, player, online }) => (
        <Wrap key={player.id}>
          <Signal player={player} online={online} />
          <Body style={{ flexGrow: 1 }}>
            <Bold>{name}</Bold>
          </Body>
          <Note>{qualityInWords(player, online)}</Note>
        </Wrap>
      ))}
      <Note>{view.hold_ms ? t("crapette.heldFor", { ms: view.hold_ms }) : t("crapette.fairRace")}</Note>
    </Panel>
  );
}

function Effects() {
  const now = useStore(settings);
  return (
    <Row>
      {(["sound", "vibration"] as const).map((effect) => (
        <Fill key={effect}>
          <Tick
            label={t(`crapette.effect.${effect}`)}
            value={now[effect]}
            onChange={(on) => changeSettings({ [effect]: on }).then(() => signal("flip"))}
          />
        </Fill>
      ))}
    </Row>
  );
}

export function showOptions(scene: MatchScene, view: MatchView) {
  const [, theirs] = sides(view);
  const playing = isOn(view) && !onlyWatching(view);
  const actions = [
    playing && view.started && confirmed(t("crapette.resign"), t("crapette.matchEndsHere"), () => scene.resign()),
    playing && !view.started && { label: t("crapette.callOff"), run: () => scene.cancel() },
    ...(theirs && !theirs.bot && !onlyWatching(view) ? [blocking(theirs.id), reportingPlayer(theirs.id)] : []),
  ];
  return scene.reading(
    menu(
      "Crapette",
      actions.map((action) => action && { ...action, run: () => scene.reading(action.run()) }),
      () => (
        <>
          <GoesOn view={scene.view} />
          {scene.view && <Connections view={scene.view} />}
          <Effects />
        </>
      ),
    ),
  );
}
