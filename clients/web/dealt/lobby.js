// A table before its deal: who is there, the dares that they write, and dealing.

import { audienceOptions, levelName, limitsWarning, ownDares, quoted, t } from "../sdk.js";
import { me } from "../session.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { choice, field, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { ask, confirm } from "../ui/sheets.js";
import { button, note, section, tool } from "../ui/widgets.js";
import { pastAdults } from "./adults.js";
import { pip } from "./cards.js";
import { levels } from "./levels.js";
import { arrange, invitation } from "./options.js";
import { seats } from "./people.js";

/** @import { Table } from "./state.js" */

const MOST_SEATS = 10;

/** Somebody who is not an adult writes only for everyone. @param {Table} table @param {Fields} fields */
function sendDare(table, { text, intensity = "suave", audience = me.value?.adult ? null : "everyone" }) {
  if (!audience) throw refusal(t("dealt.sayWhoItIsFor"), "audience");
  return table.request("POST", "/dares", { text, intensity, audience });
}

/** @param {Table} table */
const writeDare = (table) =>
  ask(
    t("dealt.writeDare"),
    (fields) => sendDare(table, fields),
    () => [
      field(t("dealt.theDare"), "text", { tag: "textarea", autofocus: true }),
      me.value?.adult && [
        choice(t("dealt.howBold"), "intensity", levels(), "suave"),
        choice(
          t("dealt.whoIsItFor"),
          "audience",
          audienceOptions().map(({ audience, name, about }) => [audience, name, about]),
        ),
      ],
      submit(t("dealt.addIt")),
    ],
  );

/** @param {Table} table */
function dares(table) {
  const part = ownDares(table.view);
  if (!part) return null;
  const title = t("dealt.takeDareBack");
  return section(
    "written",
    part.title,
    note(part.about),
    part.mine.map((dare) =>
      h(
        ".slip",
        { key: dare.id },
        pip(dare),
        h("", note(`${levelName(dare.intensity)} · ${dare.about}`), h("p.text", { dir: "auto" }, dare.text)),
        tool("bin", title, () => {
          confirm(title, quoted(dare.text), () => table.request("DELETE", `/dares/${dare.id}`));
        }),
      ),
    ),
    part.write && button([icon("plus"), part.write], () => void writeDare(table), "", { key: "write" }),
  );
}

/** @param {Table} table */
function dealButton(table) {
  const deal = () =>
    pastAdults(
      table,
      () => table.request("POST", "/start"),
      () => arrange(table),
    );
  const warning = limitsWarning(table.view);
  const asked = warning && (() => void confirm(t("dealt.dealAnyway"), warning, deal));
  return button(t("dealt.deal"), asked || deal, ".main.deal", { key: "deal" });
}

/** @param {Table} table */
export function lobby(table) {
  const { view } = table;
  const count = view.players.filter(({ seated }) => seated).length;
  const warning = limitsWarning(view);
  return [
    h(
      ".columns",
      { key: "lobby" },
      h(
        ".stack",
        !table.hosting && h("p.empty", t("dealt.seated", { name: table.name(view.host) })),
        invitation(table),
        dares(table),
      ),
      section(
        "stack",
        t("dealt.atTheTable", { count, most: MOST_SEATS }),
        seats(table),
        view.why_not.start === "too_few_players" && h("p.empty", t("dealt.needOneMore")),
        warning && h("p.banner", { key: "mixed" }, warning),
      ),
    ),
    view.actions.includes("start") && dealButton(table),
  ];
}
