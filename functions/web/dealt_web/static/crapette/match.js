// One match of Crapette, from waiting for a rival to the rematch.

import { blockPlayer, reportPlayer } from "../dealt/people.js";
import { client, go } from "../session.js";
import { h } from "../ui/dom.js";
import { speak, toast } from "../ui/feedback.js";
import { inviteTicket } from "../ui/invite.js";
import { bar, button, confirm, link, menu, tool } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { board, withMotion } from "./board.js";
import { cardFan, cardName } from "./cards.js";
import { listen } from "./gestures.js";

const sides = ({ players, seat }) => [players[seat], players[1 - seat]];
const unstarted = ({ round, piles }) => round <= 1 && piles.every(({ size }) => !size);

/** What to say, whether to count down to `wake_at`, and the gold button's frame and label. */
function prompt(view) {
  const [mine, theirs] = sides(view);
  if (!client.online) return { status: t("Sin conexión. Volviendo…", "Connection lost. Coming back…") };
  if (view.phase === "paused") {
    const status = theirs.connected
      ? t("¡Seguimos!", "Back in a moment!")
      : t(`En pausa: ${theirs.name} no tiene conexión`, `Paused: ${theirs.name} has lost the connection`);
    return { status, counts: true };
  }
  if (view.phase === "claiming") {
    const won = mine.rows.every(({ size }) => !size);
    const status = won
      ? t("¡Cántalo y llévate el montón pequeño!", "Call it and take the smaller pile!")
      : t(`${theirs.name} canta «¡Crapette!»`, `${theirs.name} calls «¡Crapette!»`);
    return { status, counts: true, act: won && ["claim", "¡Crapette!"] };
  }
  if (view.phase === "flipping") {
    const act = !mine.ready && ["ready", t("¡Vamos!", "Ready!")];
    if (!unstarted(view)) return { status: t("Volteamos…", "Flipping…"), counts: true, act };
    const status = act
      ? t("Toca cartas justo por encima o por debajo de un montón", "Tap cards one above or one below a pile")
      : t(`Esperando a ${theirs.name}`, `Waiting for ${theirs.name}`);
    return { status, act };
  }
  const allUp = !mine.in_hand && mine.rows.every(({ size }) => size <= 1) && mine.rows.some(({ size }) => size);
  return { act: allUp && ["take", t("Coger en mano", "Take in hand")] };
}

const elsewhere = (_, match) =>
  h(
    ".stage",
    { key: "elsewhere" },
    h("h2", t("Sigue en otra pantalla", "Now on another screen")),
    button(t("Jugar aquí", "Play here"), () => match.retake(), ".gold"),
  );

const waiting = ({ invite }, match) =>
  h(
    ".stage",
    { key: "waiting" },
    h("h2", invite ? t("Reta a alguien", "Challenge somebody") : t("Buscando rival…", "Finding a rival…")),
    invite ? inviteTicket(invite) : h(".shuffling", cardFan(["AS", "2H", "3C"])),
    h("p", t("La partida empieza aquí en cuanto llegue.", "The match starts here as soon as they arrive.")),
    button(t("Cancelar", "Cancel"), () => match.send("resign")),
  );

function result(view) {
  const [mine, theirs] = sides(view);
  const won = view.winner === mine.id;
  const loser = won ? theirs.name : mine.name;
  const why = {
    out: t(`Sin cartas en la ronda ${view.round}.`, `Out of cards in round ${view.round}.`),
    resigned: t(`${loser} se ha rendido.`, `${loser} resigned.`),
    forfeit: t(`${loser} no ha vuelto a tiempo.`, `${loser} didn't come back in time.`),
  };
  const rematch = async () => go(`#/match/${(await client.post(`/v1/matches/${view.id}/rematch`)).id}`, "replaceState");
  const title = won ? t("¡Has ganado!", "You win!") : t(`Gana ${theirs?.name}`, `${theirs?.name} wins`);
  return h(
    ".stage",
    { key: "result" },
    cardFan(won ? ["TH", "JH", "QH", "KH", "AH"] : ["2S", "7D", "4C"]),
    h(
      "",
      { role: "alert" },
      h("h2", view.winner ? title : t("Partida cancelada", "Match called off")),
      view.winner && h("p", why[view.reason]),
    ),
    theirs &&
      button(view.rematch ? t("Aceptar la revancha", "Join the rematch") : t("Revancha", "Rematch"), rematch, ".gold"),
    link(t("Al inicio", "Home"), "#/"),
  );
}

function options(match, view) {
  const [, theirs] = sides(view);
  const resign = t("Rendirme", "Resign");
  menu("Crapette", [
    view.phase !== "finished" && [
      resign,
      () => confirm(resign, t("La partida termina aquí.", "The match ends here."), () => match.send("resign")),
    ],
    ...(theirs && !theirs.bot ? [blockPlayer(theirs.id), reportPlayer(theirs.id)] : []),
  ]);
}

/** Nobody should be left racing an empty seat. Only a friend's invite goes on as it was. */
function walkAway(match, { phase, opponent }) {
  if (phase === "waiting" && opponent === "anyone") match.send("resign");
  else if (phase !== "waiting" && phase !== "finished") client.reconnect(); // which pauses it
}

/** A friend may take up an invite while its sender is on another screen. */
export function followInvites() {
  const told = new Set();
  client.on("frame", ({ match: view }) => {
    if (view?.phase !== "flipping" || !unstarted(view) || told.has(view.id)) return;
    told.add(view.id);
    const [{ name }, there] = [sides(view)[1], `#/match/${view.id}`];
    if (location.hash !== there) toast(t(`${name} te espera en Crapette`, `${name} is waiting to play`), `/${there}`);
  });
}

export async function matchScreen({ show, fail, keep, main, id }) {
  // Over HTTP first, so that a wrong id is told even when no socket can be had.
  const first = await client.get(`/v1/matches/${encodeURIComponent(id)}`);
  const match = client.match(first.id);
  const under = [];
  let last = first;
  let aside = null;
  let tick, hush;

  function play(view) {
    const { status, counts, act } = match.view ? prompt(view) : { status: t("Conectando…", "Connecting…") };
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

  function draw() {
    clearTimeout(tick);
    const view = match.view ?? first;
    const away = match.replaced && view.phase !== "finished";
    const playing = !away && !["waiting", "finished"].includes(view.phase);
    const source = (pile) =>
      last.phase === "playing" ? ".rows.theirs" : `.stock.${pile === view.seat ? "mine" : "theirs"}`;
    view.piles.forEach(({ top, size }, at) => {
      if (top !== last.piles[at].top) under[at] = size > last.piles[at].size && last.piles[at].top;
    });
    const more =
      (playing || sides(view)[1]?.bot === false) && tool("more", t("Opciones", "Options"), () => options(match, view));
    const body = away ? elsewhere : playing ? play : view.phase === "waiting" ? waiting : result;
    withMotion(
      main,
      () => show(bar(playing ? `${t("Ronda", "Round")} ${view.round}` : "Crapette", more), body(view, match)),
      source,
    );
    if (playing) {
      sides(view)[0].rows.forEach(
        ({ top }, at) => top && top !== sides(last)[0].rows[at]?.top && speak(`${at + 1}: ${cardName(top)}`),
      );
    }
    last = view;
  }

  function mention(text) {
    aside = text;
    clearTimeout(hush);
    if (text) hush = setTimeout(mention, 1500);
    draw();
  }

  match.on("view", draw);
  match.on("refused", ({ code, detail }) =>
    mention(code === "too_late" ? t("¡Tarde! Se te han adelantado", "Too late! They got there first") : detail),
  );
  match.on("error", (error) => (error.code === "not_found" ? fail(error) : mention(error.detail)));
  keep(listen(main, match), client.on("online", draw), () => {
    [tick, hush].forEach(clearTimeout);
    match.close();
    if (!match.replaced) walkAway(match, last);
  });
  draw();
}
