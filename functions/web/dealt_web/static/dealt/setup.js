// What is chosen on sitting down: the table's name, deck and term, and one's own limit.

import { go } from "../navigation.js";
import { changeMe, client, me } from "../session.js";
import { choice, field, form, submit, tick } from "../ui/forms.js";
import { bar, link, note } from "../ui/widgets.js";
import { cards, t, timeLeft } from "../ui/words.js";
import { TERMS, levels, termName } from "./levels.js";

export const adultTick = () => tick(t("dealt.amAdultGo"), "adult", me.value?.adult);

export const limitChoice = (chosen = me.value?.limit ?? "suave") => [
  choice(t("dealt.yourLimit"), "limit", levels(), chosen),
  note(t("dealt.nobodyCanServe")),
  !me.value?.adult && adultTick(),
];

/** @param {Fields} fields @returns {Promise<Api.Intensity>} */
export async function chosenLimit({ limit, adult }) {
  if (adult) await changeMe({ adult: true });
  return limit;
}

/** @param {Api.DeckLine[]} decks @param {Partial<Api.TableView>} table */
export const tableFields = (decks, { name, deck = decks[0].id, term = "weekend", status = "lobby" } = {}) => [
  field(t("dealt.tablesNameOptional"), "name", { value: name, required: false }),
  status === "lobby" && [
    choice(
      t("dealt.deck"),
      "deck",
      decks.map((one) => [one.id, one.name, one.about ?? t("shared.dares", { count: one.size })]),
      deck,
    ),
    choice(
      t("dealt.term"),
      "term",
      Object.entries(TERMS).map(([one, { hours, hand }]) => [
        one,
        termName(one),
        `${hours > 72 ? timeLeft(hours * 3600_000) : t("shared.unit.hours", { count: hours })} · ${cards(hand)}`,
      ]),
      term,
    ),
  ],
];

/** @param {Fields} fields */
export const arrangement = ({ name, deck, term }) => ({ name: name.trim() || undefined, deck, term });

/** @param {Visit} visit */
export async function newTableScreen({ show }) {
  /** @type {Api.DeckLine[]} */
  const decks = await client.list("/v1/decks");
  /** @param {Fields} fields */
  async function create(fields) {
    /** @type {Api.TableView} */
    const table = await client.post("/v1/tables", { ...arrangement(fields), limit: await chosenLimit(fields) });
    go(`#/table/${table.id}`, "replaceState");
  }
  show(() => [
    bar(t("dealt.newTable")),
    form("new table", create, tableFields(decks), limitChoice(), submit(t("dealt.openTheTable"))),
    link(t("dealt.ownDaresMake"), "#/decks", ".quiet"),
  ]);
}
