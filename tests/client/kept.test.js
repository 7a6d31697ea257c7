// Opening from what was kept, and knowing when the network has gone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { memory } from "../../clients/sdk/src/adapters.js";
import { freshness } from "../../clients/sdk/src/index.js";
import { heard, json, problem, tableView, world } from "./fakes.js";

const hang = ({ signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
const HAND = [{ id: "c", text: "Sing" }];

/** Ana has looked at a table, and closed the app. */
async function visited(t, answers = []) {
  const cache = memory();
  const made = await world(t, { token: "ana.1", cache, answers: [tableView(3, { hand: HAND }), ...answers] });
  const table = made.client.table("t");
  await made.pass(0);
  table.close();
  made.client.disconnect();
  return { ...made, stored: () => cache.getItem("dealt.kept-ana") };
}

test("on a network that hangs, the player and their hand are there at once, as last seen", async (t) => {
  const { launch, pass } = await visited(t, [hang, tableView(2)]);
  const client = launch();
  assert.equal((await client.restore()).id, "ana");
  const table = client.table("t");
  assert.deepEqual(table.view.hand, HAND);
  assert.match(freshness(table), /^As last seen/);
  await pass(0);
  assert.deepEqual([table.view.version, freshness(table)], [2, null], "the server's word beats a higher version");
  table.close();
});

test("what is kept is one account's, and one version's of the app", async (t) => {
  const { launch, kept } = await visited(t, [hang, hang, hang, hang]);
  const newer = launch({ appVersion: "2.1" });
  assert.deepEqual([(await newer.restore()).id, newer.kept.get("table/t")], ["ana", undefined]);
  kept.set("dealt.token", "bea.1");
  const other = launch();
  await other.restore({ id: "bea" });
  assert.equal(other.kept.get("table/t"), undefined);
});

for (const [how, answers, leave] of [
  ["signing out", [json(null)], (client) => client.signOut()],
  ["a session that ended elsewhere", [problem(401, "unauthorized")], (client) => client.refreshMe()],
  ["signing in as another", [], (client) => client.enter({ player: { id: "bea" }, token: "bea.1" })],
]) {
  test(`${how} erases it, and an answer on its way brings nothing back`, async (t) => {
    const late = {};
    const slow = new Promise((resolve) => (late.resolve = resolve));
    const { client, stored, pass, outcome } = await visited(t, [slow, ...answers]);
    assert.match(stored(), /Sing/);
    const table = client.table("t");
    await outcome(leave(client));
    table.close();
    late.resolve(tableView(4, { hand: HAND }));
    await pass(0);
    assert.equal(stored(), null);
  });
}

test("a table that is no longer the player's goes from the screen and the cache", async (t) => {
  const { client, stored, pass } = await visited(t, [problem(404, "not_found")]);
  const table = client.table("t");
  await pass(0);
  assert.deepEqual([table.view, table.error.code], [null, "not_found"]);
  assert.doesNotMatch(stored(), /Sing/);
});

test("a network that goes in silence is told within ten seconds, and so is its return", async (t) => {
  const { client, answer, pass, script } = await world(t, { answers: [tableView(1), tableView(1)] });
  const table = client.table("t");
  const socket = await answer();
  await pass(0);
  await pass(5000);
  assert.deepEqual([socket.take(), freshness(table)], [[{ action: "ping" }], null]);
  await pass(4000);
  assert.match(freshness(table), /^No connection/);
  script.push(tableView(1));
  socket.receive({ type: "pong" });
  assert.equal(freshness(table), null);
  table.close();
});

test("a screen that is left alone goes back to slow pings", async (t) => {
  const { client, answer, pass } = await world(t);
  client.attend();
  client.connect();
  const socket = await answer();
  let pings = 0;
  for (let second = 0; second < 3600; second += 5) {
    await pass(5000);
    if (socket.take().length) (pings++, socket.receive({ type: "pong" }));
  }
  assert.equal(pings, 300 / 5 + Math.floor(3300 / 45));
});

test("a Resign that could not be sent goes at the next launch, and once", async (t) => {
  const { client, launch, requests, script, pass } = await visited(t, [hang]);
  const match = client.match("m");
  client.disconnect();
  match.quit("resign");
  await pass(0);

  for (const expected of [1, 0]) {
    requests.length = 0;
    script.push(json({ id: "ana" }), json({ id: "ana" }));
    await launch().restore();
    await pass(0);
    assert.equal(requests.filter(({ url }) => url.endsWith("/m/resign")).length, expected);
  }
});

test("a match pauses in the background, and stays paused for a sheet that is still open", async (t) => {
  const appState = { currentState: "active", addEventListener: (_, listener) => (appState.set = listener) };
  const { client, answer } = await world(t, { appState, answers: [hang, hang] });
  const match = client.match("m");
  const socket = await answer();
  const actions = () => socket.take().map(({ action }) => action);
  const fronts = heard(client, "front");
  actions();
  appState.set("inactive");
  appState.set("background");
  assert.deepEqual(actions(), ["away"]);
  appState.set("active");
  assert.deepEqual(actions(), ["ping", "sync"]);
  match.away();
  appState.set("background");
  appState.set("active");
  assert.deepEqual(
    [actions(), fronts],
    [
      ["away", "ping"],
      [false, true, false, true],
    ],
  );
});
