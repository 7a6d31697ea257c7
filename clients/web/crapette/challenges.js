// Challenging somebody by name, from wherever their name shows.

import { t } from "../sdk.js";
import { button } from "../ui/widgets.js";
import { playAgainst } from "./starting.js";

/** For a player's menu. @param {string} player @returns {Action} */
export const challengePlayer = (player) => [t("crapette.challenge"), () => playAgainst({ player })];

/** @param {string} player */
export const challengeButton = (player, label = t("crapette.challenge")) =>
  button(label, () => playAgainst({ player }), "", { key: player });
