// A match of Quick Crapette, through the SDK.

import WebSocket from "ws";
import { DealtClient, fits } from "./sdk/index.js";
import { Watcher } from "./watching.js";

export async function open({ url: baseUrl, floor }) {
  const watcher = new Watcher();
  const clients = [0, 1].map(() => new DealtClient({ baseUrl, WebSocket }));
  await Promise.all(clients.map((client) => client.signUp({ name: "Ana" })));
  const { id, invite } = await clients[0].post("/v1/matches", { opponent: "friend" });
  await clients[1].post("/v1/matches/join", { link: invite.link });
  const seats = clients.map((client) => client.match(id));
  seats.forEach((seat) => seat.on("view", watcher.changed));
  await watcher.until(() => seats.every(({ view }) => view?.players.every((p) => p.connected)));

  // Both views are the server's own, and the same, once nothing is under way.
  let reached = 0;
  const settle = async () => {
    const [one, other] = seats;
    const same = () => one.view.version === other.view.version;
    await watcher.until(() => one.view.version >= reached && same());
    return one.view;
  };
  const send = ({ seat, card, pile }) => seats[seat].play(card, pile);

  const match = {
    watcher,
    /** Plays on, untimed, until there are such moves. Null if the match ends first. */
    async moves(wanted) {
      for (;;) {
        const view = await settle();
        if (view.phase === "finished") return null;
        const found = view.phase === "playing" && choose(view, wanted);
        reached = view.version + 1;
        if (found) return found;
        carryOn(view, seats, send);
      }
    },
    send,
    opponentSees: ({ seat, card, pile }) => seats[1 - seat].view.piles[pile].top === card,
    close() {
      seats.forEach((seat) => seat.close());
      clients.forEach((client) => client.disconnect());
    },
  };
  return floor ? onTheFloor(match, clients, seats) : match;
}

/** The floor's posts hold no true view, so the clients ask for one before the next move. */
function onTheFloor(match, clients, seats) {
  const posted = [false, false];
  let sent = false;
  clients.forEach((client, seat) =>
    client.on("frame", (frame) => {
      if (frame.match?.id !== "floor") return;
      posted[seat] = true;
      match.watcher.changed();
    }),
  );
  const answered = () => match.watcher.until(() => !sent || posted.every(Boolean));
  return {
    ...match,
    async moves(wanted) {
      await answered();
      if (sent) seats.forEach((seat) => seat.sync());
      posted.fill((sent = false));
      return match.moves(wanted);
    },
    send({ seat, card, on }) {
      const { id, round } = seats[seat].view;
      sent = true;
      clients[seat].send({ action: "floor", match: id, round, moves: [{ card, on }] });
    },
    opponentSees: ({ seat }) => posted[1 - seat],
    close: () => answered().then(match.close),
  };
}

function choose(view, wanted) {
  const [first, second] = [0, 1].map((seat) => playable(view, seat));
  if (wanted.length === 1) {
    // Whose turn it is to be timed gives way to who can play.
    return (wanted[0] ? [...second, ...first] : [...first, ...second]).slice(0, 1);
  }
  // Play stops with anyone's last card, so then the other play need not stand.
  if (view.players.some((_, seat) => cardsLeft(view, seat) === 1)) return null;
  const pairs = first.flatMap((one) => second.map((other) => [one, other]));
  return pairs.find(([one, other]) => one.pile !== other.pile);
}

function carryOn(view, seats, send) {
  if (view.phase === "playing") {
    const moves = [...playable(view, 0), ...playable(view, 1)];
    send(moves[view.version % moves.length]);
  } else if (view.phase === "flipping") {
    seats[view.players.findIndex(({ ready }) => !ready)].send("ready");
  } else {
    seats[cardsLeft(view, 0) ? 1 : 0].send("claim");
  }
}

function playable({ players, piles }, seat) {
  const cards = players[seat].rows.map(({ top }) => top).filter(Boolean);
  return cards
    .flatMap((card) => piles.map(({ top }, pile) => ({ seat, card, on: top, pile })))
    .filter(({ card, on }) => fits(card, on));
}

function cardsLeft(view, seat) {
  return view.players[seat].rows.reduce((sum, { size }) => sum + size, 0);
}
