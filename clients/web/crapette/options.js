// The sheets that open over a match: its menu, and the rules.

import { blockPlayer, reportPlayer } from "../dealt/people.js";
import { crapetteRules, isOn, onlyWatching, qualityInWords, rival, sides, t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { confirm, menu, sheet } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";
import { signalBars } from "./connection.js";
import { effects, isWanted, signal, want } from "./effects.js";

/** @param {import("./effects.js").Effect} effect */
function effectSwitch(effect) {
  /** @param {Event} event */
  function onchange({ target }) {
    want(effect, /** @type {HTMLInputElement} */ (target).checked);
    signal("flip");
  }
  const box = h("input", { type: "checkbox", role: "switch", checked: isWanted(effect), onchange });
  return h("label.tick", box, t(`crapette.effect.${effect}`));
}

/** @param {Api.MatchView} view */
function connections(view) {
  const [mine, theirs] = sides(view);
  if (!isOn(view) || !theirs || theirs.bot || onlyWatching(view)) return null;
  /** @param {string} name @param {Api.MatchPlayer} player @param {boolean} [online] */
  const line = (name, player, online) =>
    h("p", signalBars(player, online), h("b", h("bdi", name)), h("span", qualityInWords(player, online)));
  return h(
    ".panel.connections",
    line(t("crapette.you"), mine, client.online),
    line(rival(view), theirs),
    note(view.hold_ms ? t("crapette.heldFor", { ms: view.hold_ms }) : t("crapette.fairRace")),
  );
}

/** @param {Api.MatchView} view */
const raceGoesOn = (view) =>
  view.started && isOn(view) && note(sides(view)[1]?.bot ? t("crapette.botWaitsHere") : t("crapette.raceGoesOn"));

/** @param {() => Api.MatchView} view @param {() => void} teachAgain */
export const rulesSheet = (view, teachAgain) =>
  sheet(t("crapette.howToPlay"), (close) => [
    raceGoesOn(view()),
    h(
      "ol.steps",
      crapetteRules().map(({ title, text }) => h("li", h("b", title), text)),
    ),
    button(t("crapette.teachAgain"), () => (teachAgain(), close())),
  ]);

/**
 * @param {() => Api.MatchView} view
 * @param {import("../sdk.js").MatchScene} scene
 * @param {(sheet: unknown) => unknown} over is given each sheet that opens, until it closes
 */
export function optionsSheet(view, scene, over) {
  const [, theirs] = sides(view());
  const [title, playing] = [t("crapette.resign"), isOn(view()) && !onlyWatching(view())];
  /** @type {(Action | false | undefined)[]} */
  const actions = [
    playing && view().started && [title, () => confirm(title, t("crapette.matchEndsHere"), () => scene.resign())],
    playing && !view().started && [t("crapette.callOff"), () => scene.cancel()],
    ...(theirs && !theirs.bot && !onlyWatching(view()) ? [blockPlayer(theirs.id), reportPlayer(theirs.id)] : []),
  ];
  return menu(
    "Crapette",
    actions.map((action) => action && [action[0], () => over(action[1]())]),
    () => [raceGoesOn(view()), connections(view()), h(".pair", effects().map(effectSwitch))],
  );
}
