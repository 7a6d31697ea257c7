// Dare cards: in my hand, waiting for my answer, and on the table.

import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { ask, avatar, button, field, menu, note, section, sheet, submit } from "../ui/widgets.js";
import { INTENSITIES, capital, quoted, t, timeLeft } from "../ui/words.js";

export const seatOf = (view, id = view.me) => view.players.find((player) => player.id === id);
export const left = (until) => timeLeft(Date.parse(until) - client.now());

const above = (card, { limit }) => INTENSITIES.indexOf(card.intensity) > INTENSITIES.indexOf(limit);
const textOf = (card) => card.text ?? t("Oculta: supera tu límite", "Hidden: above your limit");
const play = (table, card, move, body) => table.request("POST", `/cards/${card.id}/${move}`, body);

const face = (card, tag = "div", props = {}) =>
  h(
    `${tag}.dare.${card.intensity}`,
    { key: card.id, class: textOf(card).length > 140 && "wordy", ...props },
    h("span.level", icon(card.intensity), card.intensity),
    h("span.text", textOf(card)),
    icon(card.intensity),
  );

export const reasonField = (props) =>
  field(t("¿Qué ha pasado?", "What happened?"), "reason", { tag: "textarea", ...props });
export const thank = () => toast(t("Denuncia enviada. La mesa no lo sabrá.", "Report sent. The table won't know."));

function safety(table, card, mine) {
  const veto = () =>
    ask(
      t("Vetar", "Veto"),
      ({ reason }) => play(table, card, "veto", { report: reason.trim() || undefined }),
      () => [
        h(
          "p",
          t(
            "La carta sale del juego, sin coste. Para denunciarla además, di por qué.",
            "The card leaves the game, at no cost. To report it too, say why.",
          ),
        ),
        reasonField({ required: false }),
        submit(t("Vetar la carta", "Veto the card")),
      ],
    );
  const report = () =>
    ask(
      t("Denunciar", "Report"),
      (body) => play(table, card, "report", body).then(thank),
      () => [reasonField(), submit(t("Enviar", "Send"))],
    );
  return [mine && [t("Vetar", "Veto"), veto], card.text && [t("Denunciar", "Report"), report]].filter(Boolean);
}

function overLimit(view, card, target) {
  if (above(card, seatOf(view))) return t("Supera tu límite", "Above your limit");
  return above(card, target) && `${t("Supera su límite", "Above their limit")} (${target.limit})`;
}

function whyNot({ view, blocked }, card, target) {
  const locked = view.cards.some((c) => c.state === "waiting" && c.sender === view.me && c.target === target.id);
  if (view.status === "ended") return t("La mesa ha terminado", "The table has ended");
  if (!view.hand.some(({ id }) => id === card.id)) return t("Ya no está en tu mano", "No longer in your hand");
  if (blocked.has(target.id)) return t("Tienes un bloqueo con esta persona", "You have blocked them");
  return (
    overLimit(view, card, target) || (locked && t("Aún no ha respondido a tu carta", "Hasn't answered your last card"))
  );
}

const serve = (table, card) =>
  sheet(t("¿A quién se la sirves?", "Who gets this one?"), (close) => [
    face(card),
    table.view.players
      .filter(({ id, seated }) => seated && id !== table.view.me)
      .map((target) => {
        const reason = whyNot(table, card, target);
        const onclick = async () => {
          await play(table, card, "serve", { to: target.id });
          close();
          toast(t(`Servida a ${target.name}`, `Served to ${target.name}`));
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

export function hand(table) {
  const held = table.view.hand;
  return section(
    "held",
    `${t("Tu mano", "Your hand")} · ${held.length}`,
    held.length
      ? [
          note(t("Solo tú la ves. Toca una carta para servirla.", "Only you can see it. Tap a card to serve it.")),
          h(
            ".hand",
            held.map((card) => face(card, "button", { onclick: () => void serve(table, card) })),
          ),
        ]
      : h(
          "p.empty",
          t(
            "Mano vacía. Si alguien se niega a un reto tuyo, le robas una carta.",
            "Empty-handed. If somebody refuses your dare, you steal one of theirs.",
          ),
        ),
  );
}

function question(table, card) {
  const { view } = table;
  const [mine, sender] = [seatOf(view), seatOf(view, card.sender)];
  async function reply(move) {
    const { hand: kept } = await play(table, card, move);
    const stolen = move === "refuse" && view.hand.find(({ id }) => kept.every((other) => other.id !== id));
    if (stolen) toast(`${sender.name} ${t("te roba", "steals")}: ${quoted(textOf(stolen))}`);
  }
  const answer = (move, mark, label, cost, reason) =>
    h(
      `button.button.answer.${move}`,
      { disabled: Boolean(reason), onclick: () => reply(move) },
      h("span", icon(mark), label),
      h("small", reason || cost),
    );
  const spent = t("Ya no te queda", "None left");
  return h(
    ".question",
    { key: card.id },
    face(card),
    h(
      ".stack",
      h("h3", t(`De parte de ${sender.name}`, `From ${sender.name}`)),
      note(
        card.on_silence === "accepts"
          ? t("Si callas, la aceptas en ", "Silence accepts it in ")
          : t("Caduca en ", "It expires in "),
        h("b", left(card.answer_by)),
      ),
      h(
        ".pair",
        answer("accept", "done", t("Acepto", "Accept"), t("Queda pendiente", "You'll owe the dare")),
        answer(
          "counter",
          "counter",
          t("Contra", "Counter"),
          t("Gástala y devuélvesela", "Spend it to return this"),
          mine.counters ? overLimit(view, card, sender) : spent,
        ),
        answer(
          "shield",
          "shield",
          t("Escudo", "Shield"),
          t("Gástalo y se esfuma", "Spend it to bin this"),
          !mine.shields && spent,
        ),
        answer(
          "refuse",
          "close",
          t("Me niego", "Refuse"),
          mine.hand_size
            ? t("Te roba una carta", "They steal a card")
            : t("No tienes qué robar", "You've nothing to steal"),
        ),
      ),
      h(
        ".pair",
        safety(table, card, true).map(([label, does]) => button(label, does, ".quiet")),
      ),
    ),
  );
}

export function questions(table) {
  const waiting = table.view.cards.filter(({ state, target }) => state === "waiting" && target === table.view.me);
  return (
    waiting.length > 0 &&
    section(
      "questions",
      t("Te han servido", "You've been served"),
      waiting.map((card) => question(table, card)),
    )
  );
}

function slip(table, card) {
  const { view } = table;
  const open = view.status === "running" && card.state === "pending";
  const state = {
    waiting: card.answer_by && `${t("Le quedan", "Time left:")} ${left(card.answer_by)}`,
    pending: t("Pendiente", "Pending"),
    done: t("Cumplida", "Done"),
    shielded: t("Escudo", "Shielded"),
    refused: t("Se negó", "Refused"),
    vetoed: t("Vetada", "Vetoed"),
    expired: t("Caducada", "Expired"),
  };
  const actions = safety(table, card, open && card.target === view.me);
  const onclick = () => void menu(capital(card.intensity), actions, () => face(card));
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
        button([icon("done"), t("Cumplido", "Mark done")], () => play(table, card, "fulfil"), ".gold"),
    ),
    actions.length > 0 &&
      h("button.tool", { onclick, "aria-label": t("Vetar o denunciar", "Veto or report") }, icon("flag")),
  );
}

/** The served cards that `keep` picks, newest first, or nothing if there are none. */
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
