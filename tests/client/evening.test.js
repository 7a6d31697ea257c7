// What a match's screen says and does: the call, a return, an offer, and an evening.

import assert from "node:assert/strict";
import { test } from "node:test";

import { matchLine, MatchScene, matchWelcome, setLanguage } from "../../clients/sdk/src/index.js";
import { at, heard, json, world } from "./fakes.js";

const rows = (count) => [{ top: count ? "2C" : null, size: count }];
const player = (id, cards, rest) => ({ id, name: id.toUpperCase(), connected: true, rows: rows(cards), ...rest });
const alone = { watchers: [], line: [], wins: [], up_next: [], next_at: null };

function view(version, { mine = 5, theirs = 5, ana, bea, piles = [9, 4], ...rest } = {}) {
  return {
    ...{ id: "m", version, round: 1, seat: 0, phase: "playing", started: true, opponent: "friend", now: at(0) },
    players: [player("ana", mine, ana), player("bea", theirs, bea)],
    piles: piles.map((size) => ({ top: "9D", size })),
    evening: alone,
    ...rest,
  };
}

async function looking(t, first, ...answers) {
  const made = await world(t, { answers: [json(first), ...answers] });
  setLanguage("en");
  made.client.preferences.set("learnt", ["play", "goal", "stuck", "call", "called", "round"]);
  const scene = new MatchScene(made.client, "m");
  t.after(scene.watch());
  await made.pass(0);
  const socket = await made.answer();
  const show = (match) => socket.receive({ type: "match", match });
  show(first);
  socket.take();
  return { ...made, scene, socket, show, cues: heard(scene, "cue") };
}

const nextRound = view(2, { round: 2, phase: "flipping", last_round: { how: "claimed", smaller_to: "ana" } });

test("the call is a tap on the smaller pile, which the caller feels at once and only once", async (t) => {
  const { scene, socket, show, cues } = await looking(t, view(1, { phase: "claiming", mine: 0 }));
  assert.deepEqual([scene.board.call, scene.slap(0), socket.take()], [1, false, []]);
  assert.deepEqual([scene.slap(1), socket.take()], [true, [{ action: "claim", match: "m" }]]);
  show(nextRound);
  assert.deepEqual([cues, scene.board.shout], [["refused", "slap"], "¡Crapette!"]);
});

test("the other phone feels the call too, and cannot make it", async (t) => {
  const { scene, show, cues } = await looking(t, view(1, { phase: "claiming", theirs: 0 }));
  assert.equal(scene.slap(1), false);
  show(nextRound);
  assert.deepEqual([cues, scene.board.shout], [["slap"], "¡Crapette!"]);
});

test("whoever comes back is told what was played meanwhile, even if it all arrives at once", async (t) => {
  const { scene, show, pass } = await looking(t, view(1));
  await pass(4000);
  show(view(2, { theirs: 4 }));
  show(view(3, { theirs: 3 }));
  show(view(4, { theirs: 3, phase: "paused", paused_by: ["ana"], resume_at: at(3000) }));
  assert.equal(scene.board.status, "You were cut off. BEA played 2 cards before the pause, and they stand.");
});

test("whoever looks away as soon as the rival has sat down is told that the match waited", async (t) => {
  const waiting = { phase: "waiting", started: false, players: [player("ana", 0)] };
  const { scene, show, pass } = await looking(t, view(1, waiting));
  await pass(4000);
  show(view(2));
  show(view(3, { phase: "paused", paused_by: ["ana"], resume_at: at(3000) }));
  assert.match(scene.board.status, /waited for you/);
});

test("a rematch that is accepted asks only for Ready", async (t) => {
  const offer = { started: false, phase: "flipping", offer: "rematch", offered_by: "bea" };
  const { scene, show } = await looking(t, view(1, { ...offer, ana: { awaited: true } }));
  assert.deepEqual([scene.board.act.label, scene.board.panel.out], ["Accept", "No, thanks"]);
  show(view(2, offer));
  assert.deepEqual([scene.board.act.label, scene.board.panel.out], ["Ready!", undefined]);
});

test("a match that is slow to start counts down once somebody waits in line", async (t) => {
  const unstarted = { started: false, phase: "flipping", ends_at: at(20_000) };
  const { scene, show } = await looking(t, view(1, unstarted));
  assert.doesNotMatch(scene.board.status, /0:20/);
  show(view(2, { ...unstarted, evening: { ...alone, watchers: [{ id: "cai", name: "CAI" }], line: ["cai"] } }));
  assert.match(scene.board.status, /0:20/);
});

test("a rival who is deleted leaves no score of nil all", async (t) => {
  const won = view(1, { phase: "finished", winner: "ana", reason: "resigned" });
  const { scene } = await looking(t, won, json({ won: 0, lost: 0 }));
  assert.equal(scene.result.scored, false);
});

test("a watcher is told their place, and is taken to the next match", async (t) => {
  const watchers = [{ id: "ana", name: "ANA", connected: true }];
  const seen = { seat: null, players: [player("cai", 5), player("bea", 5)] };
  const evening = { ...alone, watchers, line: ["ana"] };
  const { scene, show, pass } = await looking(t, view(1, { ...seen, evening }), json({ id: "n" }));
  const gone = heard(scene, "go");
  assert.deepEqual([scene.board.status, scene.evening.line.label], ["You play the winner", "Leave the line"]);
  show(view(2, { ...seen, evening, phase: "finished", winner: "bea", next: "n" }));
  await pass(0);
  assert.deepEqual(gone, [{ screen: "match", match: "n" }]);
});

test("home threatens a loss only while the other waits", () => {
  setLanguage("en");
  const gone = { connected: false };
  const badges = [{ ana: gone }, { ana: gone, bea: gone }].map(
    (who) => matchLine(view(1, { phase: "paused", ...who }), 0).badge,
  );
  assert.deepEqual(badges, ["Go back now, or lose", "Go back to it"]);
});

test("a link offers the seat, or watching, or says that it is over", () => {
  setLanguage("en");
  const welcomes = [
    ["open", true],
    ["full", true],
    ["over", true],
    ["over", false],
  ].map(([state, can_watch]) => matchWelcome({ name: "Ana", players: ["Ana", "Bea"], state, can_watch }));
  assert.deepEqual(
    welcomes.map(({ label }) => label),
    ["Take a seat", "Watch", "Watch", null],
  );
  assert.equal(welcomes[3].detail, "This match of Ana's is over.");
});
