// My account. Signed out, it is the page that tells how to delete one.

import { levels } from "../dealt/levels.js";
import { adultTick } from "../dealt/setup.js";
import { go } from "../navigation.js";
import { become, changeMe, client, me, nameField, proveEmail, signInButton } from "../session.js";
import { storage } from "../storage.js";
import { h } from "../ui/dom.js";
import { explain, toast } from "../ui/feedback.js";
import { choice, form, submit, tick } from "../ui/forms.js";
import { confirm } from "../ui/sheets.js";
import { bar, button, download, link, note, section } from "../ui/widgets.js";
import { languages, t } from "../ui/words.js";

const erased = () => t("account.deletingAccountRemoves");

/** @param {Api.Player} player */
function profile(player) {
  /** @param {Fields} _ @param {Fields} changes */
  async function save(_, changes) {
    storage.setItem("dealt.locale", (await changeMe(changes)).locale);
    toast(t("account.saved"));
  }
  return section(
    "panel",
    t("account.profile"),
    form(
      "profile",
      save,
      nameField({ value: player.name }),
      choice(
        t("account.language"),
        "locale",
        languages.map(({ tag, name }) => [tag, name]),
        player.locale,
      ),
      choice(t("account.usualLimit"), "limit", levels(), player.limit),
      adultTick(),
      player.email && tick(t("account.emailMeSummaries"), "summaries", player.summaries),
      submit(t("account.save")),
    ),
  );
}

/** @param {Api.Player} player */
function email(player) {
  const add = player.email ? t("account.changeTheEmail") : t("account.addAnEmail");
  const guestLoss = t("account.noEmailCan");
  const signOut = t("account.signOut");
  return section(
    "panel",
    t("account.email"),
    player.email ? h("p", h("b", player.email)) : note(t("account.emailGetSummaries")),
    button(add, () => proveEmail(add, "/v1/me/email", (_, code) => client.post("/v1/me/email/confirm", { code }))),
    player.email &&
      button(t("account.removeTheEmail"), () =>
        confirm(t("account.removeTheEmail"), guestLoss, async () => {
          await client.request("DELETE", "/v1/me/email");
          go(location.hash);
        }),
      ),
    button(signOut, () => (player.email ? client.signOut() : confirm(signOut, guestLoss, () => client.signOut()))),
  );
}

function myData() {
  const title = t("account.deleteMyAccount");
  const save = async () =>
    download("dealt.json", "application/json", JSON.stringify(await client.get("/v1/me/export"), null, 2));
  return section(
    "panel",
    t("account.yourData"),
    button(t("account.downloadMyData"), save),
    button(
      title,
      () =>
        confirm(title, erased(), async () => {
          await client.deleteAccount();
          toast(t("account.accountBeenDeleted"));
        }),
      ".danger",
    ),
  );
}

/** A banned player's data is still theirs to take or delete. @param {Visit} visit */
export function bannedScreen({ show, error }) {
  if (!error) return go("#/", "replaceState");
  show(() => [
    bar(t("shared.failed")),
    h(
      ".empty",
      h("p", explain(error)),
      button(t("account.signOut"), () => client.signOut()),
    ),
    myData(),
  ]);
}

/** @param {Visit} visit */
export async function accountScreen({ show }) {
  const top = () => bar(t("account.myAccount"), null, "/#/");
  if (!me.value) {
    return show(() => [
      top(),
      section(
        "panel",
        t("account.signOrDelete"),
        h("p", t("account.signAccountsEmail")),
        note(erased()),
        signInButton(".main"),
      ),
    ]);
  }
  const [player, blocks] = /** @type {[Api.Player, Api.BlockedPlayer[]]} */ (
    await Promise.all([client.get("/v1/me"), client.list("/v1/me/blocks")])
  );
  await become(player);
  /** @param {string} id */
  const unblock = (id) => client.request("DELETE", `/v1/me/blocks/${id}`).then(() => go(location.hash));
  show(
    () =>
      me.value && [
        top(),
        h(
          ".columns",
          profile(me.value),
          h(
            ".stack",
            link(t("account.myDecks"), "/#/decks", ".gold"),
            email(me.value),
            blocks.length > 0 &&
              section(
                "panel",
                t("account.blocked"),
                blocks.map(({ id, name }) =>
                  h(
                    ".pair",
                    h("b", name),
                    button(t("account.unblock"), () => unblock(id)),
                  ),
                ),
              ),
            myData(),
          ),
        ),
      ],
  );
}
