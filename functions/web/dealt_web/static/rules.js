// How both games are played.

import { h } from "./ui/dom.js";
import { bar, section } from "./ui/widgets.js";
import { t } from "./ui/words.js";

const steps = (text) =>
  h(
    "ol.steps",
    text.split("\n").map((step) => {
      const [title, body] = step.split("|");
      return h("li", h("b", title), body);
    }),
  );

const DEALT = [
  `La mesa|De 2 a 10 personas, un mazo y un plazo. Cada cual recibe una mano secreta de retos, una Contra y un Escudo.
Servir|No hay turnos: sirve una carta a quien quieras, cuando quieras. Hasta que responda, no puedes servirle otra.
Responder|Acepto la deja pendiente. Contra la devuelve. Escudo la elimina. Con Me niego se va, pero quien la envió te roba una carta al azar.
El silencio|A las 24 horas, una carta sin respuesta queda aceptada. Si la mesa termina antes, caduca.
Cumplir|Hecho el reto, lo marca quien lo cumplió o quien lo envió.
Tu límite|Nadie sirve ni recibe por encima de su límite. Si una carta se pasa de la raya, vétala sin coste; también puedes denunciarla.
El final|No hay puntos: el resumen cuenta quién sirvió, cumplió y se negó más. El anfitrión puede alargar el plazo, y cualquiera pedir la revancha.`,
  `The table|2 to 10 people, a deck and a term. Each gets a secret hand of dares, one counter and one shield.
Serving|There are no turns: serve a card to anyone, at any time. You can't serve them another until they answer.
Answering|Accept makes it pending. Counter sends it back. Shield removes it. Refuse removes it too, but its sender steals a random card from you.
Silence|After 24 hours an unanswered card is accepted. If the table ends first, it expires.
Doing it|Once a dare is done, whoever did it or sent it marks it.
Your limit|Nobody serves or is served above their limit. If a card crosses a line, veto it at no cost; you can report it too.
The end|There are no points: the summary tells who served, did and refused most. The host can extend the term, and anyone can ask for a rematch.`,
];

const CRAPETTE = [
  `El reparto|Tienes 26 cartas: cinco filas, con la de arriba a la vista, y un mazo. Los dos volteáis una del mazo, y eso abre dos montones.
La carrera|Sin turnos, pon en cualquier montón una carta justo por encima o por debajo de la que se ve. El palo da igual, y el rey y el as son vecinos.
Cómo jugarla|Tócala, arrástrala a un montón o pulsa de 1 a 5. Si cabe en los dos va al izquierdo; con Mayús, al derecho. Espacio pulsa el botón dorado.
Atascos|Si nadie puede jugar, o nadie juega en 15 segundos, se voltea otra vez.
En mano|Cuando solo te quedan cartas boca arriba, puedes cogerlas para que tu rival no las vea.
¡Crapette!|Quien vacía sus filas lo canta y se lleva el montón pequeño; su rival, el grande. Se reparte de nuevo, y gana quien se queda sin cartas.
Cortes|Si se te va la conexión, la partida te espera 60 segundos, y 120 en total.`,
  `The deal|You have 26 cards: five rows, each with its top card showing, and a stock. You both flip a stock card, which starts two piles.
The race|With no turns, put on either pile a card one above or one below its top. Suits don't matter, and king and ace are neighbours.
Playing a card|Tap it, drag it to a pile, or press 1 to 5. If it fits both it goes left; with Shift, right. Space presses the gold button.
Stuck|If nobody can play, or nobody does for 15 seconds, you flip again.
In hand|When all the cards in your rows are face up, you can pick them up so that your rival can't see them.
¡Crapette!|Whoever empties their rows calls it and takes the smaller pile; the rival takes the larger. You deal again, and the first with no cards wins.
Drop-outs|If you lose your connection the match waits 60 seconds for you, and 120 in all.`,
];

export const rulesScreen = ({ show }) =>
  show(
    bar(t("Reglas", "Rules")),
    h(".columns", section("panel", "Dealt", steps(t(...DEALT))), section("panel", "Crapette", steps(t(...CRAPETTE)))),
  );
