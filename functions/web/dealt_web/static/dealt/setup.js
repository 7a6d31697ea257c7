// What is chosen on sitting down: the table's name, deck and term, and one's own limit.

import { changeMe, client, go, me } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bar, choice, field, form, link, note, submit } from "../ui/widgets.js";
import { INTENSITIES, capital, t, terms } from "../ui/words.js";

export const levels = () => INTENSITIES.map((level) => [level, [h(`i.pip.${level}`, icon(level)), capital(level)]]);

export const tick = (label, name, checked) => h("label.tick", h("input", { type: "checkbox", name, checked }), label);

export const adultTick = () =>
  tick(t("Soy mayor de edad (para pasar de suave)", "I am an adult (to go above suave)"), "adult", me?.adult);

export const limitChoice = (chosen = me?.limit ?? "suave") => [
  choice(t("Tu límite", "Your limit"), "limit", levels(), chosen),
  note(t("Nadie te servirá nada más fuerte.", "Nobody can serve you anything stronger.")),
  !me?.adult && adultTick(),
];

export async function chosenLimit({ limit, adult }) {
  if (adult) await changeMe({ adult: true });
  return limit;
}

export const tableFields = (decks, { name, deck = decks[0].id, term = "weekend", status = "lobby" } = {}) => [
  field(t("Nombre de la mesa (opcional)", "The table's name (optional)"), "name", { value: name, required: false }),
  status === "lobby" && [
    choice(
      t("Mazo", "Deck"),
      "deck",
      decks.map((one) => [one.id, one.name, one.about ?? `${one.size} ${t("retos", "dares")}`]),
      deck,
    ),
    choice(
      t("Plazo", "Term"),
      "term",
      Object.entries(terms()).map((entry) => entry.flat()),
      term,
    ),
  ],
];

export const arrangement = ({ name, deck, term }) => ({ name: name.trim() || undefined, deck, term });

export async function newTableScreen({ show }) {
  const decks = await client.list("/v1/decks");
  async function create(fields) {
    const table = await client.post("/v1/tables", { ...arrangement(fields), limit: await chosenLimit(fields) });
    go(`#/table/${table.id}`, "replaceState");
  }
  show(
    bar(t("Nueva mesa", "New table")),
    form(create, tableFields(decks), limitChoice(), submit(t("Abrir la mesa", "Open the table"))),
    link(t("¿Tus propios retos? Crea un mazo", "Your own dares? Make a deck"), "#/decks", ".quiet"),
  );
}
