// Coming in by an invite: its link, or its typed code.

import { cardFan } from "./crapette/cards.js";
import { setKnocking } from "./dealt/notices.js";
import { chosenLimit, limitChoice } from "./dealt/setup.js";
import { fan } from "./home.js";
import { client, go, me, nameField, signInButton, signUp } from "./session.js";
import { h } from "./ui/dom.js";
import { ask, choice, field, form, link, submit } from "./ui/widgets.js";
import { t, terms } from "./ui/words.js";

async function join(game, invite, how) {
  const view = await client.post(game === "table" ? "/v1/tables/join" : "/v1/matches/join", invite);
  if (view.status === "knocked") setKnocking(true);
  else go(`#/${game}/${view.id}`, how);
}

export const askForCode = () =>
  ask(
    t("Tengo un código", "I have a code"),
    ({ game, code }) => join(game, { code }),
    () => [
      field(t("Código", "Code"), "code", {
        placeholder: "DLT·7K2M",
        autocapitalize: "characters",
        spellcheck: "false",
        autofocus: true,
      }),
      choice(
        t("Juego", "Game"),
        "game",
        [
          ["table", "Dealt"],
          ["match", "Crapette"],
        ],
        "table",
      ),
      submit(t("Sentarme", "Take a seat")),
    ],
  );

export async function inviteScreen({ show, name }) {
  const table = name === "j";
  const url = location.origin + location.pathname;
  const preview = await client.post(table ? "/v1/tables/preview" : "/v1/matches/preview", { link: url });

  async function sit(fields) {
    if (!me) await signUp(fields.name);
    const limit = table ? await chosenLimit(fields) : undefined;
    // Replacing the address keeps the link's secret out of the back button's way.
    await join(table ? "table" : "match", { link: url, limit }, "replaceState");
  }

  show(
    h(
      "section.game.invited",
      { class: table ? "night" : "felt" },
      table ? fan() : cardFan(["QS", "KH", "AC"]),
      h(
        "p",
        table
          ? t(`${preview.host} te invita a su mesa`, `${preview.host} invites you to their table`)
          : t(`${preview.name} te reta a`, `${preview.name} challenges you to`),
      ),
      h("h1", { tabindex: -1 }, table ? preview.name : "Crapette"),
      h(
        "p",
        table
          ? `${t("Retos", "Dares")} · ${preview.deck_name ?? t("Mazo propio", "Their own deck")} · ${terms()[preview.term][0]}`
          : t("Una carrera de cartas para dos", "A card race for two"),
      ),
    ),
    form(sit, !me && nameField(), table && limitChoice(), submit(t("Sentarme", "Take a seat"))),
    me ? link(t("Ahora no", "Not now"), "/#/", ".quiet") : signInButton(".quiet"),
  );
}
