// Link codes, which carry an account to another browser or app.

import { go } from "../navigation.js";
import { DealtError, t } from "../sdk.js";
import { client, clientOf, enter, me, switchTo } from "../session.js";
import { Cell } from "../store.js";
import { h } from "../ui/dom.js";
import { refusal, toast } from "../ui/feedback.js";
import { field, submit } from "../ui/forms.js";
import { ask, sheet } from "../ui/sheets.js";
import { bar, button, link, note, section } from "../ui/widgets.js";
import { kept } from "./kept.js";

/** @typedef {{ id: string, name: string }} Owner */

/** A code, which goes in a header so that no address holds it. @param {string} code */
async function picture(code) {
  const response = await fetch("/app/link-qr.svg", { headers: { "Dealt-Link-Code": code } }).catch(() => null);
  return response?.ok ? URL.createObjectURL(await response.blob()) : "";
}

/** @param {string} text */
const copyButton = (text) =>
  navigator.clipboard &&
  button(t("account.copy"), () =>
    navigator.clipboard.writeText(text).then(
      () => toast(t("account.copied")),
      () => toast(t("account.copyByHand")),
    ),
  );

/**
 * A sheet with a new link code, which gives way to a button when its time is up.
 * @param {string} title
 * @param {() => Child} steps
 * @param {boolean} scanned whether another phone will read it
 */
export async function showLinkCode(title, steps, scanned) {
  const made = new Cell(/** @type {{ code: string, link: string, qr: string } | null} */ (null));
  let timer = 0;
  function drop() {
    clearTimeout(timer);
    URL.revokeObjectURL(made.value?.qr ?? "");
    made.value = null;
  }
  async function make() {
    const answer = await client.post("/v1/me/link");
    made.value = { ...answer, qr: scanned ? await picture(answer.code) : "" };
    timer = setTimeout(drop, answer.expires_in * 1000);
  }
  await make();
  await sheet(title, () => [
    steps(),
    made.value
      ? h(
          ".ticket",
          made.value.qr && h("img", { src: made.value.qr, alt: t("account.linkQr") }),
          h(
            "p.code.long",
            (made.value.code.match(/[^-]+-?/g) ?? []).map((group) => h("span", group)),
          ),
          copyButton(scanned ? made.value.link : made.value.code),
        )
      : button(t("account.newLinkCode"), make, ".gold"),
    note(t("account.linkWarning")),
  ]);
  drop();
}

export const linkAnotherPhone = () =>
  showLinkCode(t("account.linkAnotherPhone"), () => h("p", t("account.linkSteps")), true);

/** Spends nothing. @param {string} code @returns {Promise<Owner>} */
const ownerOf = (code) => clientOf().linkOwner(code);

/** @param {string} code @param {Owner} owner */
async function signInAs(code, { id }) {
  // A second session for one browser would only be listed as another phone.
  const here =
    kept(id) &&
    (await switchTo(id).then(
      () => true,
      () => false,
    ));
  if (here) await client.delete("/v1/me/link");
  else await enter(await clientOf().post("/v1/sign-in/link", { code }));
}

/** @param {string} code @param {Owner} owner @param {() => unknown} then */
function offer(code, owner, then) {
  const { id, name } = owner;
  const signIn = () => signInAs(code, owner).then(then);
  return [
    h("p", t("account.linkWhose", { name })),
    me.value && me.value.id !== id && note(t("account.keepsBoth", { name: me.value.name })),
    button(t("account.signInAs", { name }), signIn, ".main"),
  ];
}

const spent = () => t("account.linkSpent");

/** @param {unknown} error */
const isSpent = (error) => error instanceof DealtError && error.field === "code";

export async function askForLinkCode() {
  const title = t("account.bringAccount");
  const props = { autocomplete: "one-time-code", autocapitalize: "characters", spellcheck: "false", autofocus: true };
  const found = await ask(
    title,
    ({ code }) =>
      ownerOf(code).then(
        (owner) => ({ code, owner }),
        (error) => Promise.reject(isSpent(error) ? refusal(spent(), "code") : error),
      ),
    () => [note(t("account.bringSteps")), field(t("account.code"), "code", props), submit(t("account.next"))],
  );
  if (typeof found === "object") await sheet(title, () => offer(found.code, found.owner, () => go(location.hash)));
}

/** Where a link code's link leads. @param {ScreenContext} context */
export async function linkScreen({ show, id: code, query }) {
  // An app opens the page that it lacks this way.
  const onward = () => go(/^\/[\w/-]*$/.test(query.get("then") ?? "") ? `#${query.get("then")}` : "#/", "replaceState");
  const owner = await ownerOf(code).catch((error) => (isSpent(error) ? null : Promise.reject(error)));
  // The question guards against a stranger's link, so it is not asked of an account that is here already.
  if (owner && query.has("then") && kept(owner.id)) return signInAs(code, owner).then(onward);
  show(() => [
    bar(t("account.signIn"), null, "/#/"),
    owner
      ? section("panel", owner.name, offer(code, owner, onward))
      : h(".empty", h("p", spent()), link(t("shared.home"), "/#/")),
  ]);
}
