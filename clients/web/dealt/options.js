// A table's menu: the host's controls, and my own.

import { go } from "../navigation.js";
import { client, me } from "../session.js";
import { toast } from "../ui/feedback.js";
import { choice, submit } from "../ui/forms.js";
import { inviteTicket } from "../ui/invite.js";
import { isolate } from "../ui/names.js";
import { ask, confirm, menu, sheet } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { chosenLimit, limitChoice } from "./limits.js";
import { allDecks, tableFields } from "./setup.js";

/** @import { Table } from "./state.js" */

const save = () => submit(t("dealt.save"));

/** @param {Table} table */
export const changeLimit = (table) =>
  ask(
    t("dealt.myLimit"),
    async (fields) => table.change("PUT", "/limit", { limit: await chosenLimit(fields) }),
    () => [limitChoice(table.seat().limit, table.view.status === "lobby" ? undefined : t("dealt.limitChange")), save()],
  );

/** @param {Table} table */
async function arrange(table) {
  const [decks, key] = [table.view.status === "lobby" ? await allDecks() : [], `arrange ${table.id}`];
  /** @param {Fields} fields @param {Fields} changes */
  function send(fields, changes) {
    // The tick is not offered with an own deck, whose dares have no such tag.
    const untagged = table.view.remote && changes.deck && !("remote" in fields);
    return table.change("PATCH", "", {
      ...changes,
      name: changes.name?.trim() || undefined,
      ...(untagged && { remote: false }),
    });
  }
  ask(t("dealt.changeTable"), send, () => [tableFields(key, decks, table.view), save()], key);
}

/** @param {Table} table */
export const extend = (table) =>
  ask(
    t("dealt.extendTerm"),
    (body) => table.change("POST", "/extend", body),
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
  const replace = () => confirm(title, t("dealt.replaceMeans"), () => table.change("POST", "/invite"));
  return table.view.invite && [inviteTicket(table.view.invite), table.hosting && button(title, replace, ".quiet")];
}

/** @param {Table} table */
export const invite = (table) => sheet(t("dealt.invite"), () => invitation(table));

/** @param {Table} table */
export const isMuted = (table) => Boolean(me.value?.muted_tables.includes(table.id));

/** @param {Table} table @param {boolean} muted */
export async function mute(table, muted) {
  await client.request(muted ? "PUT" : "DELETE", `/v1/me/mutes/${table.id}`);
  const others = me.value?.muted_tables.filter((id) => id !== table.id) ?? [];
  me.value &&= { ...me.value, muted_tables: muted ? [...others, table.id] : others };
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
  const { status, name, practice } = table.view;
  const [live, real] = [status !== "ended", !practice];
  return menu(isolate(name), [
    status === "running" && table.view.invite && [t("dealt.invite"), () => invite(table)],
    status === "running" && real && table.hosting && [t("dealt.extendTerm"), () => extend(table)],
    live && real && table.hosting && [t("dealt.changeTable"), () => arrange(table)],
    [t("dealt.myLimit"), () => changeLimit(table)],
    live &&
      real &&
      (isMuted(table) ? [t("dealt.unmute"), () => mute(table, false)] : [t("dealt.mute"), () => askToMute(table)]),
    [t("shared.rules"), () => go(`#/rules/table/${table.id}`)],
    [t("dealt.leave"), () => leave(table)],
  ]);
}
