// Coming in by an invite: its link, or its typed code.

import { setKnocking } from "./account/notices.js";
import { signInButton } from "./account/sign-in.js";
import { cardFan } from "./crapette/cards.js";
import { fan, termName } from "./dealt/levels.js";
import { chosenLimit, limitChoice } from "./dealt/setup.js";
import { go } from "./navigation.js";
import { client, me, nameField, signUp } from "./session.js";
import { h } from "./ui/dom.js";
import { choice, field, form, submit } from "./ui/forms.js";
import { ask } from "./ui/sheets.js";
import { link } from "./ui/widgets.js";
import { t } from "./ui/words.js";

/** @param {string} game @param {object} invite @param {"replaceState"} [how] */
async function join(game, invite, how) {
  /** @type {{ status?: string, id?: string }} */
  const view = await client.post(game === "table" ? "/v1/tables/join" : "/v1/matches/join", invite);
  if (view.status === "knocked") setKnocking(true);
  else go(`#/${game}/${view.id}`, how);
}

export const askForCode = () =>
  ask(
    t("dealt.code"),
    ({ game, code }) => join(game, { code }),
    () => [
      field(t("dealt.codeToo"), "code", {
        placeholder: "DLT·7K2M",
        autocapitalize: "characters",
        spellcheck: "false",
        autofocus: true,
      }),
      choice(
        t("dealt.game"),
        "game",
        [
          ["table", "Dealt"],
          ["match", "Crapette"],
        ],
        "table",
      ),
      submit(t("dealt.takeASeat")),
    ],
  );

/** @param {Visit} visit */
export async function inviteScreen({ show, name }) {
  const table = name === "j";
  const url = location.origin + location.pathname;
  /** @type {Api.TablePreview} */
  const preview = await client.post(table ? "/v1/tables/preview" : "/v1/matches/preview", { link: url });

  /** @param {Fields} fields */
  async function sit(fields) {
    if (!me.value) await signUp(fields.name);
    const limit = table ? await chosenLimit(fields) : undefined;
    // Replacing the address keeps the link's secret out of the back button's way.
    await join(table ? "table" : "match", { link: url, limit }, "replaceState");
  }

  show(() => [
    h(
      "section.game.invited",
      { class: table ? "night" : "felt" },
      table ? fan() : cardFan(["QS", "KH", "AC"]),
      h(
        "p",
        table ? t("dealt.invitesTable", { host: preview.host }) : t("dealt.challengesYouTo", { name: preview.name }),
      ),
      h("h1", { tabindex: -1 }, table ? preview.name : "Crapette"),
      h(
        "p",
        table
          ? `${t("dealt.dares")} · ${preview.deck_name ?? t("dealt.theirOwnDeck")} · ${termName(preview.term)}`
          : t("dealt.cardRaceTwo"),
      ),
    ),
    form("invite", sit, !me.value && nameField(), table && limitChoice(), submit(t("dealt.takeASeat"))),
    me.value ? link(t("dealt.notNow"), "/#/", ".quiet") : signInButton(".quiet"),
  ]);
}
