// The race as a boardgame.io game.

import { ActivePlayers, INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import * as race from "./race.js";

function game(name, ignoreStaleStateID) {
  const move = ({ G, playerID }, made) => (race.play(G, playerID, made) ? G : INVALID_MOVE);
  return {
    name,
    setup: race.deal,
    disableUndo: true,
    turn: { activePlayers: ActivePlayers.ALL },
    // A client cannot make the move itself, since it turns up a hidden card.
    moves: { play: { move, client: false, ignoreStaleStateID } },
    playerView: ({ G }) => race.view(G),
  };
}

export const byDefault = game("race", false);
export const lenient = game("lenient-race", true);
