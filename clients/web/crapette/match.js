// One visit to a match of Crapette. The SDK's scene says what shows, and this draws it.

import { go, hashOf } from "../navigation.js";
import { failure } from "../router.js";
import { isOn, isPassing, MatchScene, nearSeat, t } from "../sdk.js";
import { client } from "../session.js";
import { changed, redraw } from "../store.js";
import { speak, toast } from "../ui/feedback.js";
import { bar, spinner, tool } from "../ui/widgets.js";
import { screenLock } from "./awake.js";
import { board, jolt, withMotion } from "./board.js";
import { signal, unlockSound } from "./effects.js";
import { eveningSheet, eveningTool } from "./evening.js";
import { listen } from "./gestures.js";
import { optionsSheet, rulesSheet } from "./options.js";
import { resultStage } from "./result.js";
import { elsewhere, waiting } from "./stages.js";

/** @param {MatchScene} scene @param {Api.MatchView} view */
function body(scene, view) {
  if (scene.result) return resultStage(view, scene.result, scene.evening);
  if (scene.board) return board(scene, view, scene.board);
  return scene.stage === "elsewhere" ? elsewhere(scene) : waiting(scene, view);
}

/** @param {ScreenContext} context */
export function matchScreen({ show, fail, keep, main, id }) {
  const [scene, stayAwake] = [new MatchScene(client, id), screenLock()];

  /** @param {unknown} sheet */
  async function over(sheet) {
    await scene.reading(sheet);
    // The focus has gone back to the button that opened it, where Space would open it again.
    if (scene.board && !document.querySelector("dialog")) main.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {Api.MatchView} view */
  function tools(view) {
    const current = () => scene.view ?? view;
    return [
      scene.evening && view.players.length > 1 && eveningTool(scene.evening, () => void over(eveningSheet(scene))),
      tool("rules", t("crapette.howToPlay"), () => void over(rulesSheet(current, () => scene.teachAgain()))),
      !scene.match?.replaced &&
        tool("more", t("crapette.options"), () => void over(optionsSheet(current, scene, over))),
    ];
  }

  const stopChecking = scene.on("change", () => {
    if (scene.stage === "failed" && !isPassing(scene.error)) (stopChecking(), fail(scene.error));
  });
  scene.on("change", () => (stayAwake(scene.awake), changed()));
  scene.on("step", ({ before, view }) =>
    withMotion(main, redraw, (pile) =>
      before.phase === "playing" ? ".rows.theirs" : `.stock.${pile === nearSeat(view) ? "mine" : "theirs"}`,
    ),
  );
  scene.on("cue", (cue) => (signal(cue), cue === "slap" && jolt(main)));
  scene.on("say", toast);
  scene.on("speak", speak);
  scene.on("go", (destination) => go(hashOf(destination), "replaceState"));

  const listening = new AbortController();
  for (const type of ["pointerup", "keydown"]) document.addEventListener(type, unlockSound, listening);
  keep(listen(main, scene), scene.watch(), () => (listening.abort(), stayAwake(false)));
  show(() => {
    // The scene asks again by itself. The router would open the screen afresh, and leaving cancels a search.
    if (scene.stage === "failed") return failure(scene.error, () => scene.retry());
    const { view, match } = scene;
    if (!view || !match) return spinner();
    return [bar(isOn(view) ? t("crapette.round", { round: view.round }) : "Crapette", tools(view)), body(scene, view)];
  });
}
