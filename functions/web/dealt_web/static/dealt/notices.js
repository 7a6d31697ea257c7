// Notices as they come, on whichever screen, and the answer to a knock.

import { client, go, me, storage } from "../session.js";
import { toast } from "../ui/feedback.js";
import { quoted, t } from "../ui/words.js";

const told = new Set();

const wording = (who, stolen) => ({
  served: t(`${who} te ha servido una carta`, `${who} has served you a card`),
  countered: t(`¡Contra! ${who} te la devuelve`, `Counter! ${who} sends it back`),
  reminder: t("Una carta espera tu respuesta", "A card is waiting for your answer"),
  accepted: t(`${who} acepta tu reto`, `${who} accepts your dare`),
  shielded: t(`${who} usa su Escudo`, `${who} uses their shield`),
  refused:
    t(`${who} se niega`, `${who} refuses`) + (stolen ? `. ${t("Le robas", "You steal")}: ${quoted(stolen)}` : ""),
  vetoed: t("Han vetado tu carta", "Your card was vetoed"),
  auto_accepted: t("El silencio ha aceptado una carta", "Silence has accepted a card"),
  fulfilled: t(`${who} da un reto por cumplido`, `${who} marks a dare done`),
  joined: t(`${who} se sienta`, `${who} takes a seat`),
  left: t(`${who} deja la mesa`, `${who} leaves the table`),
  knock: t(`${who} llama a la puerta`, `${who} is at the door`),
  admitted: t("Te han dejado pasar", "You've been let in"),
  declined: t("Esta vez no te han abierto", "The host didn't let you in this time"),
  removed: t("El anfitrión te ha sacado de una mesa", "The host has removed you from a table"),
  host_changed: t("Ahora la mesa es tuya", "You are now the host"),
  started: t("¡Cartas repartidas!", "The cards are dealt!"),
  extended: t("El plazo se alarga", "The term has been extended"),
  ended: t("Se acabó: ya hay resumen", "It's over: the summary is in"),
  rematch: t("¡Hay revancha!", "There's a rematch!"),
});

/** Kept in storage, since the answer may come hours later. */
export const knocking = () => storage.getItem("dealt.knock") === me.id;

export function setKnocking(waiting) {
  storage.setItem("dealt.knock", waiting ? me.id : "");
  client.emit("knock");
}

const isAnswer = ({ kind }) => kind === "admitted" || kind === "declined";

async function tell(notice) {
  if (told.has(notice.id)) return;
  told.add(notice.id);
  if (isAnswer(notice)) {
    setKnocking(false);
    client.post("/v1/me/notices/read", { up_to: notice.id }).catch(() => {}); // at worst it is told again
  }
  if (notice.actor === me.id || document.querySelector(".at-match .board")) return;
  // A notice holds only ids: the names are in the table, for those who may see it.
  const outside = ["declined", "removed"].includes(notice.kind);
  const table = outside ? null : await client.get(`/v1/tables/${notice.table}`).catch(() => null);
  const actor = table && [...table.players, ...table.knocks].find(({ id }) => id === notice.actor);
  const stolen = table?.hand.find(({ id }) => id === notice.stolen)?.text;
  const text = wording(actor?.name ?? t("Alguien", "Somebody"), stolen)[notice.kind];
  const there = `#/table/${notice.table}`;
  if (!text) return;
  if (notice.kind === "admitted" && document.querySelector(".at-home") && !document.querySelector("dialog")) go(there);
  if (table && location.hash !== there) toast(`${table.name}: ${text}`, `/${there}`);
  else toast(text);
}

export function followNotices() {
  client.on("notice", tell);
  client.on("online", async (online) => {
    if (!online || !knocking()) return;
    const inbox = await client.get("/v1/me/notices").catch(() => null); // the next connection asks again
    inbox?.items.filter((notice) => !notice.read && isAnswer(notice)).forEach(tell);
  });
}
