// A match on Colyseus, through its own client.

import { Client } from "@colyseus/sdk";
import { nextMove } from "./race.js";
import { Watcher } from "./watching.js";

export async function open({ url }) {
  const watcher = new Watcher();
  const host = await new Client(url).create("race");
  const rooms = [host, await new Client(url).joinById(host.roomId)];
  rooms.forEach((room) => room.onStateChange(watcher.changed));
  const tops = (seat) => rooms[seat].state?.piles?.map(({ top }) => top).join();
  return {
    watcher,
    async moves(seats) {
      await watcher.until(() => tops(0) && tops(0) === tops(1));
      return seats.map((seat) => ({ seat, ...nextMove(rooms[seat].state, seat) }));
    },
    send: ({ seat, card, on }) => rooms[seat].send("play", { card, on }),
    opponentSees: ({ seat, card }) => rooms[1 - seat].state.piles[seat].top === card,
    close: () => Promise.all(rooms.map((room) => room.leave())),
  };
}
