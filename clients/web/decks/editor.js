// One deck of mine, dare by dare. Changes wait in this browser until they are saved together.

import { DealtError } from "../client.js";
import { INTENSITIES, levelName } from "../dealt/levels.js";
import { go } from "../navigation.js";
import { Remote } from "../remote.js";
import { client } from "../session.js";
import { Cell, redraw } from "../store.js";
import { h } from "../ui/dom.js";
import { explain, toast } from "../ui/feedback.js";
import { errorLine, field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { confirm, menu } from "../ui/sheets.js";
import { bar, button, download, tool } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { NEW, amend, applied, bare, changesTo, discard, isChanged, isSame } from "./changes.js";
import { asCsv } from "./csv.js";
import { editDare } from "./dare_sheet.js";
import { PAGE, adultsNote, face, folded, keyOf, paged, requireEnough } from "./dares.js";
import { capacity } from "./capacity.js";

/** @import { Dare, Draft } from "./changes.js" */
/** @typedef {{ name: string, cards: Dare[], withdrawn?: boolean }} Saved */

/** @param {Event} event */
const typed = ({ target }) => /** @type {HTMLInputElement} */ (target).value;

/** @param {Visit} visit */
export function editorScreen({ show, keep, id }) {
  const path = `/v1/decks/${encodeURIComponent(id)}`;
  /** @returns {Promise<Saved>} */
  async function load() {
    if (id === NEW) return { name: "", cards: [] };
    /** @type {Api.DeckView} */
    const view = await client.get(path);
    const adult = new Set(view.adult_cards);
    return { ...view, cards: view.cards.map((card, place) => ({ ...card, adult: adult.has(place) })) };
  }
  const deck = new Remote(load);
  const [search, filter, shown] = [new Cell(""), new Cell(""), new Cell(PAGE)];
  const limit = new Cell(/** @type {Api.Intensity} */ ("suave"));
  /** A dare that the server has refused, and why. */
  const fault = new Cell(/** @type {{ dare: Dare, why: string } | null} */ (null));

  async function save() {
    const sent = changesTo(id);
    if (!isChanged(sent) && id !== NEW) return;
    const latest = await load();
    const [name, cards] = [sent.name ?? latest.name, applied(latest.cards, sent.edits).map(bare)];
    requireEnough(cards.length);
    /** @type {Api.DeckLine} */
    let saved;
    try {
      saved = await (id === NEW
        ? client.post("/v1/decks", { name, cards })
        : client.request("PUT", path, { name, cards }));
    } catch (error) {
      const dare = error instanceof DealtError && cards[Number(/^cards\.(\d+)\./.exec(error.field ?? "")?.[1])];
      if (!dare) throw error;
      [fault.value, search.value, filter.value] = [{ dare, why: explain(error) }, "", ""];
      redraw();
      return document.querySelector(".dares .alert")?.scrollIntoView({ block: "center" });
    }
    // What was changed while it was on its way is still to be saved.
    const since = changesTo(id);
    discard(id);
    amend(saved.id, () => ({
      name: since.name === sent.name ? undefined : since.name,
      edits: since.edits.slice(sent.edits.length),
    }));
    toast(t("decks.saved"));
    if (id === NEW) return location.hash.endsWith(`/${NEW}`) && go(`#/decks/${saved.id}`, "replaceState");
    deck.set({ name: saved.name, cards });
    deck.refresh(); // for the filter's verdicts
  }

  async function remove() {
    await client.request("DELETE", path).catch((error) => {
      if (error.code !== "not_found") throw error; // another tab was quicker
    });
    discard(id);
    go("#/decks", "replaceState");
  }

  /** @param {string} name @param {Dare[]} dares */
  function more(name, dares) {
    const [discarding, deleting] = [t("decks.discard"), t("decks.deleteTheDeck")];
    return menu(name, [
      [t("decks.download"), () => download(`${name}.csv`, "text/csv", asCsv(dares))],
      isChanged(changesTo(id)) && [discarding, () => confirm(discarding, t("decks.discardText"), () => discard(id))],
      id !== NEW && [deleting, () => confirm(deleting, t("decks.tablesAlreadyDealt"), remove)],
    ]);
  }

  /** @param {Draft[]} dares */
  function finder(dares) {
    /** @param {Cell<string>} cell @returns {(event: Event) => unknown} */
    const into = (cell) => (event) => ([cell.value, shown.value] = [typed(event), PAGE]);
    /** @param {string} value @param {string} label */
    const option = (value, label) =>
      h(
        "option",
        { value, selected: value === filter.value },
        `${label} (${dares.filter((dare) => fits(dare, value)).length})`,
      );
    const children = [
      option("", t("decks.all")),
      INTENSITIES.map((level) => option(level, levelName(level))),
      (filter.value === "adult" || dares.some(({ adult }) => adult)) && option("adult", t("decks.adults")),
    ];
    return h(
      ".pair",
      { key: "finder", role: "search" },
      field(t("decks.search"), "search", {
        type: "search",
        required: false,
        value: search.value,
        oninput: into(search),
      }),
      field(t("decks.show"), "filter", { tag: "select", required: false, onchange: into(filter), children }),
    );
  }

  /** The refused dare first, then the newest of those added, then the deck in its order. @param {Draft[]} dares */
  function rows(dares) {
    const wanted = search.value.split(/\s+/).filter(Boolean).map(folded);
    const found = dares.filter(
      (dare) =>
        fits(dare, filter.value) && wanted.every((word) => keyOf(dare).includes(word) || dare.text.includes(word)),
    );
    const refused = found.find((dare) => isSame(dare, fault.value?.dare));
    const rest = found.filter((dare) => dare !== refused);
    const ordered = [
      ...(refused ? [refused] : []),
      ...rest.filter(({ added }) => added).reverse(),
      ...rest.filter(({ added }) => !added),
    ];
    if (!found.length) return h("p.empty", dares.length ? t("decks.noneFound") : t("decks.noneYet"));
    return paged(ordered, shown, (dare) => [
      h(
        "button.item",
        { type: "button", key: dare.text, onclick: () => void editDare(id, dares, dare) },
        face(dare, dare.unsaved && ` · ${t("decks.notSaved")}`),
      ),
      dare === refused && h("p.alert", { key: "fault", role: "alert" }, fault.value?.why),
    ]);
  }

  /** @param {Saved} saved */
  function body(saved) {
    const changes = changesTo(id);
    const dares = applied(saved.cards, changes.edits);
    /** @param {Event} event */
    const rename = (event) =>
      amend(id, ({ edits }) => ({ edits, name: typed(event) === saved.name ? undefined : typed(event) }));
    const undo = () => amend(id, ({ name, edits }) => ({ name, edits: edits.slice(0, -1) }));
    return [
      saved.withdrawn && h("p.banner", t("decks.withdrawnText")),
      h(
        "form",
        { key: "deck", id: "deck", onsubmit: save },
        field(t("decks.theDecksName"), "name", { value: changes.name ?? saved.name, oninput: rename }),
        errorLine(),
      ),
      capacity(dares, limit),
      adultsNote(dares.filter(({ adult }) => adult).length),
      button([icon("plus"), t("decks.addDare")], () => void editDare(id, dares), ".gold", { key: "add" }),
      dares.length > 0 && finder(dares),
      rows(dares),
      isChanged(changes) &&
        h(
          ".pair.unsaved",
          { key: "unsaved" },
          button(t("decks.undo"), undo, "", { disabled: !changes.edits.length }),
          h("button.button.main", { form: "deck" }, t("decks.save")),
        ),
    ];
  }

  keep(deck.watch());
  show(() => {
    const title = id === NEW ? t("decks.newDeck") : t("decks.editDeck");
    const name = changesTo(id).name || deck.value?.name || title;
    const cards = deck.value?.cards;
    const tools = cards && tool("more", t("decks.options"), () => void more(name, applied(cards, changesTo(id).edits)));
    return [bar(title, tools, "#/decks"), deck.draw(body)];
  });
}

/** @param {Dare} dare @param {string} filter */
const fits = (dare, filter) => !filter || (filter === "adult" ? dare.adult : dare.intensity === filter);
