// One table, live: its lobby, its play and its end.

import { reachPrompt } from "../account/reach.js";
import { go } from "../navigation.js";
import { drawKept } from "../remote.js";
import {
  DealtError,
  isOpen,
  isPassing,
  levelName,
  questions,
  questionSection,
  sections,
  t,
  termName,
  timeLeft,
} from "../sdk.js";
import { client } from "../session.js";
import { Cell, redraw } from "../store.js";
import { h } from "../ui/dom.js";
import { refusal } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { bar, button, tool } from "../ui/widgets.js";
import { question } from "./answers.js";
import { hand } from "./hand.js";
import { lobby } from "./lobby.js";
import { changeLimit, invite, mute, options } from "./options.js";
import { knocks, scoreboard } from "./people.js";
import { coach } from "./practice.js";
import { cardSection, counts } from "./slips.js";
import { Table } from "./state.js";
import { story } from "./story.js";
import { summary } from "./summary.js";
import { openCard } from "./talk.js";

/** @typedef {"play" | "story" | "people"} Pane */

/** @param {Table} table @param {...(string | false | null)} texts */
function facts(table, ...texts) {
  const { limit } = table.seat();
  return h(
    ".facts",
    { key: "facts" },
    [...texts, table.view.remote && t("dealt.remote")].map((text) => text && h("span.badge", text)),
    h(
      `button.badge.${limit}`,
      { key: "limit", onclick: () => void changeLimit(table) },
      icon(limit),
      t("dealt.myLimitIs", { limit: levelName(limit) }),
    ),
    table.muted &&
      h(
        "button.badge",
        { key: "muted", "aria-label": t("dealt.mutedLabel"), onclick: () => mute(table, false) },
        icon("muted"),
        t("dealt.muted"),
      ),
  );
}

/** @param {Table} table */
const beforeTheDeal = (table) => [
  facts(table, table.view.deck_name ?? t("dealt.ownDeck"), termName(table.view.term)),
  reachPrompt(table.id),
  lobby(table),
];

/** @param {Table} table */
function play(table) {
  const { view } = table;
  const toAnswer = questionSection(view);
  return [
    facts(table, !view.practice && t("dealt.endsIn", { time: timeLeft(client.until(view.ends_at)) })),
    view.practice ? coach(table) : view.cards.length > 0 && counts(table),
    knocks(table),
    toAnswer && cardSection(table, toAnswer, question),
    !view.practice && reachPrompt(table.id),
    hand(table),
    !view.cards.some(isOpen) && h("p.empty", { key: "calm" }, t("dealt.noneUnderWay")),
    sections(view).map((part) => cardSection(table, part)),
  ];
}

/** A phone shows one pane at a time, and a wide screen all three. @param {Table} table @param {Cell<Pane>} shown */
function panes(table, shown) {
  const { view } = table;
  const ended = view.status === "ended";
  if (shown.value === "story") table.markNotesSeen();
  /** @param {Pane} name @param {...Child} body */
  const pane = (name, ...body) => h(`.pane.pane-${name}`, { key: name, class: shown.value === name && "shown" }, body);
  /** @param {Pane} name @param {string} mark @param {string} label */
  function tab(name, mark, label, news = 0) {
    const onclick = () => ((shown.value = name), scrollTo(0, 0));
    return h(
      "button",
      { "aria-current": shown.value === name, onclick },
      h("span", icon(mark), news > 0 && h("span.dot", news)),
      label,
    );
  }
  return [
    h(
      ".panes",
      { key: "panes" },
      pane("play", ended ? summary(table) : play(table)),
      pane(
        "people",
        scoreboard(table),
        !ended && view.invite && button([icon("plus"), t("dealt.inviteMore")], () => void invite(table)),
      ),
      pane("story", story(table)),
    ),
    h(
      "nav.tabs",
      { key: "tabs", "aria-label": t("dealt.tabs") },
      ended
        ? tab("play", "crown", t("dealt.summary"))
        : tab("play", "hand", t("dealt.tabCards"), questions(view).length + view.knocks.length),
      tab("story", "talk", t("dealt.tabStory"), table.unseenNotes.length),
      tab("people", "me", t("dealt.tabPeople")),
    ),
  ];
}

/** Where a push or a mail points. @param {Table} table @param {Api.TableCard} card */
function reveal(table, card) {
  redraw();
  const place = document.querySelector(`:is(.question, section.owing > .slip)[data-dare="${CSS.escape(card.id)}"]`);
  if (place) place.scrollIntoView({ block: "center" });
  else openCard(table, card);
}

/** @param {ScreenContext} context */
export function tableScreen({ show, fail, keep, id, rest, query }) {
  const table = new Table(id);
  const shown = new Cell(/** @type {Pane} */ ("play"));
  let status = table.value?.status;
  /** It is looked for in the server's first view, since the one last seen may lack it. @type {string | null} */
  let pointedAt = rest[0] ?? query.get("card");

  table.on("view", (view) => {
    if (status && status !== view.status) {
      shown.value = "play";
      scrollTo(0, 0);
    }
    status = view.status;
    const card = table.card(pointedAt);
    pointedAt = null;
    if (card) reveal(table, card);
  });
  table.on("error", (error) => {
    if (isPassing(error)) return;
    table.close();
    const outside = error instanceof DealtError && error.code === "not_found";
    fail(outside ? refusal(t("dealt.notYourTable")) : error);
  });
  table.on("removed", () => go("#/"));

  show(() => [
    bar(table.value?.name ?? "Dealt", table.value && tool("more", t("dealt.options"), () => void options(table))),
    drawKept(table, (view) => (view.status === "lobby" ? beforeTheDeal(table) : panes(table, shown))),
  ]);
  keep(table.watch());
}
