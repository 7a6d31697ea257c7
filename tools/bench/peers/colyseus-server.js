// The race as a Colyseus room, with its state synchronised as it is by default.

import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import * as race from "./race.js";

const Pile = schema({ top: "string", size: "uint8" });
const Player = schema({ rows: ["string"], hidden: "uint8" });
const State = schema({ piles: [Pile], players: [Player] });

class Race extends Room {
  maxClients = 2;
  #table = race.deal();

  onCreate() {
    const { piles, players } = race.view(this.#table);
    this.state = new State();
    this.state.piles.push(...piles.map((pile) => new Pile(pile)));
    this.state.players.push(...players.map((player) => new Player(player)));
    this.onMessage("play", (client, move) => {
      if (race.play(this.#table, this.clients.indexOf(client), move)) this.#show();
    });
  }

  #show() {
    const { piles, players } = race.view(this.#table);
    piles.forEach((pile, at) => Object.assign(this.state.piles[at], pile));
    players.forEach(({ rows, hidden }, seat) => {
      const shown = this.state.players[seat];
      shown.hidden = hidden;
      rows.forEach((card, row) => (shown.rows[row] = card));
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("race", Race);
await server.listen(0, "127.0.0.1");
const { address, port } = transport.server.address();
process.stdout.write(`http://${address}:${port}\n`);
