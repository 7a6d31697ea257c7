// The player's name, language, limit and mail.

import { levels } from "../dealt/levels.js";
import { isAbove, languages, levelName, t } from "../sdk.js";
import { client } from "../session.js";
import { storage } from "../storage.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { choice, field, form, submit, tick } from "../ui/forms.js";
import { ask } from "../ui/sheets.js";
import { note, section } from "../ui/widgets.js";
import { refreshReach } from "./push.js";

/** The usual limit is for new tables, so those under way are offered it too. @param {Api.Player} player */
async function offerLimit({ limit }) {
  const lines = await client.list("/v1/tables");
  const above = lines.filter((table) => table.status !== "ended" && isAbove(table.limit ?? limit, limit));
  if (!above.length) return;
  async function lower() {
    for (const table of above) await client.put(`/v1/tables/${table.id}/limit`, { limit });
    toast(t("account.saved"));
  }
  const level = levelName(limit);
  await ask(t("account.limitAtTables"), lower, () => [
    h("p", t("account.limitStillHigher", { level, tables: above.map(({ name }) => name) })),
    submit(t("account.lowerThere")),
  ]);
}

/** @param {Api.Player} player */
export function profilePanel(player) {
  /** @param {Fields} _ @param {Fields} changes */
  async function save(_, changes) {
    // The server drops every limit of one who is not an adult, and would refuse a higher one.
    if (changes.adult === false) delete changes.limit;
    const saved = await client.changeMe(changes);
    storage.setItem("dealt.locale", saved.locale);
    toast(changes.adult === false ? t("account.limitsDropped") : t("account.saved"));
    if ("card_mail" in changes) refreshReach();
    if (changes.limit && isAbove(player.limit, saved.limit)) await offerLimit(saved);
  }
  return section(
    "panel",
    t("account.profile"),
    form(
      "profile",
      save,
      field(t("account.yourName"), "name", { autocomplete: "nickname", value: player.name }),
      choice(
        t("account.language"),
        "locale",
        languages().map(({ tag, name }) => [tag, name]),
        player.locale,
      ),
      choice(t("account.usualLimit"), "limit", levels(), player.limit),
      note(t("account.limitIsForNew")),
      tick(t("account.adult"), "adult", player.adult),
      player.email && tick(t("account.emailMeCards"), "card_mail", player.card_mail),
      player.email && tick(t("account.emailMeSummaries"), "summaries", player.summaries),
      tick(t("account.showUnreachable"), "show_unreachable", player.show_unreachable),
      submit(t("account.save")),
    ),
  );
}
