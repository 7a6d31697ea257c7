// The end of a match: who won and why, the score between the two, and what to play next.

import { Remote } from "../remote.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { button, link } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { cardFan } from "./cards.js";
import { headline, iWon, raceTime, reason } from "./endings.js";
import { amongStrangers, offeredByMe, rival, sides } from "./seats.js";
import { playBot, rematch, startMatch } from "./starting.js";

const SCORE_TRIES = 5;
const SCORE_WAIT_MS = 700;
const OFFER_CHECK_MS = 3000;
const OFFER_CHECKS = 100;
const HARDEST = 3;

/** The score is written a moment after the end, so a match that has just ended is waited for. @param {Api.MatchView} view @param {boolean} fresh */
async function fetchScore(view, fresh) {
  const [, theirs] = sides(view);
  for (let tries = 1; ; tries++) {
    /** @type {Api.RaceScore} */
    const score = await client.get(`/v1/me/races/${theirs.id}`);
    if (!fresh || !view.started || score.last_match === view.id || tries === SCORE_TRIES) {
      /** @type {Api.Races | null} */
      const record = iWon(view) && view.took_ms ? await client.get("/v1/me/races") : null;
      return { ...score, best: record?.best_times.find(({ level }) => level === theirs.level)?.ms };
    }
    await new Promise((resume) => setTimeout(resume, SCORE_WAIT_MS * tries));
  }
}

/** @param {Api.MatchView} view @param {Awaited<ReturnType<typeof fetchScore>> | undefined} score */
function scoreboard(view, score) {
  /** @param {string} name @param {number | undefined} wins */
  const side = (name, wins) => h("p", h("b", wins ?? "·"), " ", h("bdi", name));
  const time = iWon(view) && view.took_ms && raceTime(view.took_ms);
  const best = score?.best;
  return [
    h(
      ".score",
      { role: "group", "aria-label": t("crapette.betweenYou") },
      side(t("crapette.you"), score?.won),
      side(rival(view), score?.lost),
    ),
    time &&
      h(
        "p.time",
        { class: best === view.took_ms && "best" },
        best === view.took_ms && t("crapette.bestTimeYet", { time }),
        best !== view.took_ms && t("crapette.yourTime", { time }),
        best && best < (view.took_ms ?? 0) && ` · ${t("crapette.yourBest", { time: raceTime(best) })}`,
      ),
  ];
}

/** @param {Api.MatchView} view @param {Remote<Api.MatchView | null>} next */
function rematchOffer(view, { value: next, error }) {
  const there = `#/match/${view.rematch}`;
  if (!view.rematch) return view.can_rematch && button(t("crapette.rematch"), () => rematch(view.id), ".gold");
  if (!next) return error !== undefined && link(t("crapette.seeTheRematch"), there);
  if (next.phase === "finished" && !next.started) return h("p.banner", t("crapette.rematchOff"), " ", reason(next));
  if (next.phase === "finished") return link(t("crapette.seeTheRematch"), there);
  if (next.started || offeredByMe(next)) return link(t("crapette.backToRematch"), there, ".gold");
  return h(
    ".offer",
    { key: "offer" },
    h("p", { role: "status" }, t("crapette.wantsRematch", { name: rival(view) })),
    button(t("crapette.joinTheRematch"), () => rematch(view.id), ".gold"),
  );
}

/** @param {Api.MatchView} view */
function somethingElse(view) {
  const [, theirs] = sides(view);
  const kind = view.can_rematch && view.started ? "" : ".gold";
  if (view.opponent === "anyone") {
    const label = view.started ? t("crapette.anotherRival") : t("crapette.searchAgain");
    return button(label, () => startMatch("anyone", "replaceState"), kind);
  }
  if (!theirs) return button(t("crapette.newInvite"), () => startMatch("friend", "replaceState"), kind);
  const harder = (theirs.level ?? HARDEST) + 1;
  return iWon(view) && harder <= HARDEST && button(t("crapette.harderBot"), () => playBot(`${harder}`, "replaceState"));
}

/** Returns `follow`, to be given each finished view, and `draw`. @param {Visit["keep"]} keep */
export function resultStage(keep) {
  /** @type {Api.MatchView} */
  let view;
  let [fresh, checks] = [false, 0];
  const score = new Remote(() => fetchScore(view, fresh));
  /** @type {Remote<Api.MatchView | null>} */
  const next = new Remote(() => client.get(`/v1/matches/${view.rematch}`));

  // Whoever has not taken their seat at the rematch is sent no view of it.
  function checkOffer() {
    const open = next.value && next.value.phase !== "finished";
    if (open && !document.hidden && checks++ < OFFER_CHECKS) next.refresh();
  }

  async function decline() {
    next.set(await client.post(`/v1/matches/${view.rematch}/decline`));
  }

  return {
    /** @param {Api.MatchView} latest @param {boolean} justEnded */
    follow(latest, justEnded) {
      const before = /** @type {Api.MatchView | undefined} */ (view);
      view = latest;
      if (!before) fresh = justEnded;
      if (!before && view.winner) keep(score.watch());
      if (!view.rematch || before?.rematch) return;
      const timer = setInterval(checkOffer, OFFER_CHECK_MS);
      keep(next.watch(), () => clearInterval(timer));
    },

    draw() {
      const offer = next.value;
      const offered = offer && offer.phase !== "finished" && !offer.started && !offeredByMe(offer);
      return h(
        ".stage.result",
        { key: "result", class: iWon(view) && "won" },
        cardFan(iWon(view) ? ["TH", "JH", "QH", "KH", "AH"] : ["2S", "7D", "4C"]),
        h("", { role: "alert" }, h("h2", headline(view)), h("p", reason(view))),
        view.winner && scoreboard(view, score.value),
        (view.started || !amongStrangers(view)) && rematchOffer(view, next),
        offered ? button(t("crapette.noThanks"), decline, "", { key: "no" }) : somethingElse(view),
        h(".pair", link(t("crapette.home"), "#/", ".quiet"), link(t("crapette.pastMatches"), "#/matches", ".quiet")),
      );
    },
  };
}
