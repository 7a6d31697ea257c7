// Opening a table, for new people or for the same again: its deck, its term and its name.

import { requireAudience } from "../decks/audience.js";
import { go } from "../navigation.js";
import { DECK_MARKS, distinctNames, isolate, t, termOptions } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { choice, field, form, submit, tick } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { bar, link } from "../ui/widgets.js";
import { chosenLimit, limitChoice } from "./limits.js";

/** Those that can be dealt. */
export async function allDecks() {
  const decks = await client.list("/v1/decks");
  return decks.filter(({ withdrawn }) => !withdrawn);
}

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
      choice(
        t("dealt.term"),
        "term",
        termOptions().map((one) => [one.term, one.name, one.about]),
        term,
      ),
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
    await requireAudience(decks.find(({ id }) => id === fields.deck));
    const body = { ...arrangement(fields), limit: await chosenLimit(fields) };
    const table = await (old ? client.post(`/v1/tables/${old.id}/again`, body) : client.post("/v1/tables", body));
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
  setUp(visit, await client.get(`/v1/tables/${encodeURIComponent(visit.id)}`));
