// Where this account is signed in, and the other accounts in this browser.

import { go } from "../navigation.js";
import { distinctNames, hasEnded, madeOn, moment, t } from "../sdk.js";
import { client, me, switchTo } from "../session.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { confirm } from "../ui/sheets.js";
import { button, note, section } from "../ui/widgets.js";
import { keptAccounts } from "./kept.js";
import { linkAnotherPhone } from "./linking.js";
import { refreshReach } from "./push.js";

/** @param {import("../remote.js").Remote<Api.Session[]>} sessions */
export function sessionsPanel(sessions) {
  /** @param {Api.Session} session */
  function row({ id, since, current, browser, system }) {
    // Two phones of one kind differ by this tag, which each shows beside "this one".
    const name = `${madeOn({ browser, system })} · ${id.slice(0, 4).toUpperCase()}`;
    const title = t("account.disconnect");
    async function end() {
      await client.delete(`/v1/me/sessions/${id}`).catch((error) => error.status === 404 || Promise.reject(error));
      await Promise.all([sessions.refresh(), refreshReach()]);
    }
    const date = moment(since, { dateStyle: "medium", timeStyle: "short" });
    return h(
      ".with-action",
      { key: id },
      h("", h("b", name), note(current ? t("account.thisOne") : t("account.since", { date }))),
      !current && button(title, () => confirm(title, t("account.disconnectWhat", { name }), end)),
    );
  }
  return section(
    "panel",
    t("account.myPhones"),
    sessions.draw((all) => all.map(row)),
    button(t("account.linkAnotherPhone"), () => linkAnotherPhone().then(() => sessions.refresh())),
  );
}

/** A button for each of the other kept accounts. @param {string} kind */
export function switchButtons(kind = "") {
  const all = keptAccounts().map(({ player }) => player);
  const names = distinctNames(all);
  /** @param {string} id */
  const change = (id) =>
    switchTo(id)
      .catch((error) => Promise.reject(hasEnded(error) ? refusal(t("account.sessionEnded")) : error))
      .finally(() => go("#/"));
  return all
    .filter(({ id }) => id !== me.value?.id)
    .map(({ id, email }) => {
      const label = t("account.switchTo", { name: names.get(id) ?? "" });
      return button(email ? `${label} (${email})` : label, () => change(id), kind, { key: id });
    });
}
