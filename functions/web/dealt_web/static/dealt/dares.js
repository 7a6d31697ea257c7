// Dare cards: in my hand, waiting for my answer, and on the table.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { field, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { ask, menu, sheet } from "../ui/sheets.js";
import { avatar, button, note, section } from "../ui/widgets.js";
import { quoted, t, timeLeft } from "../ui/words.js";
import { isAbove, levelName } from "./levels.js";

/** @param {Api.TableView} view @param {string} id */
export const seatOf = (view, id = view.me) =>
  /** @type {Api.TablePlayer} */ (view.players.find((player) => player.id === id));
/** @param {string | null} until */
export const left = (until) => timeLeft(Date.parse(until ?? "") - client.now());

/** @param {Api.HandCard} card */
const textOf = (card) => card.text ?? t("dealt.hiddenAboveLimit");
/** @param {Table} table @param {Api.HandCard} card @param {string} move @param {object} [body] */
const play = (table, card, move, body) => table.request("POST", `/cards/${card.id}/${move}`, body);

/** @param {Api.HandCard} card @param {Props} props */
const face = (card, tag = "div", props = {}) =>
  h(
    `${tag}.dare.${card.intensity}`,
    { key: card.id, class: textOf(card).length > 140 && "wordy", ...props },
    h("span.level", icon(card.intensity), card.intensity),
    h("span.text", textOf(card)),
    icon(card.intensity),
  );

/** @param {Props} props */
export const reasonField = (props = {}) => field(t("dealt.whatHappened"), "reason", { tag: "textarea", ...props });
export const thank = () => toast(t("dealt.reportSentTable"));

/** @param {Table} table @param {Api.HandCard} card @param {boolean} mine @returns {Action[]} */
function safety(table, card, mine) {
  const veto = () =>
    ask(
      t("dealt.veto"),
      ({ reason }) => play(table, card, "veto", { report: reason.trim() || undefined }),
      () => [h("p", t("dealt.cardLeavesGame")), reasonField({ required: false }), submit(t("dealt.vetoTheCard"))],
    );
  const report = () =>
    ask(
      t("dealt.report"),
      (body) => play(table, card, "report", body).then(thank),
      () => [reasonField(), submit(t("dealt.send"))],
    );
  /** @type {Action[]} */
  const actions = [
    [t("dealt.veto"), veto],
    [t("dealt.report"), report],
  ];
  return actions.slice(mine ? 0 : 1, card.text ? 2 : 1);
}

/** @param {Api.TableView} view @param {Api.HandCard} card @param {Api.TablePlayer} target */
function overLimit(view, card, target) {
  if (isAbove(card.intensity, seatOf(view).limit)) return t("dealt.aboveYourLimit");
  return isAbove(card.intensity, target.limit) && `${t("dealt.aboveTheirLimit")} (${target.limit})`;
}

/** @param {Table} table @param {Api.HandCard} card @param {Api.TablePlayer} target */
function whyNot({ view, blocked }, card, target) {
  const locked = view.cards.some((c) => c.state === "waiting" && c.sender === view.me && c.target === target.id);
  if (view.status === "ended") return t("dealt.tableEnded");
  if (!view.hand.some(({ id }) => id === card.id)) return t("dealt.noLongerHand");
  if (blocked.has(target.id)) return t("dealt.blockedThem");
  return overLimit(view, card, target) || (locked && t("dealt.hasntAnsweredLast"));
}

/** @param {Table} table @param {Api.HandCard} card */
const serve = (table, card) =>
  sheet(t("dealt.whoGetsThis"), (close) => [
    face(card),
    table.view.players
      .filter(({ id, seated }) => seated && id !== table.view.me)
      .map((target) => {
        const reason = whyNot(table, card, target);
        const onclick = async () => {
          await play(table, card, "serve", { to: target.id });
          close();
          toast(t("dealt.servedTo", { name: target.name }));
        };
        return h(
          "button.item",
          { key: target.id, disabled: Boolean(reason), onclick },
          avatar(target.name, table.view.players.indexOf(target)),
          h("span", h("b", target.name), reason && h("small", reason)),
          !reason && icon("serve"),
        );
      }),
    h(
      ".pair",
      safety(table, card, true).map(([label, does]) => button(label, () => (close(), does()), ".quiet")),
    ),
  ]);

/** @param {Table} table */
export function hand(table) {
  const held = table.view.hand;
  return section(
    "held",
    `${t("dealt.yourHand")} · ${held.length}`,
    held.length
      ? [
          note(t("dealt.onlyCanSee")),
          h(
            ".hand",
            held.map((card) => face(card, "button", { onclick: () => void serve(table, card) })),
          ),
        ]
      : h("p.empty", t("dealt.emptyHandedIf")),
  );
}

/** @param {Table} table @param {Api.TableCard} card */
function question(table, card) {
  const { view } = table;
  const [mine, sender] = [seatOf(view), seatOf(view, card.sender)];
  /** @param {string} move */
  async function reply(move) {
    const kept = (await play(table, card, move))?.hand ?? [];
    const stolen = move === "refuse" && view.hand.find(({ id }) => kept.every((other) => other.id !== id));
    if (stolen) toast(`${sender.name} ${t("dealt.steals")}: ${quoted(textOf(stolen))}`);
  }
  /** @param {string} move @param {string} mark @param {string} label @param {string} cost @param {string | false} [reason] */
  const answer = (move, mark, label, cost, reason) =>
    h(
      `button.button.answer.${move}`,
      { disabled: Boolean(reason), onclick: () => reply(move) },
      h("span", icon(mark), label),
      h("small", reason || cost),
    );
  const spent = t("dealt.noneLeft");
  return h(
    ".question",
    { key: card.id },
    face(card),
    h(
      ".stack",
      h("h3", t("dealt.from", { name: sender.name })),
      note(
        card.on_silence === "accepts" ? t("dealt.silenceAccepts") : t("dealt.itExpiresIn"),
        h("b", left(card.answer_by)),
      ),
      h(
        ".pair",
        answer("accept", "done", t("dealt.accept"), t("dealt.youllOweDare")),
        answer(
          "counter",
          "counter",
          t("dealt.counter"),
          t("dealt.spendReturnThis"),
          mine.counters ? overLimit(view, card, sender) : spent,
        ),
        answer("shield", "shield", t("dealt.shield"), t("dealt.spendBinThis"), !mine.shields && spent),
        answer(
          "refuse",
          "close",
          t("dealt.refuse"),
          mine.hand_size ? t("dealt.theyStealCard") : t("dealt.youveNothingSteal"),
        ),
      ),
      h(
        ".pair",
        safety(table, card, true).map(([label, does]) => button(label, does, ".quiet")),
      ),
    ),
  );
}

/** @param {Table} table */
export function questions(table) {
  const waiting = table.view.cards.filter(({ state, target }) => state === "waiting" && target === table.view.me);
  return (
    waiting.length > 0 &&
    section(
      "questions",
      t("dealt.youveBeenServed"),
      waiting.map((card) => question(table, card)),
    )
  );
}

/** @param {Table} table @param {Api.TableCard} card */
function slip(table, card) {
  const { view } = table;
  const open = view.status === "running" && card.state === "pending";
  const state = {
    waiting: card.answer_by && `${t("dealt.timeLeft")} ${left(card.answer_by)}`,
    pending: t("dealt.pending"),
    done: t("dealt.done"),
    shielded: t("dealt.shielded"),
    refused: t("dealt.refused"),
    vetoed: t("dealt.vetoed"),
    expired: t("dealt.expired"),
  };
  const actions = safety(table, card, open && card.target === view.me);
  const onclick = () => void menu(levelName(card.intensity), actions, () => face(card));
  return h(
    ".slip",
    { key: card.id },
    h(`i.pip.${card.intensity}`, { role: "img", "aria-label": card.intensity }, icon(card.intensity)),
    h(
      "",
      note(h("b", `${seatOf(view, card.sender).name} → ${seatOf(view, card.target).name}`), ` · ${state[card.state]}`),
      h("p.text", textOf(card)),
      open &&
        [card.target, card.sender].includes(view.me) &&
        button([icon("done"), t("dealt.markDone")], () => play(table, card, "fulfil"), ".gold"),
    ),
    actions.length > 0 && h("button.tool", { onclick, "aria-label": t("dealt.vetoOrReport") }, icon("flag")),
  );
}

/** The served cards that `keep` picks, newest first, or nothing if there are none. @param {Table} table @param {string} key @param {string} title @param {(card: Api.TableCard) => boolean} keep */
export function served(table, key, title, keep) {
  const slips = table.view.cards
    .filter(keep)
    .reverse()
    .map((card) => slip(table, card));
  if (!slips.length) return null;
  return key === "past"
    ? h("details", { key }, h("summary", `${title} · ${slips.length}`), slips)
    : section(key, title, slips);
}
