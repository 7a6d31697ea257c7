// What the board teaches, sounds like and does next, for a given view.

import assert from "node:assert/strict";
import { test } from "node:test";

import { cueFor } from "../../clients/sdk/src/crapette/cues.js";
import { rival, stoodUp } from "../../clients/sdk/src/crapette/seats.js";
import { lessonsIn, Tutor } from "../../clients/sdk/src/crapette/tutor.js";

function view({ rows = ["7S", "2C"], piles = ["8D", "TC"], deep = 2, played = 1, me, name = "Bea", ...rest } = {}) {
  const heaps = (tops, size) => tops.map((top) => ({ top, size }));
  const players = [
    { id: "ana", connected: true, ready: false, rows: heaps(rows, deep), ...me },
    { id: "bea", name },
  ];
  return { seat: 0, phase: "playing", started: true, players, piles: heaps(piles, played), ...rest };
}

test("each rule is taught in the position that shows it", () => {
  const positions = {
    play: view(),
    wrap: view({ rows: ["AS"], piles: ["KD", "5C"] }),
    stuck: view({ rows: ["2C"] }),
    take: view({ rows: ["2C"], deep: 1 }),
    flip: view({ phase: "flipping" }),
    round: view({ phase: "flipping", last_round: { how: "claimed" } }),
    call: view({ phase: "claiming", deep: 0 }),
    called: view({ phase: "claiming" }),
    goal: view({ rows: [null] }),
  };
  for (const [lesson, position] of Object.entries(positions)) assert.equal(lessonsIn(position)[0], lesson);
  assert.deepEqual([lessonsIn(view({ phase: "paused" })), lessonsIn(view({ started: false }))], [[], []]);
});

test("a lesson comes again until it has been up long enough to read, and then never", () => {
  let saved = [];
  const tutor = new Tutor([], (learnt) => (saved = learnt));
  const [flip, paused] = [view({ phase: "flipping" }), view({ phase: "paused" })];
  const taught = [tutor.teach(flip, 0), tutor.teach(paused, 1999), tutor.teach(flip, 3000), tutor.teach(paused, 5000)];
  assert.deepEqual(taught, ["flip", undefined, "flip", undefined]);
  assert.equal(new Tutor(saved, () => {}).teach(flip, 0), undefined);
  tutor.startAgain();
  assert.deepEqual([saved, tutor.teach(flip, 6000)], [[], "flip"]);
});

test("a lesson gives way to a more pressing one once it is read, and to the next in time", () => {
  const tutor = new Tutor([], () => {});
  const wraps = view({ rows: ["AS"], piles: ["KD", "5C"] });
  const taught = [tutor.teach(view(), 0), ...[1999, 2000, 9999, 10_000].map((now) => tutor.teach(wraps, now))];
  assert.deepEqual(taught, ["play", "play", "wrap", "wrap", "goal"]);
});

test("each change has its cue, and a view that only confirms a play has none", () => {
  const played = view({ rows: [null, "2C"], piles: ["7S", "TC"], played: 2 });
  const steps = [
    [view(), played, "mine"],
    [played, played, undefined],
    [view(), view({ piles: ["9H", "TC"], played: 2 }), "theirs"],
    [view({ phase: "waiting" }), view({ phase: "flipping" }), "found"],
    [view({ phase: "flipping" }), view(), "flip"],
    [view(), view({ phase: "claiming" }), "call"],
    [view(), view({ phase: "paused" }), "paused"],
    [view(), view({ phase: "paused", me: { connected: false } }), undefined],
    [view(), view({ phase: "finished", winner: "ana" }), "won"],
    [view(), view({ phase: "finished", winner: "bea" }), "lost"],
    [view(), view({ phase: "finished" }), undefined],
  ];
  assert.deepEqual(
    steps.map(([before, after]) => cueFor(before, after)),
    steps.map((step) => step[2]),
  );
});

test("a search starts again by itself only when it failed through no fault of the player's", () => {
  const paired = { opponent: "anyone", started: false };
  const again = (ending, ready = false) =>
    stoodUp(view({ ...paired, phase: "flipping", me: { ready } }), view({ ...paired, phase: "finished", ...ending }));
  assert.ok(again({ why: "no_show" }, true));
  assert.ok(again({ why: "declined", ended_by: "bea" }));
  assert.ok(again({ why: "left" }));
  assert.ok(!again({ why: "no_show" }));
  assert.ok(!again({ why: "declined", ended_by: "ana" }));
  assert.ok(!again({ why: "declined", ended_by: "bea", offered_by: "ana" }));
  assert.ok(!again({ why: "declined", ended_by: "bea", opponent: "friend" }));
  assert.ok(!again({ why: "idle", started: true }));
});

test("a long name is cut between letters, never inside one", () => {
  const family = "👩‍👩‍👧";
  assert.equal(rival(view({ name: family.repeat(17) })), `${family.repeat(15)}…`);
  assert.equal(rival(view({ name: family.repeat(16) })), family.repeat(16));
});
