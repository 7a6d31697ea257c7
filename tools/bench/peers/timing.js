// node timing.js ORDER: plays on every server in turn, and prints what it measured, as JSON.

import { setTimeout as sleep } from "node:timers/promises";
import * as boardgame from "./boardgame-match.js";
import * as colyseus from "./colyseus-match.js";
import * as dealt from "./dealt-match.js";

const CLIENTS = { boardgame, colyseus, dealt };
// boardgame.io rewrites a match's whole log at each move, so none may outlast a match of ours.
const PLAYS_A_MATCH = 160;
const WARM_UP_MATCHES = 10;
const QUIET_MS = 10; // for what a server does after it has told the players
const BLOCK = 50;
const COLYSEUS_TICK_MS = 50;
const LATE_MS = 150; // after the first of two plays; well before our client would send it again
const PATIENCE_MS = 20_000;

class Contestant {
  #match = null;
  #plays = 0;

  constructor(server) {
    this.server = server;
  }

  async moves(seats) {
    for (;;) {
      this.#match ??= await CLIENTS[this.server.client].open(this.server);
      const moves = this.#plays < PLAYS_A_MATCH && (await this.#match.moves(seats));
      this.#plays += seats.length;
      if (moves) return moves;
      await this.close();
    }
  }

  /** Milliseconds from handing the play to one client until the other's shows it. */
  async time(quiet) {
    const [move] = await this.moves([this.#plays % 2]);
    const match = this.#match;
    if (quiet) await sleep(quiet);
    const seen = match.watcher.within(PATIENCE_MS, () => match.opponentSees(move));
    const sent = performance.now();
    match.send(move);
    if ((await seen) === null) throw new Error(`A play on ${this.server.url} never arrived`);
    return (await seen) - sent;
  }

  /** How many stand, of two plays on different piles that are sent in the same instant. */
  async clash() {
    const moves = await this.moves([0, 1]);
    const match = this.#match;
    const stood = new Set();
    const count = () => {
      moves.filter(match.opponentSees).forEach((move) => stood.add(move));
      return stood.size;
    };
    moves.forEach(match.send);
    await match.watcher.until(() => count() > 0);
    await match.watcher.within(LATE_MS, () => count() === 2);
    return stood.size;
  }

  async close() {
    await this.#match?.close();
    this.#match = null;
    this.#plays = 0;
  }
}

async function warmUp(server, plays) {
  const matches = Array.from({ length: WARM_UP_MATCHES }, async () => {
    const contestant = new Contestant(server);
    for (let play = 0; play < plays / WARM_UP_MATCHES; play++) await contestant.time(0);
    await contestant.close();
  });
  await Promise.all(matches);
}

/** The servers take turns in a shuffled order: `block` plays, with `quiet` ms before each. */
async function timeAll(servers, samples, { block, quiet }) {
  const entries = Object.entries(servers).map(([name, server]) => [name, new Contestant(server)]);
  const times = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let taken = 0; taken < samples; taken += block) {
    // People do not play in step with a server's timer.
    await sleep(Math.random() * COLYSEUS_TICK_MS);
    const drawn = entries.map((entry) => [Math.random(), ...entry]).sort(([a], [b]) => a - b);
    for (const [, name, contestant] of drawn) {
      for (let play = 0; play < block; play++) times[name].push(await contestant.time(quiet));
    }
  }
  await Promise.all(entries.map(([, contestant]) => contestant.close()));
  return times;
}

async function clashAll(servers, pairs) {
  const stood = {};
  for (const [name, server] of Object.entries(servers)) {
    const contestant = new Contestant(server);
    stood[name] = 0;
    for (let pair = 0; pair < pairs; pair++) stood[name] += await contestant.clash();
    await contestant.close();
  }
  return stood;
}

const order = JSON.parse(process.argv[2]);
for (const server of Object.values(order.apart)) await warmUp(server, order.warm_up);
const apart = await timeAll(order.apart, order.samples, { block: 1, quiet: QUIET_MS });
const backToBack = await timeAll(order.back_to_back, order.samples, { block: BLOCK, quiet: 0 });
const stood = await clashAll(order.clashing, order.pairs);
process.stdout.write(`${JSON.stringify({ apart, backToBack, stood })}\n`, () => process.exit());
