import assert from "node:assert/strict";
import { test } from "node:test";

import { fits } from "../../clients/sdk/src/index.js";
import { at, heard, world } from "./fakes.js";

const SYNC = { action: "sync", match: "m", pace_ms: 1700 };
const BEAT = { action: "beat", match: "m" };
const SEVEN = { card: "7S", on: "8D" };
const SIX = { card: "6H", on: "7S" };
const playing = (...moves) => ({ action: "play", match: "m", round: 1, moves });

function frame(version, { rows = ["7S", "6H", "2C"], piles = ["8D", "KC"], ...rest } = {}) {
  const heaps = (tops) => tops.map((top) => ({ top, size: 2 }));
  const players = [{ rows: heaps(["9H"]) }, { rows: heaps(rows) }];
  const match = {
    id: "m",
    version,
    round: 1,
    seat: 1,
    phase: "playing",
    started: true,
    now: at(0),
    wake_at: null,
    pace_ms: 3000,
  };
  return { type: "match", match: { ...match, piles: heaps(piles), players, ...rest } };
}

async function seated(t) {
  const made = await world(t);
  const match = made.client.match("m");
  const socket = await made.answer();
  assert.deepEqual(socket.take(), [SYNC]);
  socket.receive(frame(1));
  const tops = () => [match.view.piles, match.view.players[1].rows].map((heaps) => heaps.map(({ top }) => top));
  return { ...made, match, socket, tops, refused: heard(match, "refused") };
}

test("a card fits one rank up or down, kings meet aces, and an empty pile takes nothing", () => {
  const tried = [
    ["9H", "TD"],
    ["JH", "TD"],
    ["KS", "AD"],
    ["TH", "TD"],
    ["QH", "TD"],
    ["AH", null],
  ];
  assert.deepEqual(
    tried.map((pair) => fits(...pair)),
    [true, true, true, false, false, false],
  );
});

test("a play shows at once, and each frame repeats the unconfirmed ones", async (t) => {
  const { match, socket, tops, pass } = await seated(t);
  assert.ok(match.play("7S", 0) && match.play("6H", 0));
  assert.deepEqual(tops(), [
    ["6H", "KC"],
    [null, null, "2C"],
  ]);
  assert.deepEqual(socket.take(), [playing(SEVEN), playing(SEVEN, SIX)]);

  socket.receive(frame(2, { rows: ["QD", "6H", "2C"], piles: ["7S", "KC"] }));
  assert.deepEqual(tops(), [
    ["6H", "KC"],
    ["QD", null, "2C"],
  ]);
  await pass(1500);
  assert.deepEqual(socket.take(), [SYNC, playing(SIX)]);
  socket.receive(frame(3, { rows: ["QD", "3D", "2C"], piles: ["6H", "KC"] }));
  await pass(5000);
  assert.deepEqual(socket.take(), [BEAT]);
});

test("a card that doesn't fit, or isn't mine, is never sent", async (t) => {
  const { match, socket } = await seated(t);
  assert.deepEqual([match.play("2C", 0), match.play("9H", 0), socket.take()], [false, false, []]);
});

test("no more than five moves are unconfirmed", async (t) => {
  const { match, socket } = await seated(t);
  const rows = ["7S", "6H", "5C", "4C", "3C", "2C"];
  socket.receive(frame(2, { rows }));
  assert.deepEqual(
    rows.map((card) => match.play(card, 0)),
    [true, true, true, true, true, false],
  );
});

for (const order of ["error first", "view first"]) {
  test(`a late play goes back with those on top of it, told once each (${order})`, async (t) => {
    const { match, socket, tops, refused } = await seated(t);
    match.play("7S", 0);
    match.play("6H", 0);
    const frames = [{ type: "error", code: "too_late", match: "m", move: SEVEN }, frame(2, { piles: ["9H", "KC"] })];
    for (const each of order === "error first" ? frames : frames.reverse()) socket.receive(each);
    assert.deepEqual(tops(), [
      ["9H", "KC"],
      ["7S", "6H", "2C"],
    ]);
    assert.deepEqual(refused.map(({ card }) => card).sort(), ["6H", "7S"]);
  });
}

test("the highest version wins, and another match's view is ignored", async (t) => {
  const { socket, tops } = await seated(t);
  socket.receive(frame(3, { piles: ["TD", "KC"] }));
  socket.receive(frame(2, { piles: ["9H", "KC"] }));
  socket.receive(frame(9, { id: "other" }));
  assert.deepEqual(tops()[0], ["TD", "KC"]);
});

test("a play made as the socket drops is sent once the pause is over", async (t) => {
  const { match, socket, answer, pass } = await seated(t);
  socket.onclose();
  match.play("7S", 0);
  await pass(200);
  const next = await answer();
  next.receive(frame(2, { phase: "paused" }));
  assert.deepEqual(next.take(), [SYNC]);
  next.receive(frame(3));
  assert.deepEqual(next.take(), [playing(SEVEN)]);
});

test("a new round forgets the last one's plays", async (t) => {
  const { match, socket, tops } = await seated(t);
  match.play("7S", 0);
  socket.receive(frame(2, { round: 2 }));
  assert.deepEqual(tops()[0], ["8D", "KC"]);
});

test("it syncs at wake_at by the server's clock, and again if that goes unanswered", async (t) => {
  const { socket, pass } = await seated(t);
  socket.receive(frame(2, { opponent: "bot", now: at(9e5), wake_at: at(9e5 + 2000) }));
  await pass(1999);
  assert.deepEqual(socket.take(), []);
  await pass(50);
  assert.deepEqual(socket.take(), [SYNC]);
  await pass(3000);
  assert.deepEqual(socket.take().at(-1), SYNC);
});

test("a replaced seat is left alone, even after a reconnection, until it is retaken", async (t) => {
  const { match, socket, answer, pass } = await seated(t);
  socket.receive({ type: "error", code: "replaced", match: "m" });
  socket.onclose();
  await pass(200);
  const next = await answer();
  assert.deepEqual(next.take(), []);
  match.retake();
  assert.deepEqual(next.take(), [{ ...SYNC, retake: true }]);
});

test("a closed match sends nothing more", async (t) => {
  const { match, socket, pass } = await seated(t);
  socket.receive(frame(2, { wake_at: at(1000) }));
  match.play("7S", 0);
  match.close();
  socket.take();
  await pass(5000);
  assert.deepEqual(socket.take(), []);
});

test("only a new socket's first view may have a lower version, as after a restore", async (t) => {
  const { client, match, socket, answer } = await seated(t);
  const views = heard(match, "view");
  for (const version of [9, 8]) socket.receive(frame(version));
  client.reconnect();
  const next = await answer();
  for (const version of [4, 3, 5]) next.receive(frame(version));
  assert.deepEqual(
    views.map(({ version }) => version),
    [9, 4, 5],
  );
});
