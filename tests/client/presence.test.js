// A match's presence, the fair race, a second screen, and quitting.

import assert from "node:assert/strict";
import { test } from "node:test";

import { at, heard, json, problem, world } from "./fakes.js";

const about = (action, rest) => ({ action, match: "m", ...rest });
const [SYNC, BEAT, AWAY] = [about("sync", { pace_ms: 1700 }), about("beat"), about("away")];
const REPLACED = { type: "error", code: "replaced", match: "m" };
const beat = (version, rest) => ({ type: "heard", match: "m", version, now: at(0), round_trips_ms: [], ...rest });

function frame(version, { pile = "8D", ...rest } = {}) {
  const heaps = (...tops) => tops.map((top) => ({ top, size: 2 }));
  const players = [{ rows: heaps("9H") }, { rows: heaps("7S", "6H") }];
  const match = { id: "m", version, round: 1, seat: 1, phase: "playing", started: true, now: at(0), wake_at: null };
  const owed = rest.phase !== "finished" && !(rest.phase === "waiting" && rest.opponent === "friend");
  return {
    type: "match",
    match: { ...match, pace_ms: owed ? 3000 : null, opponent: "friend", piles: heaps(pile, "KC"), players, ...rest },
  };
}
const waiting = (opponent) =>
  frame(1, { phase: "waiting", started: false, opponent, players: [{ rows: [] }], seat: 0 });

async function seated(t, { first = frame(1), ...rest } = {}) {
  const made = await world(t, rest);
  const match = made.client.match("m");
  const socket = await made.answer();
  assert.deepEqual(socket.take(), [SYNC]);
  socket.receive(first);
  /** In steps, so that timers set by timers run too. */
  async function wait(ms) {
    for (let passed = 0; passed < ms; passed += 100) await made.pass(100);
  }
  return { ...made, match, socket, wait };
}

test("a beat goes at the view's pace after the last frame, and no sooner", async (t) => {
  const { match, socket, pass } = await seated(t);
  await pass(2999);
  assert.deepEqual(socket.take(), []);
  await pass(1);
  assert.deepEqual(socket.take(), [BEAT]);
  socket.receive(beat(1));
  await pass(2000);
  match.send("take");
  await pass(2999);
  assert.deepEqual(socket.take(), [about("take")]);
  await pass(1);
  assert.deepEqual(socket.take(), [BEAT]);
});

test("a quicker pace counts from the last frame sent", async (t) => {
  const { socket, pass } = await seated(t);
  await pass(1000);
  socket.receive(frame(2, { pace_ms: 1700 }));
  await pass(700);
  assert.deepEqual(socket.take(), [BEAT]);
});

test("each probe goes back once, with the next frame and the time that it waited", async (t) => {
  const { match, socket, pass } = await seated(t);
  socket.receive({ ...frame(2), probe: "p" });
  await pass(250);
  match.send("take");
  match.send("take");
  assert.deepEqual(socket.take(), [about("take", { probe: "p", waited_ms: 250 }), about("take")]);
});

test("a beat's answer brings the readings up to date, and puts off the look for a silence", async (t) => {
  const { match, socket, pass } = await seated(t, { first: frame(1, { wake_at: at(1000) }) });
  socket.receive(beat(1, { round_trips_ms: [600, 20], wake_at: at(2000) }));
  await pass(2000);
  assert.deepEqual([match.view.players.map((player) => player.round_trip_ms), socket.take()], [[600, 20], []]);
  await pass(20);
  assert.deepEqual(socket.take(), [BEAT]);
});

test("a watcher sends no beat and can play no card", async (t) => {
  const { match, socket, wait } = await seated(t, { first: frame(1, { seat: null, pace_ms: null, started: false }) });
  await wait(10_000);
  assert.deepEqual([match.play("9H", 0), socket.take()], [false, []]);
});

test("leaving an evening's result says so, or the winner would be seated again", async (t) => {
  const { match, socket } = await seated(t, { first: frame(1, { phase: "finished", evening: { watchers: [] } }) });
  match.away();
  assert.deepEqual(socket.take(), [AWAY]);
});

test("no beat is spent on a waiting invite or a finished match", async (t) => {
  const { socket, wait } = await seated(t, { first: waiting("friend") });
  await wait(10_000);
  socket.receive(frame(2, { phase: "finished" }));
  await wait(10_000);
  assert.deepEqual(socket.take(), []);
});

test("a search beats", async (t) => {
  const { socket, wait } = await seated(t, { first: waiting("anyone") });
  await wait(3000);
  assert.deepEqual(socket.take(), [BEAT]);
});

test("a friend's arrival warms four instances, once, and starts the beats", async (t) => {
  const { socket, wait } = await seated(t, { first: waiting("friend") });
  await wait(10_000);
  for (const version of [2, 3]) socket.receive(frame(version, { phase: "flipping", started: false }));
  assert.deepEqual(socket.take(), [BEAT, BEAT, BEAT, BEAT]);
  await wait(3000);
  assert.deepEqual(socket.take(), [BEAT]);
});

test("a beat's answer shows that a view was lost", async (t) => {
  const { socket } = await seated(t);
  socket.receive(beat(1));
  assert.deepEqual(socket.take(), []);
  socket.receive(beat(2));
  assert.deepEqual(socket.take(), [SYNC]);
});

test("a socket that falls silent is given up in eight seconds, and the pace is stated again", async (t) => {
  const { client, answer, wait } = await seated(t);
  await wait(7900);
  assert.ok(client.online);
  await wait(100);
  assert.ok(!client.online);
  await wait(200);
  assert.deepEqual((await answer()).take(), [SYNC]);
});

test("however long the server was down, it is tried every two seconds", async (t) => {
  const { socket, sockets, wait } = await seated(t, { random: () => 1 });
  socket.onclose();
  for (let failures = 0; failures < 30; failures++) {
    const dialled = sockets.length;
    await wait(2000);
    assert.equal(sockets.length, dialled + 1);
    sockets.at(-1).onclose();
  }
});

test("a ticket that hangs in a tunnel is asked for again", async (t) => {
  const { client, socket, wait } = await seated(t);
  const post = t.mock.method(client, "post", () => new Promise(() => {}));
  socket.onclose();
  await wait(9000);
  assert.equal(post.mock.callCount(), 2);
});

test("away says so once, and then nothing brings the player back but themselves", async (t) => {
  const { match, socket, answer, wait } = await seated(t, { first: frame(1, { wake_at: at(1000) }) });
  match.play("7S", 0);
  socket.take();
  match.away();
  match.away();
  socket.receive({ type: "probe", match: "m", probe: "p" });
  await wait(10_000);
  assert.deepEqual(socket.take(), [AWAY]);
  socket.onclose();
  await wait(200);
  const next = await answer();
  assert.deepEqual(next.take(), []);
  match.back();
  next.receive(frame(2));
  assert.deepEqual(next.take(), [SYNC, about("play", { round: 1, moves: [{ card: "7S", on: "8D" }] })]);
});

test("views are held, while probes, my own play and the wake timer are not", async (t) => {
  const { match, socket, pass } = await seated(t);
  socket.receive(frame(2, { hold_ms: 150, wake_at: at(1000) }));
  socket.receive({ type: "probe", match: "m", probe: "p" });
  assert.deepEqual(socket.take(), [about("echo", { probe: "p", waited_ms: 0 })]);
  await pass(149);
  assert.equal(match.view.version, 1);
  await pass(1);
  assert.equal(match.view.version, 2);
  await pass(870);
  assert.deepEqual(socket.take(), [BEAT]);
  match.play("7S", 0);
  assert.deepEqual([match.view.piles[0].top, socket.take().length], ["7S", 1]);
});

test("a refusal is held too, and a shorter hold overtakes nothing", async (t) => {
  const { match, socket, pass } = await seated(t);
  match.play("7S", 0);
  const told = [];
  match.on("view", ({ version }) => told.push(version));
  match.on("refused", ({ code }) => told.push(code));
  socket.receive(frame(2, { hold_ms: 200 }));
  socket.receive({ type: "error", code: "too_late", match: "m", move: { card: "7S", on: "8D" } });
  socket.receive(frame(3, { hold_ms: 0, pile: "9H" }));
  await pass(199);
  assert.deepEqual(told, []);
  await pass(1);
  assert.deepEqual(told, [2, 2, "too_late", 3]);
});

test("a replaced screen asks for the seat, and has it back once the other has gone", async (t) => {
  const { match, socket, wait } = await seated(t);
  socket.receive(REPLACED);
  for (const answers of [[frame(2), REPLACED], [REPLACED, frame(3)], [frame(4)]]) {
    await wait(2900);
    assert.deepEqual([match.replaced, socket.take()], [true, []]);
    await wait(100);
    assert.deepEqual(socket.take(), [SYNC]);
    answers.forEach((each) => socket.receive(each));
  }
  const views = heard(match, "view");
  await wait(1000);
  assert.deepEqual([match.replaced, views.length], [false, 1]);
});

test("a replaced screen that reconnects takes nothing, until its player does", async (t) => {
  const { match, socket, sockets, answer, wait } = await seated(t);
  socket.receive(REPLACED);
  socket.onclose();
  await wait(200);
  const next = await answer();
  await wait(10_000);
  assert.deepEqual(next.take(), []);
  match.retake();
  assert.deepEqual([next.take(), sockets.length], [[{ ...SYNC, retake: true }], 2]);
});

for (const [action, first] of [
  ["resign", frame(1)],
  ["decline", waiting("anyone")],
]) {
  test(`${action} into a dead socket is the first thing that the next one says, even after close`, async (t) => {
    const { match, socket, answer, wait } = await seated(t, { first });
    match.quit(action);
    match.quit(action);
    assert.deepEqual(socket.take(), [about(action)]);
    match.close();
    await wait(8200);
    const next = await answer();
    assert.deepEqual([socket.closed, next.take()], [true, [about(action)]]);
    next.receive(frame(2, { phase: "finished" }));
    await wait(10_000);
    assert.deepEqual([match.quitting, next.take()], [null, []]);
  });
}

test("with no socket, quitting goes over HTTP", async (t) => {
  const over = json(frame(2, { phase: "finished" }).match);
  const { match, socket, requests, pass } = await seated(t, { answers: [over] });
  socket.onclose();
  match.quit("resign");
  await pass(0);
  assert.equal(requests.at(-1).url, "https://api/v1/matches/m/resign");
  assert.deepEqual([match.quitting, match.view.phase], [null, "finished"]);
});

test("a refusal over HTTP is told too", async (t) => {
  const { match, socket, pass } = await seated(t, { answers: [problem(409, "already_started")] });
  const errors = heard(match, "error");
  socket.onclose();
  match.quit("decline");
  await pass(0);
  assert.deepEqual([match.quitting, errors.map(({ code }) => code)], [null, ["already_started"]]);
});

test("a decline that the first flip overtook is refused aloud, and never becomes a resignation", async (t) => {
  const { match, socket, wait } = await seated(t, { first: waiting("anyone") });
  const errors = heard(match, "error");
  match.quit("decline");
  socket.receive(frame(2));
  socket.receive({ type: "error", code: "already_started", match: "m" });
  await wait(3000);
  assert.deepEqual([errors[0].code, socket.take()], ["already_started", [about("decline"), BEAT]]);
});

test("a match's notices and pulses have events of their own", async (t) => {
  const { client, socket: next } = await seated(t);
  const [frames, notices] = [heard(client, "frame"), heard(client, "matchNotice")];
  next.receive({ type: "match_notice", notice: { match: "m" } });
  next.receive(beat(1));
  assert.deepEqual([frames, notices], [[], [{ match: "m" }]]);
});
