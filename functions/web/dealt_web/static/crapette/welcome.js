// Crapette's parts of the home screen and of the rules.

import { go } from "../navigation.js";
import { asPlayer, client } from "../session.js";
import { storage } from "../storage.js";
import { h } from "../ui/dom.js";
import { choice, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { button, note } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { cardFan } from "./cards.js";

/** @param {Api.CreateMatchRequest} body */
const startMatch = (body) =>
  asPlayer(async () => {
    /** @type {Api.MatchView} */
    const { id } = await client.post("/v1/matches", body);
    go(`#/match/${id}`);
  });

/** @param {Api.MatchView} view */
export function matchLine({ id, players, seat }) {
  const name = players[1 - seat]?.name;
  const state = name ? t("crapette.against", { name }) : t("crapette.waitingRival");
  return h("a.item", { key: id, href: `#/match/${id}` }, h("", h("b", "Crapette"), note(state)), icon("next"));
}

export function crapetteCard() {
  /** @type {[string, string][]} */
  const strengths = [
    ["1", t("crapette.easy")],
    ["2", t("crapette.medium")],
    ["3", t("crapette.hard")],
  ];
  /** @param {Fields} fields */
  const play = ({ level }) => {
    storage.setItem("dealt.level", level);
    return startMatch({ opponent: "bot", level: Number(level) })();
  };
  return h(
    "section.game.felt",
    { key: "crapette" },
    cardFan(["7S", "8H", "9C"]),
    h("h2", "Crapette"),
    h("p", t("crapette.tagline")),
    form(
      "bot",
      play,
      choice(t("crapette.botsLevel"), "level", strengths, storage.getItem("dealt.level") ?? "1"),
      submit(t("crapette.playABot"), ".gold"),
    ),
    h(
      ".pair",
      button(t("crapette.withAFriend"), startMatch({ opponent: "friend" })),
      button(t("crapette.withAnyone"), startMatch({ opponent: "anyone" })),
    ),
  );
}

/** Each has a title and a text in the catalogue. */
export const crapetteRules = () =>
  ["deal", "race", "playing", "stuck", "hand", "call", "dropouts"].map((rule) => [
    t(`crapette.rule.${rule}.title`),
    t(`crapette.rule.${rule}.text`),
  ]);
