// One table, live: its lobby, its play and its end.

import { reachPrompt } from "../account/reach.js";
import { go } from "../navigation.js";
import { isPassing } from "../remote.js";
import { client } from "../session.js";
import { Cell, changed, subscribe } from "../store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bar, button, section, tool } from "../ui/widgets.js";
import { t, timeLeft } from "../ui/words.js";
import { questions, waitingForMe } from "./answers.js";
import { isOpen } from "./cards.js";
import { hand } from "./hand.js";
import { levelName, termName } from "./levels.js";
import { changeLimit, invitation, invite, isMuted, mute, options } from "./options.js";
import { knocks, scoreboard, seats } from "./people.js";
import { coach } from "./practice.js";
import { slipDrawer, slipSection } from "./slips.js";
import { Table, until } from "./state.js";
import { markNotesSeen, story, unseenNotes } from "./story.js";
import { summary } from "./summary.js";
import { openCard } from "./talk.js";

const MOST_SEATS = 10;
const TICK_MS = 20_000;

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
    isMuted(table) &&
      h(
        "button.badge",
        { key: "muted", "aria-label": t("dealt.mutedLabel"), onclick: () => mute(table, false) },
        icon("muted"),
        t("dealt.muted"),
      ),
  );
}

/** @param {Table} table */
function lobby(table) {
  const { view } = table;
  const count = view.players.filter(({ seated }) => seated).length;
  return [
    facts(table, view.deck_name ?? t("dealt.ownDeck"), termName(view.term)),
    reachPrompt(table.id),

    h(
      ".columns",
      { key: "lobby" },
      h(
        ".stack",
        !table.hosting && h("p.empty", t("dealt.seated", { name: table.name(view.host) })),
        invitation(table),
      ),
      section(
        "stack",
        t("dealt.atTheTable", { count, most: MOST_SEATS }),
        seats(table),
        table.hosting && count < 2 && h("p.empty", t("dealt.needOneMore")),
      ),
    ),
    table.hosting &&
      count > 1 &&
      button(t("dealt.deal"), () => table.change("POST", "/start"), ".main.deal", { key: "deal" }),
  ];
}

/** @param {Table} table */
function play(table) {
  const { view } = table;
  /** @param {boolean} mine @returns {(card: Api.TableCard) => boolean} */
  const pending =
    (mine) =>
    ({ state, target }) =>
      state === "pending" && (target === view.me) === mine;
  return [
    facts(table, !view.practice && t("dealt.endsIn", { time: timeLeft(until(view.ends_at)) })),
    view.practice && coach(table),
    knocks(table),
    questions(table),
    !view.practice && reachPrompt(table.id),

    hand(table),
    slipSection(table, "owed", t("dealt.youOwe"), pending(true)),
    slipSection(table, "pending", t("dealt.pending"), pending(false)),
    slipSection(table, "waiting", t("dealt.waiting"), ({ state, target }) => state === "waiting" && target !== view.me),
    !view.cards.some(isOpen) && h("p.empty", { key: "calm" }, t("dealt.noneUnderWay")),
    slipDrawer(table, t("dealt.played"), (card) => !isOpen(card)),
  ];
}

/** A phone shows one pane at a time, and a wide screen all three. @param {Table} table @param {Cell<Pane>} shown */
function panes(table, shown) {
  const { view } = table;
  const ended = view.status === "ended";
  if (shown.value === "story") markNotesSeen(table);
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
        : tab("play", "hand", t("dealt.tabCards"), waitingForMe(table).length + view.knocks.length),
      tab("story", "talk", t("dealt.tabStory"), unseenNotes(table).length),
      tab("people", "me", t("dealt.tabPeople")),
    ),
  ];
}

/** Where a push or a mail points. @param {Table} table @param {string | null} id */
function reveal(table, id) {
  const card = table.card(id);
  if (!card) return;
  const place = document.querySelector(`:is(.question, .owed .slip)[data-dare="${CSS.escape(card.id)}"]`);
  if (place) place.scrollIntoView({ block: "center" });
  else openCard(table, card);
}

/** @param {Visit} visit */
export function tableScreen({ show, fail, keep, id, rest, query }) {
  const table = new Table(id);
  const shown = new Cell(/** @type {Pane} */ ("play"));
  /** @type {Api.TableView | undefined} */
  let last;
  let botTimer = 0;
  let followingStory = false;

  /** What a new view sets off, beyond its drawing. */
  function react() {
    const { value: view, error } = table.remote;
    if (error && !isPassing(error)) return (stopReacting(), fail(error));
    if (!view || view === last) return;
    const before = last;
    last = view;
    if (before && before.status !== view.status) {
      shown.value = "play";
      scrollTo(0, 0);
    }
    if (followingStory && view.version !== before?.version) table.story.refresh();
    if (!followingStory && view.status !== "lobby") {
      followingStory = true;
      keep(table.story.watch());
    }
    if (!before) reveal(table, rest[0] ?? query.get("card"));
    // The bot is a deadline: it moves when somebody looks.
    clearTimeout(botTimer);
    if (view.bot_moves_at)
      botTimer = setTimeout(() => table.remote.refresh(), Math.max(until(view.bot_moves_at), 0) + 100);
  }

  show(() => {
    const view = table.remote.value;
    return [
      bar(view?.name ?? "Dealt", view && tool("more", t("dealt.options"), () => void options(table))),
      table.remote.draw(({ status }) => (status === "lobby" ? lobby(table) : panes(table, shown))),
    ];
  });
  const stopReacting = subscribe(react);
  const ticking = setInterval(changed, TICK_MS); // the times left
  keep(
    table.watch(),
    stopReacting,
    () => clearInterval(ticking),
    () => clearTimeout(botTimer),
    client.on("notice", (notice) => notice.kind === "removed" && notice.table === id && go("#/")),
  );
}
