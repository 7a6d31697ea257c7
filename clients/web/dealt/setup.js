// Opening a table, for new people or for the same again: its deck, its term and its name.

import { go } from "../navigation.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { choice, field, form, submit, tick } from "../ui/forms.js";
import { addIcons, icon } from "../ui/icons.js";
import { distinctNames, isolate } from "../ui/names.js";
import { bar, link } from "../ui/widgets.js";
import { cards, t, timeLeft } from "../ui/words.js";
import { TERMS, termName } from "./levels.js";
import { chosenLimit, limitChoice } from "./limits.js";

const HOUR_MS = 3600_000;

/** @type {Record<string, string>} */
const DECK_MARKS = {
  amigos: "friends",
  pareja: "H",
  piso: "house",
  familia: "family",
  viaje: "suitcase",
  fiesta: "star",
};
addIcons({
  friends: "M12 3a9 9 0 1 0 .01 0M8 14c2 3 6 3 8 0M9 9.5v.1M15 9.5v.1",
  house: "M3 11l9-8 9 8M6 10v10h12V10M12 20v-5",
  family: "M2 21c0-8 12-8 12 0M8 4a3.5 3.5 0 1 0 .01 0M17 17c3-1 5 1 5 4M18 9a2 2 0 1 0 .01 0",
  suitcase: "M3 8h18v12H3zM9 8V4h6v4M8 12v4M16 12v4",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4-5.7-3.4-5.7 3.4 1.5-6.4L3 9.6 9.3 9z",
});

/** Those that can be dealt. */
export async function allDecks() {
  /** @type {Api.DeckLine[]} */
  const decks = await client.list("/v1/decks");
  return decks.filter(({ withdrawn }) => !withdrawn);
}

/** @returns {[string, string, string][]} */
const termOptions = () =>
  Object.entries(TERMS).map(([term, { hours, hand: count }]) => {
    const length = hours > 72 ? timeLeft(hours * HOUR_MS) : t("shared.unit.hours", { count: hours });
    return [term, termName(term), `${length} · ${cards(count)}`];
  });

/**
 * What a host chooses. After the deal, that is only the name and who may invite.
 * @param {string} key of the form's draft
 * @param {Api.DeckLine[]} decks
 * @param {Partial<Api.TableView>} table
 */
export function tableFields(key, decks, { name, deck, term = "weekend", status = "lobby", remote, shared_invite }) {
  const picked = decks.find(({ id }) => id === (draftOf(key).deck ?? deck));
  // A lobby may have a former host's own deck, which stays until another is picked.
  const chosen = picked ?? (name === undefined ? decks[0] : undefined);
  return [
    status === "lobby" && [
      choice(
        t("dealt.deck"),
        "deck",
        decks.map((one) => [
          one.id,
          [icon(DECK_MARKS[one.id] ?? "hand"), isolate(one.name)],
          one.about ?? t("shared.dares", { count: one.size }),
        ]),
        decks.some(({ id }) => id === deck) ? deck : name === undefined ? decks[0].id : undefined,
      ),
      chosen?.own === false && tick(t("dealt.remoteTick"), "remote", remote),
      choice(t("dealt.term"), "term", termOptions(), term),
    ],
    field(t("dealt.tableName"), "name", { value: name, placeholder: chosen?.name, required: false }),
    tick(t("dealt.sharedInvite"), "shared_invite", shared_invite),
  ];
}

/** A table with no name of its own takes its deck's. @param {Fields} fields */
const arrangement = ({ name, deck, term, remote, shared_invite }) => ({
  name: name.trim() || undefined,
  deck,
  term,
  remote: Boolean(remote),
  shared_invite,
});

/** @param {Visit} visit @param {Api.TableView} [old] the table whose players are invited */
async function setUp({ show }, old) {
  const decks = await allDecks();
  const key = `new table ${old?.id ?? ""}`;
  /** @param {Fields} fields */
  async function create(fields) {
    const body = { ...arrangement(fields), limit: await chosenLimit(fields) };
    /** @type {Api.TableView} */
    const table = await client.post(old ? `/v1/tables/${old.id}/again` : "/v1/tables", body);
    go(`#/table/${table.id}`, "replaceState");
  }
  const guests = old?.players.filter(({ id, seated }) => seated && id !== old.me) ?? [];
  const { deck, term, remote, shared_invite } = old ?? {};
  show(() => [
    bar(t("dealt.newTable"), null, old ? `#/table/${old.id}` : "#/"),
    guests.length > 0 && h("p.banner", t("dealt.willInvite", { names: [...distinctNames(guests).values()] })),
    form(
      key,
      create,
      tableFields(key, decks, { deck, term, remote, shared_invite }),
      limitChoice(old?.players.find(({ id }) => id === old.me)?.limit),
      submit(old ? t("dealt.openAndInvite") : t("dealt.openIt")),
    ),
    link(t("dealt.ownDares"), "#/decks", ".quiet"),
  ]);
}

/** @param {Visit} visit */
export const newTableScreen = (visit) => setUp(visit);

/** @param {Visit} visit */
export const againScreen = async (visit) =>
  setUp(visit, /** @type {Api.TableView} */ (await client.get(`/v1/tables/${encodeURIComponent(visit.id)}`)));
