import assert from "node:assert/strict";
import { test } from "node:test";

import { heard, world } from "./fakes.js";

for (const [random, first] of [
  [0, 100],
  [1, 200],
]) {
  test(`each failure doubles the wait, which jitter ${random} starts at ${first} ms`, async (t) => {
    const { client, sockets, pass } = await world(t, { random: () => random });
    client.connect();
    await pass(0);
    for (const wait of [first, first * 2, first * 4]) {
      const dialled = sockets.length;
      sockets.at(-1).onclose();
      await pass(wait - 1);
      assert.equal(sockets.length, dialled);
      await pass(1);
      assert.equal(sockets.length, dialled + 1);
    }
    assert.equal(new Set(sockets.map(({ url }) => url)).size, 4, "a new ticket each time");
  });
}

test("a quiet socket is pinged, and stays while it answers", async (t) => {
  const { client, sockets, answer, pass } = await world(t);
  client.connect();
  const socket = await answer();
  for (let beat = 0; beat < 15; beat++) {
    await pass(45_000);
    assert.deepEqual(socket.take(), [{ action: "ping" }]);
    socket.receive({ type: "pong" });
  }
  assert.equal(sockets.length, 1);
});

test("a socket that died in silence is replaced, and its late close changes nothing", async (t) => {
  const { client, sockets, answer, pass } = await world(t);
  const online = heard(client, "online");
  client.connect();
  const dead = await answer();
  for (const wait of [45_000, 8_000, 200]) await pass(wait);
  await answer();
  dead.onclose();
  assert.deepEqual([dead.closed, sockets.length, online], [true, 2, [true, false, true]]);
});

test("a socket that the server has forgotten is replaced", async (t) => {
  const { client, sockets, answer, pass } = await world(t);
  client.connect();
  (await answer()).receive({ type: "error", code: "unauthorized" });
  await pass(200);
  assert.equal(sockets.length, 2);
});

test("connecting twice opens one socket, and disconnecting stops all dialling", async (t) => {
  const { client, sockets, answer, pass } = await world(t);
  client.connect();
  client.connect();
  (await answer()).onclose();
  client.disconnect();
  await pass(60_000);
  assert.equal(sockets.length, 1);
});
