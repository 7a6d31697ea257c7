// One visit to a match of Crapette: which screen shows, whether the player is there, and where they go next.

import { go } from "../navigation.js";
import { client } from "../session.js";
import { changed } from "../store.js";
import { explain, toast } from "../ui/feedback.js";
import { bar, tool } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { screenLock } from "./awake.js";
import { signal, unlockSound } from "./effects.js";
import { listen } from "./gestures.js";
import { showing } from "./notices.js";
import { optionsSheet, rulesSheet } from "./options.js";
import { resultStage } from "./result.js";
import { Scene } from "./scene.js";
import { amongStrangers, isOn, rival, sides, stoodUp } from "./seats.js";
import { elsewhere, waiting } from "./stages.js";
import { playBot, startMatch, usualLevel } from "./starting.js";
import { lastOpened } from "./welcome.js";

/** Countdowns and passing words are read off the clock, at each drawing. */
const TICK_MS = 250;
const AWAKE_SEARCHING_MS = 3 * 60_000;

/** @param {Api.MatchView} view */
function needsTheScreen(view) {
  if (view.started) return isOn(view);
  const young = client.now() - Date.parse(view.began_at ?? view.now) < AWAKE_SEARCHING_MS;
  return amongStrangers(view) && view.phase !== "finished" && young;
}

/** @param {Visit} visit */
export async function matchScreen({ show, fail, keep, main, id }) {
  // Over HTTP first, so that a wrong id is told even when no socket can be had.
  /** @type {Api.MatchView} */
  let view = await client.get(`/v1/matches/${encodeURIComponent(id)}`);
  if (!main.isConnected) return;
  const match = client.match(view.id, { beats: true });
  const [scene, result, stayAwake] = [new Scene(main, match), resultStage(keep), screenLock()];
  let sheets = 0;
  /** Where to go once the match is over and the player is looking. @type {(() => unknown) | null} */
  let onward = null;

  function attend() {
    const reading = sheets > 0 && view.started && sides(view)[1].bot;
    if (document.hidden || reading) match.away();
    else match.back();
    stayAwake(!document.hidden && !match.replaced && needsTheScreen(view));
    if (view.phase !== "finished" || document.hidden || !onward) return;
    const next = onward;
    onward = null;
    (async () => next())().catch((error) => toast(explain(error)));
  }

  /** A bot waits while a sheet is open. @param {unknown} sheet */
  async function over(sheet) {
    sheets++;
    attend();
    await sheet;
    sheets--;
    if (!main.isConnected) return;
    attend();
    // The focus has gone back to the button that opened it, where Space would open it again.
    if (!sheets && isOn(view)) main.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {"resign" | "decline"} how @param {(() => unknown) | null} then */
  function quit(how, then) {
    onward = then;
    match.quit(how);
    changed();
  }

  const current = () => view;
  const resign = () => quit("resign", null);
  const cancel = () => quit("decline", () => go("#/", "replaceState"));
  const switchToBot = () => quit("decline", () => playBot(usualLevel(), "replaceState"));

  /** @param {Api.MatchView} next */
  function advance(next) {
    const before = view;
    showing.view = view = next;
    if (view.phase === "finished") result.follow(view, before.phase !== "finished");
    if (!onward && !match.replaced && stoodUp(before, view)) {
      if (sides(view)[1]) toast(t("crapette.searchingAgain", { name: rival(view) }));
      onward = () => startMatch("anyone", "replaceState");
    }
    scene.advance(before, view);
    attend();
  }

  function body() {
    if (view.phase === "finished") return result.draw();
    if (match.replaced) return elsewhere(match);
    if (isOn(view)) return scene.draw(view, cancel);
    return waiting(view, match, { cancel, switchToBot });
  }

  const showRules = () => void over(rulesSheet(current, () => scene.tutor.startAgain()));
  const showOptions = () => void over(optionsSheet(current, { resign, cancel }, over));
  const tools = () => [
    tool("rules", t("crapette.howToPlay"), showRules),
    !match.replaced && tool("more", t("crapette.options"), showOptions),
  ];

  match.on("view", advance);
  match.on("refused", ({ code, detail }) => {
    signal("refused");
    scene.mention(code === "too_late" ? t("crapette.tooLateThey") : detail);
  });
  match.on("error", (error) => {
    if (!match.quitting) onward = null;
    if (error.code === "not_found") fail(error);
    else if (error.code === "replaced") changed();
    else if (isOn(view)) scene.mention(explain(error));
    else toast(explain(error));
  });

  const listening = new AbortController();
  document.addEventListener("visibilitychange", attend, listening);
  for (const type of ["pointerup", "keydown"]) document.addEventListener(type, unlockSound, listening);
  const ticker = setInterval(() => (view.held_until || (isOn(view) && scene.ticking)) && changed(), TICK_MS);
  keep(listen(main, match), client.on("online", changed), () => {
    listening.abort();
    clearInterval(ticker);
    stayAwake(false);
    showing.view = undefined;
    // A stranger is not left waiting for an empty seat. Any other match waits for its player.
    if (amongStrangers(view) && !view.started && !match.replaced) match.quit("decline");
    else match.away();
    match.close();
  });

  showing.view = view;
  lastOpened.value = view.id;
  if (view.phase === "finished") result.follow(view, false);
  attend();
  show(() => [bar(isOn(view) ? t("crapette.round", { round: view.round }) : "Crapette", tools()), body()]);
}
