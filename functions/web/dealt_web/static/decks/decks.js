// My own decks: write one, import one from a file, save one to a file, or delete it.

import { INTENSITIES, levelName, levels } from "../dealt/levels.js";
import { go } from "../navigation.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { choice, field, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { ask, confirm, menu } from "../ui/sheets.js";
import { bar, button, download, note } from "../ui/widgets.js";
import { t } from "../ui/words.js";

const MOST_BYTES = 3 * 1024 * 1024;
const reload = () => go("#/decks");
/** @param {string | null | undefined} value @param {boolean} required */
const deckNameField = (value, required) => field(t("decks.theDecksName"), "name", { value, required });

/** @param {Partial<Api.DeckView>} deck */
function write({ id, name, cards = [] }) {
  /** @param {Api.Intensity} level */
  const lines = (level) =>
    cards
      .filter(({ intensity }) => intensity === level)
      .map(({ text }) => text)
      .join("\n");
  /** @param {Record<string, string>} fields */
  async function save(fields) {
    const typed = INTENSITIES.flatMap((intensity) =>
      fields[intensity]
        .split(/\r?\n/)
        .filter((text) => text.trim())
        .map((text) => ({ text, intensity })),
    );
    await client.request(id ? "PUT" : "POST", id ? `/v1/decks/${id}` : "/v1/decks", {
      name: fields.name,
      cards: typed,
    });
    reload();
  }
  ask(name ?? t("decks.writeADeck"), save, () => [
    deckNameField(name, true),
    note(t("decks.oneDareLine")),
    INTENSITIES.map((level) =>
      field(levelName(level), level, { tag: "textarea", required: false, value: lines(level) }),
    ),
    submit(t("decks.save")),
  ]);
}

function importFile() {
  /** @param {Fields} fields */
  async function send({ file, name, intensity }) {
    const query = new URLSearchParams({
      name: name.trim() || file.name.replace(/\.\w+$/, "").slice(0, 40),
      ...(intensity && { intensity }),
    });
    // One byte past the limit is enough for the server to say that it is too large.
    await client.post(`/v1/decks/import?${query}`, await file.slice(0, MOST_BYTES + 1).arrayBuffer());
    reload();
  }
  ask(t("decks.import"), send, () => [
    field(t("decks.csvOrText"), "file", { type: "file", accept: ".csv,.tsv,.txt,text/*" }),
    note(t("decks.eachRowDare")),
    deckNameField(null, false),
    choice(t("decks.rowsNoIntensity"), "intensity", [["", t("decks.tellMe")], ...levels()], ""),
    submit(t("decks.import")),
  ]);
}

/** @param {string} id */
async function open(id) {
  /** @type {Api.DeckView} */
  const deck = await client.get(`/v1/decks/${id}`);
  const rows = deck.cards.map(({ text, intensity }) => `"${text.replaceAll('"', '""')}",${intensity}\r\n`);
  const remove = t("decks.deleteTheDeck");
  menu(deck.name, [
    [t("decks.edit"), () => write(deck)],
    [
      t("decks.exportAsCsv"),
      () => download(`${deck.name}.csv`, "text/csv", `\ufefftext,intensity\r\n${rows.join("")}`),
    ],
    [
      remove,
      () =>
        confirm(remove, t("decks.tablesAlreadyDealt"), () => client.request("DELETE", `/v1/decks/${id}`).then(reload)),
    ],
  ]);
}

/** @param {Visit} visit */
export async function decksScreen({ show }) {
  /** @type {Api.DeckLine[]} */
  const all = await client.list("/v1/decks");
  const decks = all.filter(({ own }) => own);
  show(() => [
    bar(t("decks.myDecks"), null, "#/account"),
    decks.map(({ id, name, size }) =>
      h(
        "button.item",
        { onclick: () => open(id) },
        h("span", h("b", name), h("small", t("shared.dares", { count: size }))),
        icon("next"),
      ),
    ),
    !decks.length && h("p.empty", t("decks.bestDaresAre")),
    h(
      ".pair",
      button(t("decks.writeADeck"), () => write({}), ".main"),
      button(t("decks.import"), importFile),
    ),
  ]);
}
