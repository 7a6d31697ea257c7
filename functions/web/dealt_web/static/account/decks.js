// My own decks: write one, import one from a file, save one to a file, or delete it.

import { client, go } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ask, bar, button, choice, confirm, field, menu, note, submit } from "../ui/widgets.js";
import { INTENSITIES, capital, t } from "../ui/words.js";
import { download } from "./account.js";

const MOST_BYTES = 3 * 1024 * 1024;
const reload = () => go("#/decks");
const nameField = (value, required) => field(t("Nombre del mazo", "The deck's name"), "name", { value, required });

function write({ id, name, cards = [] }) {
  const lines = (level) =>
    cards
      .filter(({ intensity }) => intensity === level)
      .map(({ text }) => text)
      .join("\n");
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
  ask(name ?? t("Escribir un mazo", "Write a deck"), save, () => [
    nameField(name, true),
    note(t("Un reto por línea, y al menos cinco en total.", "One dare a line, and at least five in all.")),
    INTENSITIES.map((level) => field(capital(level), level, { tag: "textarea", required: false, text: lines(level) })),
    submit(t("Guardar", "Save")),
  ]);
}

function importFile() {
  async function send({ file, name, intensity }) {
    const query = new URLSearchParams({
      name: name.trim() || file.name.replace(/\.\w+$/, "").slice(0, 40),
      ...(intensity && { intensity }),
    });
    // One byte past the limit is enough for the server to say that it is too large.
    await client.post(`/v1/decks/import?${query}`, await file.slice(0, MOST_BYTES + 1).arrayBuffer());
    reload();
  }
  ask(t("Importar", "Import"), send, () => [
    field(t("Archivo CSV o de texto", "A CSV or text file"), "file", { type: "file", accept: ".csv,.tsv,.txt,text/*" }),
    note(t("En cada fila, un reto y su intensidad.", "On each row, a dare and its intensity.")),
    nameField(null, false),
    choice(
      t("Para las filas sin intensidad", "For rows with no intensity"),
      "intensity",
      [["", t("Avisarme", "Tell me")], ...INTENSITIES.map((level) => [level, capital(level)])],
      "",
    ),
    submit(t("Importar", "Import")),
  ]);
}

async function open(id) {
  const deck = await client.get(`/v1/decks/${id}`);
  const rows = deck.cards.map(({ text, intensity }) => `"${text.replaceAll('"', '""')}",${intensity}\r\n`);
  const remove = t("Borrar el mazo", "Delete the deck");
  menu(deck.name, [
    [t("Editar", "Edit"), () => write(deck)],
    [
      t("Exportar a CSV", "Export as CSV"),
      () => download(`${deck.name}.csv`, "text/csv", `\ufefftext,intensity\r\n${rows.join("")}`),
    ],
    [
      remove,
      () =>
        confirm(remove, t("Las mesas ya repartidas lo conservan.", "Tables already dealt keep it."), () =>
          client.request("DELETE", `/v1/decks/${id}`).then(reload),
        ),
    ],
  ]);
}

export async function decksScreen({ show }) {
  const decks = (await client.list("/v1/decks")).filter(({ own }) => own);
  show(
    bar(t("Mis mazos", "My decks"), null, "#/account"),
    decks.map(({ id, name, size }) =>
      h(
        "button.item",
        { onclick: () => open(id) },
        h("span", h("b", name), h("small", `${size} ${t("retos", "dares")}`)),
        icon("next"),
      ),
    ),
    !decks.length &&
      h(
        "p.empty",
        t(
          "Los mejores retos son los que solo entiende tu gente. Escríbelos, o tráelos de una hoja de cálculo.",
          "The best dares are the ones only your people would get. Write them, or bring them from a spreadsheet.",
        ),
      ),
    h(
      ".pair",
      button(t("Escribir un mazo", "Write a deck"), () => write({}), ".main"),
      button(t("Importar", "Import"), importFile),
    ),
  );
}
