// A table's menu: the host's controls, and my own.

import { requireAudience } from "../decks/audience.js";
import { go } from "../navigation.js";
import { isolate, t } from "../sdk.js";
import { client } from "../session.js";
import { toast } from "../ui/feedback.js";
import { choice, submit } from "../ui/forms.js";
import { inviteTicket } from "../ui/invite.js";
import { ask, confirm, menu, sheet } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";
import { chosenLimit, limitChoice } from "./limits.js";
import { allDecks, tableFields } from "./setup.js";

/** @import { Table } from "./state.js" */

const save = () => submit(t("dealt.save"));

/** @param {Table} table */
export const changeLimit = (table) =>
  ask(
    t("dealt.myLimit"),
    async (fields) => table.request("PUT", "/limit", { limit: await chosenLimit(fields) }),
    () => [limitChoice(table.seat().limit, table.view.status === "lobby" ? undefined : t("dealt.limitChange")), save()],
  );

/** @param {Table} table */
export async function arrange(table) {
  const [decks, key] = [table.view.status === "lobby" ? await allDecks() : [], `arrange ${table.id}`];
  /** @param {Fields} fields @param {Fields} changes */
  async function send(fields, changes) {
    await requireAudience(decks.find(({ id }) => id === changes.deck));
    // The tick is not offered with an own deck, whose dares have no such tag.
    const untagged = table.view.remote && changes.deck && !("remote" in fields);
    return table.request("PATCH", "", {
      ...changes,
      name: changes.name?.trim(),
      ...(untagged && { remote: false }),
    });
  }
  ask(t("dealt.changeTable"), send, () => [tableFields(key, decks, table.view), save()], key);
}

/** @param {Table} table */
export const extend = (table) =>
  ask(
    t("dealt.extendTerm"),
    ({ by }) => table.request("POST", "/extend", { by }),
    () => [
      choice(
        t("dealt.by"),
        "by",
        [
          ["day", t("dealt.aDay")],
          ["week", t("dealt.aWeek")],
        ],
        "day",
      ),
      submit(t("dealt.extend")),
    ],
  );

/** @param {Table} table */
export function invitation(table) {
  const title = t("dealt.replaceInvite");
  const replace = () => confirm(title, t("dealt.replaceMeans"), () => table.request("POST", "/invite"));
  return table.view.invite && [inviteTicket(table.view.invite), table.hosting && button(title, replace, ".quiet")];
}

/** @param {Table} table */
export const invite = (table) => sheet(t("dealt.invite"), () => invitation(table));

/** @param {Table} table @param {boolean} muted */
export async function mute(table, muted) {
  await client.mute(table.id, muted);
  if (!muted) toast(t("dealt.unmuted"));
}

/** @param {Table} table */
const askToMute = (table) => confirm(t("dealt.mute"), t("dealt.muteMeans"), () => mute(table, true));

/** @param {Table} table */
const leave = (table) =>
  confirm(t("dealt.leave"), t(`dealt.leaving.${table.view.status}`), async () => {
    await client.post(`${table.path}/leave`);
    go("#/");
  });

/** @param {Table} table */
export function options(table) {
  const { status, name, practice, actions } = table.view;
  const [live, real] = [status !== "ended", !practice];
  return menu(isolate(name), [
    status === "running" && table.view.invite && [t("dealt.invite"), () => invite(table)],
    status === "running" && real && actions.includes("extend_day") && [t("dealt.extendTerm"), () => extend(table)],
    live && real && actions.includes("rename") && [t("dealt.changeTable"), () => arrange(table)],
    [t("dealt.myLimit"), () => changeLimit(table)],
    live &&
      real &&
      (table.muted ? [t("dealt.unmute"), () => mute(table, false)] : [t("dealt.mute"), () => askToMute(table)]),
    [t("shared.rules"), () => go(`#/rules/table/${table.id}`)],
    [t("dealt.leave"), () => leave(table)],
  ]);
}
