// My totals across tables, and those with each friend.

import { challengeButton } from "../crapette/challenges.js";
import { Remote } from "../remote.js";
import { COUNTS, distinctNames, LOOKS, t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { avatar, bar, link, note, section } from "../ui/widgets.js";

/** @param {Api.Record["friends"][number]} friend @param {string | undefined} name @param {number} at */
function friendPanel(friend, name, at) {
  /** @param {Child} who @param {Api.Score} score */
  const row = (who, score) =>
    h(
      "tr",
      h("th", { scope: "row" }, who),
      COUNTS.map((count) => h("td", score[count])),
    );
  return h(
    ".panel",
    { key: friend.id },
    h(
      ".person",
      avatar(friend.name, at),
      h("span", h("b", name), h("small", t("dealt.tablesTogether", { count: friend.tables }))),
    ),
    h(
      "table",
      h(
        "tr",
        h("th", { scope: "col" }, t("dealt.who")),
        COUNTS.map((count) => h("th", { scope: "col" }, t(`dealt.count.${count}`))),
      ),
      row(t("dealt.me"), friend.mine),
      row(t("dealt.them"), friend.theirs),
    ),
    challengeButton(friend.id),
  );
}

/** @param {Api.Record} record */
function totals(record) {
  if (!record.tables) {
    return h(".empty", h("p", t("dealt.noRecord")), link(t("dealt.openTable"), "#/new", ".main"));
  }
  const names = distinctNames(record.friends);
  return [
    h(
      "section.game.night.poster",
      h("h2", t("dealt.tablesPlayed", { count: record.tables })),
      h(
        ".totals",
        COUNTS.map((count) =>
          h(`.award.${LOOKS[count][0]}`, h("strong", record[count]), h("small", t(`dealt.total.${count}`))),
        ),
      ),
    ),
    record.friends.length > 0 &&
      section(
        "scoreboard",
        t("dealt.withFriends"),
        note(t("dealt.betweenUs")),
        record.friends.map((friend, at) => friendPanel(friend, names.get(friend.id), at)),
      ),
  ];
}

/** @param {ScreenContext} context */
export function recordScreen({ show, keep }) {
  /** @type {Remote<Api.Record>} */
  const record = new Remote(() => client.get("/v1/me/record"));
  keep(record.watch());
  show(() => [bar(t("dealt.record")), record.draw(totals)]);
}
