// One match of Crapette, from waiting for a rival to the rematch.

import { blockPlayer, reportPlayer } from "../dealt/people.js";
import { go } from "../navigation.js";
import { client } from "../session.js";
import { redraw } from "../store.js";
import { h } from "../ui/dom.js";
import { speak, toast } from "../ui/feedback.js";
import { inviteTicket } from "../ui/invite.js";
import { confirm, menu } from "../ui/sheets.js";
import { bar, button, link, tool } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { board, withMotion } from "./board.js";
import { cardFan, cardName } from "./cards.js";
import { listen } from "./gestures.js";

/** @import { LiveMatch } from "../client.js" @param {Api.MatchView} view */

const sides = ({ players, seat }) => [players[seat], players[1 - seat]];
/** @param {Api.MatchView} view */
const unstarted = ({ round, piles }) => round <= 1 && piles.every(({ size }) => !size);

/**
 * What to say, whether to count down to `wake_at`, and the gold button's frame and label.
 * @param {Api.MatchView} view
 * @returns {{ status?: string, counts?: boolean, act?: false | [Parameters<LiveMatch["send"]>[0], string] }}
 */
function prompt(view) {
  const [mine, theirs] = sides(view);
  if (!client.online) return { status: t("crapette.connectionLostComing") };
  if (view.phase === "paused") {
    const status = theirs.connected
      ? t("crapette.backMoment")
      : t("crapette.pausedLostConnection", { name: theirs.name });
    return { status, counts: true };
  }
  if (view.phase === "claiming") {
    const won = mine.rows.every(({ size }) => !size);
    const status = won ? t("crapette.callTakeSmaller") : t("crapette.callsCrapette", { name: theirs.name });
    return { status, counts: true, act: won && ["claim", "¡Crapette!"] };
  }
  if (view.phase === "flipping") {
    /** @type {false | ["ready", string]} */
    const act = !mine.ready && ["ready", t("crapette.ready")];
    if (!unstarted(view)) return { status: t("crapette.flipping"), counts: true, act };
    const status = act ? t("crapette.tapCardsOne") : t("crapette.waitingFor", { name: theirs.name });
    return { status, act };
  }
  const allUp = !mine.in_hand && mine.rows.every(({ size }) => size <= 1) && mine.rows.some(({ size }) => size);
  return { act: allUp && ["take", t("crapette.takeInHand")] };
}

/** @param {Api.MatchView} _ @param {LiveMatch} match */
const elsewhere = (_, match) =>
  h(
    ".stage",
    { key: "elsewhere" },
    h("h2", t("crapette.nowAnotherScreen")),
    button(t("crapette.playHere"), () => match.retake(), ".gold"),
  );

/** @param {Api.MatchView} view @param {LiveMatch} match */
const waiting = ({ invite }, match) =>
  h(
    ".stage",
    { key: "waiting" },
    h("h2", invite ? t("crapette.challengeSomebody") : t("crapette.findingARival")),
    invite ? inviteTicket(invite) : h(".shuffling", cardFan(["AS", "2H", "3C"])),
    h("p", t("crapette.matchStartsHere")),
    button(t("crapette.cancel"), () => match.send("resign")),
  );

/** @param {Api.MatchView} view */
function result(view) {
  const [mine, theirs] = sides(view);
  const won = view.winner === mine.id;
  const loser = won ? theirs.name : mine.name;
  /** @type {Record<string, string>} */
  const why = {
    out: t("crapette.outCardsRound", { round: view.round }),
    resigned: t("crapette.resigned", { loser }),
    forfeit: t("crapette.didntComeBack", { loser }),
  };
  async function rematch() {
    /** @type {Api.MatchView} */
    const { id } = await client.post(`/v1/matches/${view.id}/rematch`);
    go(`#/match/${id}`, "replaceState");
  }
  const title = won ? t("crapette.youWin") : t("crapette.wins", { name: theirs?.name });
  return h(
    ".stage",
    { key: "result" },
    cardFan(won ? ["TH", "JH", "QH", "KH", "AH"] : ["2S", "7D", "4C"]),
    h(
      "",
      { role: "alert" },
      h("h2", view.winner ? title : t("crapette.matchCalledOff")),
      view.winner && h("p", why[view.reason ?? ""]),
    ),
    theirs && button(view.rematch ? t("crapette.joinTheRematch") : t("crapette.rematch"), rematch, ".gold"),
    link(t("crapette.home"), "#/"),
  );
}

/** @param {LiveMatch} match @param {Api.MatchView} view */
function options(match, view) {
  const [, theirs] = sides(view);
  const resign = t("crapette.resign");
  menu("Crapette", [
    view.phase !== "finished" && [
      resign,
      () => confirm(resign, t("crapette.matchEndsHere"), () => match.send("resign")),
    ],
    ...(theirs && !theirs.bot ? [blockPlayer(theirs.id), reportPlayer(theirs.id)] : []),
  ]);
}

/** Nobody should be left racing an empty seat. Only a friend's invite goes on as it was. @param {LiveMatch} match @param {Api.MatchView} view */
function walkAway(match, { phase, opponent }) {
  if (phase === "waiting" && opponent === "anyone") match.send("resign");
  else if (phase !== "waiting" && phase !== "finished") client.reconnect(); // which pauses it
}

/** A friend may take up an invite while its sender is on another screen. */
export function followInvites() {
  const told = new Set();
  client.on("frame", (frame) => {
    const view = frame.type === "match" ? frame.match : null;
    if (view?.phase !== "flipping" || !unstarted(view) || told.has(view.id)) return;
    told.add(view.id);
    const [{ name }, there] = [sides(view)[1], `#/match/${view.id}`];
    if (location.hash !== there) toast(t("crapette.waitingPlay", { name }), `/${there}`);
  });
}

/** @param {Visit} visit */
export async function matchScreen({ show, fail, keep, main, id }) {
  // Over HTTP first, so that a wrong id is told even when no socket can be had.
  /** @type {Api.MatchView} */
  const first = await client.get(`/v1/matches/${encodeURIComponent(id)}`);
  const match = client.match(first.id);
  /** @type {(string | false | null)[]} */
  const under = [];
  let last = first;
  /** @type {string | undefined} */
  let aside;
  let [tick, hush] = [0, 0];

  /** @param {Api.MatchView} view */
  function play(view) {
    const { status, counts, act } = match.view ? prompt(view) : { status: t("crapette.connecting") };
    const ms = counts && view.wake_at ? Date.parse(view.wake_at) - client.now() : 0;
    if (ms > 0) tick = setTimeout(draw, (ms % 1000) + 10);
    return board(view, {
      under,
      status: status ?? aside,
      count: ms > 0 && Math.ceil(ms / 1000),
      hints: view.phase === "playing" && sides(view)[1].level === 1,
      action: h(
        "button.button.gold",
        { class: act ? act[0] : "idle", "aria-disabled": !act, onclick: () => act && match.send(act[0]) },
        act ? act[1] : "Crapette",
      ),
    });
  }

  function render() {
    clearTimeout(tick);
    const view = match.view ?? first;
    const away = match.replaced && view.phase !== "finished";
    const playing = !away && !["waiting", "finished"].includes(view.phase);
    const more =
      (playing || sides(view)[1]?.bot === false) && tool("more", t("crapette.options"), () => options(match, view));
    const body = away ? elsewhere : playing ? play : view.phase === "waiting" ? waiting : result;
    return [bar(playing ? t("crapette.round", { round: view.round }) : "Crapette", more), body(view, match)];
  }

  function draw() {
    const view = match.view ?? first;
    /** @param {number} pile */
    const source = (pile) =>
      last.phase === "playing" ? ".rows.theirs" : `.stock.${pile === view.seat ? "mine" : "theirs"}`;
    view.piles.forEach(({ top, size }, at) => {
      if (top !== last.piles[at].top) under[at] = size > last.piles[at].size && last.piles[at].top;
    });
    withMotion(main, redraw, source);
    if (!["waiting", "finished"].includes(view.phase)) {
      sides(view)[0].rows.forEach(
        ({ top }, at) => top && top !== sides(last)[0].rows[at]?.top && speak(`${at + 1}: ${cardName(top)}`),
      );
    }
    last = view;
  }

  /** @param {string} [text] */
  function mention(text) {
    aside = text;
    clearTimeout(hush);
    if (text) hush = setTimeout(mention, 1500);
    draw();
  }

  match.on("view", draw);
  match.on("refused", ({ code, detail }) => mention(code === "too_late" ? t("crapette.tooLateThey") : detail));
  match.on("error", (error) => (error.code === "not_found" ? fail(error) : mention(error.detail)));
  keep(listen(main, match), client.on("online", draw), () => {
    [tick, hush].forEach(clearTimeout);
    match.close();
    if (!match.replaced) walkAway(match, last);
  });
  show(render);
}
