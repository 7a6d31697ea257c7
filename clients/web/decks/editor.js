// One deck of mine, dare by dare. Changes wait in this browser until they are saved together.

import { go } from "../navigation.js";
import { Remote } from "../remote.js";
import { INTENSITIES, levelName, moment, t } from "../sdk.js";
import { client } from "../session.js";
import { Cell, redraw } from "../store.js";
import { h } from "../ui/dom.js";
import { explain, speak, toast } from "../ui/feedback.js";
import { errorLine, field } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { confirm, menu } from "../ui/sheets.js";
import { bar, button, download, tool } from "../ui/widgets.js";
import { adultsNote, askAudience, audienceName, changeAudience } from "./audience.js";
import { capacity } from "./capacity.js";
import { NEW, amend, applied, changesTo, discard, editOf, isChanged, isSame, outstanding } from "./changes.js";
import { asCsv } from "./csv.js";
import { dareSheet } from "./dare_sheet.js";
import { PAGE, face, folded, keyOf, paged, requireEnough } from "./dares.js";
import { giveDeck, takeBack } from "./gifts.js";
import { RefusedDare, identifyNew, load, saveChanges } from "./saving.js";

/** @import { Dare, Draft } from "./changes.js" */
/** @import { Saved } from "./saving.js" */

/** @param {Event} event */
const typed = ({ target }) => /** @type {HTMLInputElement} */ (target).value;

/** The next dare is most often of the same level as the last. @type {Api.Intensity} */
let lastLevel = "suave";

/** @param {string} deck @param {Dare[]} dares @param {Dare} [was] none for a new dare */
function editDare(deck, dares, was) {
  /** @param {Dare} [now] */
  const record = (now) =>
    amend(deck, (changes) => ({ ...changes, edits: [...changes.edits, editOf(dares, was, now)] }));
  return dareSheet({
    title: was ? t("decks.editDare") : t("decks.addDare"),
    draft: `dare ${deck} ${was?.text ?? ""}`,
    dares,
    start: was ?? { text: "", intensity: lastLevel },
    keep(now) {
      if (!isSame(now, was)) record(now);
      if (!was) lastLevel = now.intensity;
    },
    remove: was && [t("decks.deleteDare"), () => (record(), speak(t("decks.dareDeleted")))],
  });
}

/** @param {ScreenContext} context */
export function editorScreen({ show, keep, id }) {
  const deck = new Remote(() => load(id));
  const [search, filter, shown] = [new Cell(""), new Cell(""), new Cell(PAGE)];
  const limit = new Cell(/** @type {Api.Intensity} */ ("suave"));
  /** A dare that the server has refused, and why. */
  const fault = new Cell(/** @type {{ dare: Dare, why: string } | null} */ (null));

  /** @param {Dare[]} saved */
  const drafted = (saved) => applied(saved, outstanding(changesTo(id)));
  /** A new deck's screen gives way to the saved deck's. @param {string} saved */
  const become = (saved) => saved !== id && location.hash.endsWith(`/${NEW}`) && go(`#/decks/${saved}`, "replaceState");

  /** @param {Saved} saved */
  async function save({ cards, audience }) {
    if (!isChanged(changesTo(id)) && id !== NEW) return;
    requireEnough(drafted(cards).length);
    const said = audience ? undefined : await askAudience((answer) => answer);
    if (!audience && !said) return;
    let target = id === NEW ? await identifyNew() : id;
    try {
      const saved = await saveChanges(target, said === true ? undefined : said);
      target = saved.id;
      toast(t("decks.saved"));
      if (id === NEW) return;
      deck.set(saved);
      deck.refresh(); // for the filter's verdicts
    } catch (error) {
      if (!(error instanceof RefusedDare)) throw error;
      [fault.value, search.value, filter.value] = [{ dare: error.dare, why: explain(error.cause) }, "", ""];
      redraw();
      document.querySelector(".dares .alert")?.scrollIntoView({ block: "center" });
    } finally {
      become(target);
    }
  }

  async function remove() {
    await client.delete(`/v1/decks/${id}`).catch((error) => {
      if (error.code !== "not_found") throw error; // another tab was quicker
    });
    discard(id);
    go("#/decks", "replaceState");
  }

  /** @param {string} name @param {Saved} saved */
  function more(name, saved) {
    const dares = drafted(saved.cards);
    const [discarding, deleting] = [t("decks.discard"), t("decks.deleteTheDeck")];
    return menu(name, [
      [t("decks.download"), () => download(`${name}.csv`, "text/csv", asCsv(dares))],
      id !== NEW && !saved.withdrawn && [t("decks.give"), () => giveDeck(saved).finally(() => deck.refresh())],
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

  /** Whom it is for, and whether a link to it is out. @param {Saved} saved */
  const standing = (saved) => [
    !saved.overruled &&
      h(
        "button.item",
        { type: "button", key: "audience", onclick: () => void changeAudience(saved).then(() => deck.refresh()) },
        h("span", h("b", t("decks.whoIsItFor")), h("small", audienceName(saved.audience))),
        icon("next"),
      ),
    saved.gift &&
      h(
        ".banner.stack",
        { key: "gift" },
        h("p", t("decks.linkIsOut", { until: moment(saved.gift.expires_at) })),
        button(t("decks.takeLinkBack"), () => takeBack(saved).then(() => deck.refresh()), ".quiet"),
      ),
  ];

  /** @param {Saved} saved */
  function body(saved) {
    const changes = changesTo(id);
    const dares = drafted(saved.cards);
    /** @param {Event} event */
    const rename = (event) =>
      amend(id, (was) => ({ ...was, name: typed(event) === saved.name && !was.sent ? undefined : typed(event) }));
    const undo = () => amend(id, (was) => ({ ...was, edits: was.edits.slice(0, -1) }));
    const showAdult = () => ([filter.value, search.value] = ["adult", ""]);
    return [
      saved.withdrawn && h("p.banner", t("decks.withdrawnText")),
      h(
        "form",
        { key: "deck", id: "deck", onsubmit: () => save(saved) },
        field(t("decks.theDecksName"), "name", { value: changes.name ?? saved.name, oninput: rename }),
        errorLine(),
      ),
      capacity(dares, limit),
      id !== NEW && !saved.withdrawn && standing(saved),
      adultsNote(dares.filter(({ adult }) => adult).length, saved.overruled, showAdult),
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
    const saved = deck.value;
    const tools = saved && tool("more", t("decks.options"), () => void more(name, saved));
    return [bar(title, tools, "#/decks"), deck.draw(body)];
  });
}

/** @param {Dare} dare @param {string} filter */
const fits = (dare, filter) => !filter || (filter === "adult" ? dare.adult : dare.intensity === filter);
