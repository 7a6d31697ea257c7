// Saving a deck so that it happens once, and nothing is lost, whatever becomes of the answer.

import { DealtError, isPassing } from "../sdk.js";
import { client } from "../session.js";
import { NEW, amend, applied, bare, changesTo, discard, outstanding } from "./changes.js";
import { keyOf } from "./dares.js";

/** @import { Dare } from "./changes.js" */
/** @typedef {{ name: string, cards: Dare[] }} Contents */
/** @typedef {Contents & Pick<Api.DeckView, "id" | "audience"> & Partial<Pick<Api.DeckView, "withdrawn" | "overruled" | "gift">>} Saved */

/** The server would not take one of the dares. */
export class RefusedDare extends Error {
  /** @param {Dare} dare @param {DealtError} cause */
  constructor(dare, cause) {
    super(cause.message, { cause });
    this.dare = dare;
  }
}

/** @param {string} id @returns {Promise<Saved>} */
export async function load(id) {
  if (id === NEW) return { id, name: "", cards: [], audience: null };
  const view = await client.get(`/v1/decks/${encodeURIComponent(id)}`);
  const adult = new Set(view.adult_cards);
  return { ...view, cards: view.cards.map((card, place) => ({ ...card, adult: adult.has(place) })) };
}

/** The deck that an earlier try made, though its answer was lost. @param {Contents} tried */
export async function alreadyMade({ name, cards }) {
  const decks = await client.list("/v1/decks");
  const alike = decks.filter(
    (deck) => deck.own && deck.size === cards.length && keyOf({ text: deck.name }) === keyOf({ text: name }),
  );
  for (const { id } of alike) {
    if ((await load(id)).cards.every((card, place) => keyOf(card) === keyOf(cards[place]))) return id;
  }
  return undefined;
}

/** A new deck's id. If it turns out to have been saved, its changes pass to the deck that it became. */
export async function identifyNew() {
  const changes = changesTo(NEW);
  const { sent } = changes;
  const id = sent && (await alreadyMade({ name: sent.name, cards: applied([], sent.edits) }));
  if (!id) return NEW;
  amend(id, () => changesTo(NEW));
  discard(NEW);
  return id;
}

/**
 * Saves what waits in this browser, on top of the deck as the server has it now.
 * @param {string} id
 * @param {Api.Audience} [audience] only when the player has just said it
 * @returns {Promise<Saved>}
 */
export async function saveChanges(id, audience) {
  const latest = await load(id);
  const before = changesTo(id);
  const [name, edits] = [before.name ?? latest.name, outstanding(before)];
  const cards = applied(latest.cards, edits).map(bare);
  amend(id, (changes) => ({ ...changes, edits, sent: { name, edits } }));
  /** @type {Api.SavedDeck} */
  let saved;
  try {
    saved = await (id === NEW
      ? client.post("/v1/decks", { name, cards, audience })
      : client.put(`/v1/decks/${id}`, { name, cards, audience }));
  } catch (error) {
    if (!(error instanceof DealtError) || isPassing(error)) throw error;
    amend(id, (changes) => ({ ...changes, sent: before.sent })); // this one surely stored nothing
    const dare = cards[Number(/^cards\.(\d+)\./.exec(error.field ?? "")?.[1])];
    throw dare ? new RefusedDare(dare, error) : error;
  }
  // What was changed or undone while it was on its way is still to be saved.
  const since = changesTo(id);
  const wanted = since.name ?? latest.name;
  discard(id);
  if (since.sent)
    amend(saved.id, () => ({
      name: wanted === name ? undefined : wanted,
      edits: outstanding(since).slice(edits.length),
    }));
  return { ...latest, ...saved, cards };
}
