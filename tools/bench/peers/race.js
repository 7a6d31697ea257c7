// The game that both peers play: Crapette's table and its move, dealt so that nobody is ever stuck.

const RANKS = "A23456789TJQK";
const ROWS = 5;

export function deal() {
  const decks = ["SH", "DC"].map((suits) =>
    [...suits].flatMap((suit) => [...RANKS].map((rank) => rank + suit)),
  );
  return {
    piles: decks.map((cards) => cards.slice(0, 1)),
    players: decks.map((cards) => layOut(cards.slice(1))),
  };
}

/** Whether the move was legal, in which case it has been made. */
export function play(table, seat, { card, on }) {
  const mine = table.players[seat];
  const pile = table.piles.find((cards) => cards.at(-1) === on);
  const row = mine.rows.indexOf(card);
  if (!pile || row < 0 || !follows(card, on)) return false;
  pile.push(card);
  mine.rows[row] = mine.faceDown.shift();
  if (!mine.faceDown.length) mine.faceDown = pile.splice(0, pile.length - 1);
  return true;
}

/** What both players may see. */
export function view({ piles, players }) {
  return {
    piles: piles.map((cards) => ({ top: cards.at(-1), size: cards.length })),
    players: players.map(({ rows, faceDown }) => ({ rows: [...rows], hidden: faceDown.length })),
  };
}

/** Each seat keeps to its own pile. */
export function nextMove({ piles, players }, seat) {
  const on = piles[seat].top;
  return { card: players[seat].rows.find((card) => follows(card, on)), on };
}

function layOut(cards) {
  return { rows: cards.slice(0, ROWS), faceDown: cards.slice(ROWS) };
}

function follows(card, on) {
  return card[0] === RANKS[(RANKS.indexOf(on[0]) + 1) % RANKS.length];
}
