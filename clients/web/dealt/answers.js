// The cards that wait for my answer.

import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { note, section } from "../ui/widgets.js";
import { rich, t, timeLeft } from "../ui/words.js";
import { face, overLimit, safety, textOf } from "./cards.js";
import { until } from "./state.js";
import { talkButton } from "./talk.js";

/** @import { Table } from "./state.js" */

const MARKS = { accept: "done", counter: "counter", shield: "shield", refuse: "close" };

/** @param {Table} table @param {Api.TableCard} card @param {keyof MARKS} move */
async function reply(table, card, move) {
  const before = table.view.hand;
  const { hand: kept } = await table.play(card, move);
  const name = table.name(card.sender);
  const stolen = move === "refuse" && before.find(({ id }) => kept.every((other) => other.id !== id));
  if (stolen) toast(t("dealt.steals", { name, dare: textOf(stolen) }));
  else toast(t(`dealt.answered.${move}`, { name }));
}

/** @param {Table} table @param {Api.TableCard} card */
function question(table, card) {
  const mine = table.seat();
  /** @param {keyof MARKS} move @param {string} cost @param {string | false} [obstacle] */
  const answer = (move, cost, obstacle) =>
    h(
      `button.button.answer.${move}`,
      { disabled: Boolean(obstacle), onclick: () => reply(table, card, move) },
      h("span", icon(MARKS[move]), t(`dealt.answer.${move}`)),
      h("small", obstacle || cost),
    );
  const spent = t("dealt.noneLeft");
  const time = h("b", timeLeft(until(card.answer_by)));
  return h(
    ".question",
    { key: card.id, "data-dare": card.id },
    h(
      ".sender",
      table.avatar(card.sender),
      h(
        "",
        h("h3", t("dealt.from", { name: table.name(card.sender) })),
        note(
          card.on_silence === "accepts" ? rich("dealt.silenceAccepts", { time }) : rich("dealt.expiresIn", { time }),
        ),
      ),
      talkButton(table, card),
    ),
    face(card),
    h(
      ".stack",
      h(
        ".pair",
        answer("accept", t("dealt.acceptCost")),
        answer(
          "counter",
          t("dealt.counterCost"),
          mine.counters ? overLimit(table, card, table.seat(card.sender)) : spent,
        ),
        answer("shield", t("dealt.shieldCost"), !mine.shields && spent),
        answer("refuse", mine.hand_size ? t("dealt.refuseCost") : t("dealt.nothingToSteal")),
      ),
      safety(table, card),
    ),
  );
}

/** @param {Table} table */
export const waitingForMe = ({ view }) =>
  view.cards.filter(({ state, target }) => state === "waiting" && target === view.me);

/** @param {Table} table */
export function questions(table) {
  const cards = waitingForMe(table).map((card) => question(table, card));
  return cards.length > 0 && section("questions", t("dealt.youAreServed"), cards);
}
