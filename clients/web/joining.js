// Coming in by an invite to either game: its link, or its code.

import { signInButton } from "./account/sign-in.js";
import { cardFan } from "./crapette/cards.js";
import { fan } from "./dealt/levels.js";
import { chosenLimit, limitChoice, limitsAt } from "./dealt/limits.js";
import { go } from "./navigation.js";
import { described, enterMatch, isolate, knockWarning, matchWelcome, t } from "./sdk.js";
import { client, me, nameField, signUp } from "./session.js";
import { h } from "./ui/dom.js";
import { refusal } from "./ui/feedback.js";
import { field, form, submit } from "./ui/forms.js";
import { ask } from "./ui/sheets.js";
import { link, note } from "./ui/widgets.js";

/** @param {string} invite anything that was pasted @returns {Promise<Api.InvitePreview>} */
const preview = (invite) => client.post("/v1/invites/preview", { invite });

// Replacing the address keeps a link's secret out of the back button's way.
/** @param {string} hash */
const moveOn = (hash) => go(hash, "replaceState");

/** @param {Fields} fields */
async function follow({ invite }) {
  const {
    game,
    code,
    link: url,
    my_table,
    match,
  } = await preview(invite).catch((error) => {
    throw error.code === "not_found" ? refusal(error.detail, "invite") : error;
  });
  if (my_table) go(`#/table/${my_table}`);
  else if (url) go(`#/${game === "table" ? "j" : "m"}/${url.split("/").at(-1)}`);
  else if (game === "table") go(`#/code/${encodeURIComponent(code ?? "")}`);
  else if (match?.match) go(`#/match/${match.match}`);
  else if (match && !matchWelcome(match).label) throw refusal(matchWelcome(match).detail, "invite");
  else go(`#/match/${(await enterMatch(client, { code: code ?? "" }, match)).id}`);
}

export const askForInvite = () =>
  ask(t("dealt.haveCode"), follow, () => [
    field(t("dealt.codeOrLink"), "invite", {
      placeholder: "DLT·7K2M",
      autocapitalize: "none",
      autocorrect: "off",
      spellcheck: "false",
      autofocus: true,
    }),
    note(t("dealt.pasteAnything")),
    submit(t("dealt.continue")),
  ]);

/** @param {"night" | "felt"} ground @param {string | false} lead @param {string} title @param {string} detail */
const poster = (ground, lead, title, detail) =>
  h(
    `section.game.invited.${ground}`,
    ground === "night" ? fan() : cardFan(["QS", "KH", "AC"]),
    lead && h("p", lead),
    h("h1", { tabindex: -1 }, isolate(title)),
    h("p", detail),
  );

/** Somebody who already plays in another browser can sign in rather than take a second seat. */
const otherwise = () => (me.value ? link(t("dealt.notNow"), "/#/", ".quiet") : signInButton(".quiet"));

/** @param {string} text */
const shut = (text) => [
  h("p.banner", { role: "status" }, text),
  link(t("shared.home"), "/#/", ".main"),
  !me.value && signInButton(".quiet"),
];

/**
 * Gives the drawing of the form that seats a player, or first makes one of a newcomer.
 * @param {(fields: Fields) => unknown} sit
 */
function seating(sit) {
  // A newcomer who is then refused has become a player, and may still correct the name.
  let named = false;
  /** @param {Fields} fields */
  async function send(fields) {
    if (!me.value) {
      named = true;
      // Another tab may have brought its own player, who keeps their name.
      if ((await signUp(fields.name)).name !== fields.name.trim()) named = false;
    } else if (named && fields.name !== me.value.name) {
      await client.changeMe({ name: fields.name });
    }
    await sit(fields);
  }
  /** @param {string} label @param {Child} [choices] */
  return (label, choices) => form("invite", send, (named || !me.value) && nameField(), choices, submit(label));
}

/** @param {ScreenContext} context @param {string} invite */
async function tableInvite({ show }, invite) {
  const seen = await preview(invite);
  const { table, state, code, link: url, knocks, my_table, my_limit } = seen;
  if (my_table) return moveOn(`#/table/${my_table}`);
  /** @param {Fields} fields */
  async function sit(fields) {
    const answer = await client.post("/v1/tables/join", {
      ...(url ? { link: url } : { code }),
      limit: await chosenLimit(fields),
    });
    moveOn(answer.status === "knocked" ? "#/" : `#/table/${answer.id}`);
  }
  const seatForm = seating(sit);
  const [open, warning] = [knocks ? seen.knocks_left !== 0 : state === "open", knockWarning(seen)];
  show(() => [
    table
      ? poster("night", open && t("dealt.invitesYou", { name: table.host_name }), table.name, described(table))
      : poster("night", false, code ?? "Dealt", open ? t("dealt.underWay") : "Dealt"),
    open && table && limitsAt(table),
    open && warning && h("p.banner", warning),
    open
      ? [seatForm(knocks ? t("dealt.knock") : t("dealt.takeSeat"), limitChoice(my_limit)), otherwise()]
      : shut(warning ?? (state === "full" ? t("dealt.tableFull") : t("dealt.tableOver"))),
  ]);
}

/** @param {ScreenContext} context @param {string} url */
async function matchInvite({ show }, url) {
  const found = /** @type {Api.MatchPreview} */ ((await preview(url)).match);
  if (found.match) return moveOn(`#/match/${found.match}`);
  const seatForm = seating(async () => moveOn(`#/match/${(await enterMatch(client, { link: url }, found)).id}`));
  show(() => {
    const { lead, detail, label } = matchWelcome(found);
    if (!label) return [poster("felt", false, "Crapette", t("crapette.invite.forTwo")), shut(detail)];
    return [poster("felt", lead ?? false, "Crapette", detail), seatForm(label), otherwise()];
  });
}

/** @param {ScreenContext} context */
export function inviteScreen(context) {
  const { name, id } = context;
  if (name === "code") return tableInvite(context, decodeURIComponent(id));
  return (name === "j" ? tableInvite : matchInvite)(context, `${location.origin}/${name}/${id}`);
}
