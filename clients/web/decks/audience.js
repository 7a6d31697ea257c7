// Whom a deck is for. Only its owner can say that it suits children, so nothing is preselected.

import { t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { choice, submit } from "../ui/forms.js";
import { ask } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";

/** @typedef {Pick<Api.DeckLine, "id" | "audience">} Stated */

/**
 * Resolves to what `then` gives, or to undefined if the player dismisses the question.
 * @template T
 * @param {(audience: Api.Audience) => T} then
 * @param {Api.Audience | null} [said]
 */
export function askAudience(then, said) {
  /** @param {Fields} fields */
  function send({ audience }) {
    if (!audience) throw refusal(t("decks.chooseAudience"), "audience");
    return then(audience);
  }
  /** @type {[string, string, string][]} */
  const options = [
    ["everyone", t("decks.everyone"), t("decks.everyoneMeans")],
    ["adults", t("decks.adults"), t("decks.adultsMeans")],
  ];
  return ask(t("decks.whoIsItFor"), send, () => [
    choice(t("decks.audience"), "audience", options, said ?? undefined),
    submit(t("decks.done")),
  ]);
}

/** Asks, stores the answer, and notes it in `deck`. @param {Stated} deck */
export const changeAudience = (deck) =>
  askAudience(async (audience) => {
    const saved = await client.patch(`/v1/decks/${deck.id}`, { audience });
    deck.audience = saved.audience;
  }, deck.audience);

/** For a deck that is about to be used. Rejects if its owner is asked and does not say. @param {Stated} [deck] */
export async function requireAudience(deck) {
  if (deck && !deck.audience && !(await changeAudience(deck))) throw refusal(t("decks.sayAudience"));
}

/** @param {Api.Audience | null} audience */
export const audienceName = (audience) =>
  audience === "everyone" ? t("decks.forEveryone") : audience ? t("decks.onlyAdults") : t("decks.audienceUnsaid");

/** What the filter found, and the way to those dares. @param {number} count @param {boolean} [overruled] @param {() => unknown} [showThem] */
export const adultsNote = (count, overruled, showThem) =>
  count > 0 &&
  h(
    ".banner.stack",
    { key: "adults" },
    h("p", overruled ? t("decks.overruled", { count }) : t("decks.forAdults", { count })),
    showThem && button(t("decks.showThem", { count }), showThem, ".quiet"),
  );
