// A match on boardgame.io, through its own client.

import { Client, LobbyClient } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { byDefault, lenient } from "./boardgame-game.js";
import { nextMove } from "./race.js";
import { Watcher } from "./watching.js";

export async function open({ url: server, ignoreStale }) {
  const game = ignoreStale ? lenient : byDefault;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2 });
  const watcher = new Watcher();
  const clients = [];
  for (const playerID of ["0", "1"]) {
    const seat = await lobby.joinMatch(game.name, matchID, { playerID, playerName: "Ana" });
    const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"] } });
    const credentials = seat.playerCredentials;
    const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
    client.subscribe(watcher.changed);
    client.start();
    await watcher.until(() => client.getState());
    clients.push(client);
  }
  const seen = (seat) => clients[seat].getState();
  return {
    watcher,
    async moves(seats) {
      await watcher.until(() => seen(0)._stateID === seen(1)._stateID);
      return seats.map((seat) => ({ seat, ...nextMove(seen(seat).G, seat) }));
    },
    send: ({ seat, card, on }) => clients[seat].moves.play({ card, on }),
    opponentSees: ({ seat, card }) => seen(1 - seat).G.piles[seat].top === card,
    close: () => clients.forEach((client) => client.stop()),
  };
}
