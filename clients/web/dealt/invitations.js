// Tables that I am not at yet: those that invite me, and those where I have knocked.

import { go } from "../navigation.js";
import { acceptInvitation, described, isolate, lastKnockWarning, rich, t, unreadableLine } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { submit } from "../ui/forms.js";
import { ask, confirm } from "../ui/sheets.js";
import { button, note } from "../ui/widgets.js";
import { chosenLimit, limitChoice } from "./limits.js";

/** @typedef {Api.TablePage["invitations"][number]} Invitation */

/** @param {Pick<Invitation, "table" | "name" | "limit"> & Partial<Invitation>} offer */
export const takeSeat = (offer) =>
  ask(
    isolate(offer.name),
    async (fields) => {
      await acceptInvitation(client, offer.table, await chosenLimit(fields));
      go(`#/table/${offer.table}`);
    },
    () => [
      offer.term && h("p", described({ ...offer, term: offer.term })),
      limitChoice(offer.limit),
      submit(t("dealt.takeSeat")),
    ],
  );

/** @param {Invitation} offer @param {() => unknown} refresh */
function invitationLine(offer, refresh) {
  const title = t("dealt.decline");
  const decline = () =>
    confirm(title, t("dealt.declineMeans"), () => client.delete(`/v1/tables/${offer.table}/invitation`).then(refresh));
  return h(
    ".banner.stack",
    { key: `invited ${offer.table}` },
    h(
      "",
      h("p", rich("dealt.invitesAgain", { name: offer.host_name, table: h("b", isolate(offer.name)) })),
      note(described(offer)),
    ),
    h(
      ".pair",
      button(t("dealt.takeSeat"), () => void takeSeat(offer), ".main"),
      button(title, decline),
    ),
  );
}

/** @param {Api.TablePage["knocks"][number]} knock @param {() => unknown} refresh */
function knockLine(knock, refresh) {
  const [{ table, code }, warning] = [knock, lastKnockWarning(knock)];
  const title = t("dealt.takeBack");
  const takeBack = () => client.delete(`/v1/tables/${table}/knock`).then(refresh);
  return h(
    ".banner.coach",
    { key: `knock ${table}` },
    h("p", t("dealt.knocking", { code })),
    button(title, warning ? () => confirm(title, warning, takeBack) : takeBack, ".quiet"),
  );
}

/** For the home screen. @param {Pick<Api.TablePage, "knocks" | "invitations" | "unreadable">} waiting @param {() => unknown} refresh */
export const waitingLines = (waiting, refresh) => [
  ...waiting.invitations.map((offer) => invitationLine(offer, refresh)),
  ...waiting.knocks.map((knock) => knockLine(knock, refresh)),
  unreadableLine(waiting) && h("p.banner", { key: "unreadable", role: "status" }, unreadableLine(waiting)),
];
