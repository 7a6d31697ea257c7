// A friend's arrival and a rematch's offer, on whichever screen the player is.

import { client } from "../session.js";
import { toast } from "../ui/feedback.js";
import { signal } from "./effects.js";

/** The match on the screen, which tells its own news. @type {{ view?: Api.MatchView }} */
export const showing = {};

export function followMatches() {
  const told = new Set();
  client.matchNotices = true;
  client.on("matchNotice", ({ id, match, text }) => {
    const { view } = showing;
    if (told.has(id) || [view?.id, view?.rematch].includes(match) || location.hash === `#/match/${match}`) return;
    told.add(id);
    toast(text, `/#/match/${match}`);
    signal("found");
  });
}
