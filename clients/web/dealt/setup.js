// Opening a table, for new people or as a sequel: its deck, its term and its name.

import { requireAudience } from "../decks/audience.js";
import { go } from "../navigation.js";
import { DECK_MARKS, distinctNames, isolate, t, termOptions } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { draftOf } from "../ui/drafts.js";
import { refusal } from "../ui/feedback.js";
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
export function tableFields(key, decks, table) {
  const {
    name,
    deck = decks[0]?.id,
    term = "weekend",
    status = "lobby",
    remote,
    shared_invite,
    own_dares = true,
  } = table;
  // It may be somebody else's own deck, which a lobby keeps until another is picked.
  const chosen = decks.find(({ id }) => id === (draftOf(key).deck ?? deck));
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
        deck,
      ),
      chosen?.own === false && tick(t("dealt.remoteTick"), "remote", remote),
      choice(
        t("dealt.term"),
        "term",
        termOptions().map((one) => [one.term, one.name, one.about]),
        term,
      ),
      tick(t("dealt.ownDaresTick"), "own_dares", own_dares),
    ],
    field(t("dealt.tableName"), "name", { value: name, placeholder: chosen?.name, required: false }),
    tick(t("dealt.sharedInvite"), "shared_invite", shared_invite),
  ];
}

/** A table with no name of its own takes its deck's. @param {Fields} fields */
const arrangement = ({ name, deck, term, remote, own_dares, shared_invite }) => ({
  name: name.trim(),
  deck,
  term,
  remote: Boolean(remote),
  own_dares,
  shared_invite,
});

/** @param {ScreenContext} context @param {Api.TableView} [old] the table whose players are invited */
async function setUp({ show }, old) {
  const decks = await allDecks();
  const key = `new table ${old?.id ?? ""}`;
  /** @param {Fields} fields */
  async function create(fields) {
    if (!fields.deck) throw refusal(t("dealt.deckNotYours"), "deck");
    await requireAudience(decks.find(({ id }) => id === fields.deck));
    const body = { ...arrangement(fields), limit: await chosenLimit(fields) };
    const table = await (old
      ? client.post(`/v1/tables/${old.id}/again`, body)
      : client.post("/v1/tables", { ...body, name: body.name || undefined }));
    go(`#/table/${table.id}`, "replaceState");
  }
  const guests = old?.players.filter(({ id, seated }) => seated && id !== old.me) ?? [];
  const lacking = old && !decks.some(({ id }) => id === old.deck);
  /** @type {Partial<Api.TableView>} */
  const before = { ...old, status: "lobby", name: old?.practice || old?.name === old?.deck_name ? "" : old?.name };
  show(() => [
    bar(t("dealt.newTable"), null, old ? `#/table/${old.id}` : "#/"),
    guests.length > 0 && h("p.banner", t("dealt.willInvite", { names: [...distinctNames(guests).values()] })),
    lacking && h("p.banner", t("dealt.deckNotYours")),
    form(
      key,
      create,
      tableFields(key, decks, before),
      limitChoice(old?.players.find(({ id }) => id === old.me)?.limit),
      submit(old ? t("dealt.openAndInvite") : t("dealt.openIt")),
    ),
    link(t("dealt.ownDares"), "#/decks", ".quiet"),
  ]);
}

/** @param {ScreenContext} context */
export const newTableScreen = (context) => setUp(context);

/** @param {ScreenContext} context */
export const sequelScreen = async (context) =>
  setUp(context, await client.get(`/v1/tables/${encodeURIComponent(context.id)}`));
