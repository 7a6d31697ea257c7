import assert from "node:assert/strict";
import { test } from "node:test";

import { NOON, at, heard, json, problem, tableView, world } from "./fakes.js";

const keys = (requests) => requests.map(({ headers }) => headers["Idempotency-Key"]);

test("a lost answer, a 503 and the gateway's throttle are retried under one key", async (t) => {
  const answers = [
    new Error("lost"),
    problem(503, "busy"),
    json({ message: "Too Many Requests" }, 429),
    json({ id: "t" }),
  ];
  const { client, requests, outcome } = await world(t, { answers });
  assert.deepEqual(await outcome(client.post("/v1/tables", { deck: "piso" })), { id: "t" });
  assert.equal(requests.length, 4);
  assert.equal(new Set(keys(requests)).size, 1);
  assert.match(keys(requests)[0], /^\w{8,}$/);
  assert.equal(requests[3].headers.Authorization, "Bearer secret");
});

test("two actions in the same millisecond have different keys", async (t) => {
  const { client, requests } = await world(t, { answers: [json({}), json({})], random: Math.random });
  await Promise.all([client.post("/v1/tables"), client.post("/v1/tables")]);
  assert.equal(new Set(keys(requests)).size, 2);
});

test("a request that hangs is dropped, and after four tries the error is `network`", async (t) => {
  const hang = ({ signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));
  const { client, requests, outcome } = await world(t, { answers: Array(5).fill(hang) });
  assert.equal((await outcome(client.get("/v1/tables"))).code, "network");
  assert.equal(requests.length, 4);
});

test("a refusal is not retried, and carries its code, detail and wait", async (t) => {
  const { client, requests, outcome } = await world(t, {
    answers: [problem(429, "rate_limited", { "Retry-After": "3" })],
  });
  const { code, detail, status, retryAfter } = await outcome(client.post("/v1/tables/join", { code: "7K2M" }));
  assert.deepEqual([code, detail, status, retryAfter], ["rate_limited", "why rate_limited", 429, 3]);
  assert.equal(requests.length, 1);
});

test("a sign-in code is never sent twice", async (t) => {
  const { client, requests, outcome } = await world(t, { token: null, answers: [new Error("lost"), json({})] });
  assert.equal((await outcome(client.requestCode("a@example.com"))).code, "network");
  assert.equal(requests.length, 1);
});

test("signing up stores the token, and a 401 forgets it", async (t) => {
  const answers = [json({ player: { id: "bea" }, token: "new" }, 201), problem(401, "unauthorized")];
  const { client, kept, outcome } = await world(t, { token: null, answers });
  const signedOut = heard(client, "signedOut");
  assert.deepEqual(await client.signUp({ name: "Bea" }), { id: "bea" });
  assert.equal(kept.get("dealt.token"), "new");
  await outcome(client.get("/v1/me"));
  assert.deepEqual([kept.size, client.signedIn, signedOut.length], [0, false, 1]);
});

test("a deletion whose answer was lost still succeeds", async (t) => {
  const { client, outcome } = await world(t, { answers: [new Error("lost"), problem(401, "unauthorized")] });
  assert.equal(await outcome(client.deleteAccount()), undefined);
  assert.equal(client.signedIn, false);
});

test("a file's bytes go as they are", async (t) => {
  const { client, requests } = await world(t, { answers: [json({})] });
  const bytes = new Uint8Array([0xff, 0xfe]);
  await client.post("/v1/decks/import", bytes);
  assert.equal(requests[0].body, bytes);
  assert.equal(requests[0].headers["Content-Type"], "application/octet-stream");
});

test("a list follows its cursors", async (t) => {
  const { client, requests } = await world(t, {
    answers: [json({ items: [1], cursor: "c" }), json({ items: [2], cursor: null })],
  });
  assert.deepEqual(await client.list("/v1/tables"), [1, 2]);
  assert.equal(requests[1].url, "https://api/v1/tables?cursor=c");
});

test("the time is the server's, however it leaps", async (t) => {
  const { client, pass } = await world(t, { answers: [json({ now: at(0) }), json({ now: at(9e8) })] });
  await client.get("/v1/tables/t");
  await pass(500);
  assert.equal(client.now(), NOON + 500);
  await client.get("/v1/tables/t");
  assert.equal(client.now(), NOON + 9e8);
});

test("a table keeps its highest version, and fetches only what is newer", async (t) => {
  const slow = {};
  const view = tableView;
  const answers = [new Promise((resolve) => (slow.resolve = resolve)), view(5), view(6)];
  const { client, requests, answer, pass } = await world(t, { answers });
  const table = client.table("t");
  const views = heard(table, "view");
  const socket = await answer();
  await pass(0);
  slow.resolve(view(4));
  for (const [id, version] of [
    ["t", 5],
    ["other", 9],
    ["t", 6],
  ])
    socket.receive({ type: "table", id, version });
  await pass(0);
  assert.deepEqual(
    views.map(({ version }) => version),
    [5, 6],
  );
  assert.equal(requests.filter(({ method }) => method === "GET").length, 3);
});

test("after a restore a table takes a lower version, unless a view has overtaken it", async (t) => {
  const slow = {};
  slow.promise = new Promise((resolve) => (slow.resolve = resolve));
  const answers = [tableView(9), tableView(6), tableView(3), slow.promise, tableView(5)];
  const { client, pass } = await world(t, { answers });
  const table = client.table("t");
  const views = heard(table, "view");
  await pass(0);
  await table.refresh();
  await table.play({ id: "c" }, "accept");
  const overtaken = table.play({ id: "d" }, "accept");
  await table.refresh();
  slow.resolve(tableView(4));
  await overtaken;
  assert.deepEqual(
    views.map(({ version }) => version),
    [9, 6, 3, 5],
  );
});

test("with no secure source, a sign-up or a sign-in has no key and one try", async (t) => {
  t.mock.getter(globalThis, "crypto", () => undefined);
  const answers = [new Error("lost"), new Error("lost"), new Error("lost"), json({})];
  const { client, requests, outcome } = await world(t, { answers });
  await outcome(client.signUp({ name: "Bea" }));
  await outcome(client.signInWithLink("code"));
  await outcome(client.post("/v1/tables"));
  assert.deepEqual(keys(requests).map(Boolean), [false, false, true, true]);
});

for (const [name, send, answer] of [
  ["a deletion", (client) => client.delete("/v1/decks/d"), null],
  ["a PUT", (client) => client.put("/v1/me/blocks/p"), null],
  ["a sign-up", (client) => client.signUp({ name: "Bea" }), { player: {}, token: "bea.1" }],
  ["a sign-in", (client) => client.signIn("a@example.com", "123456"), { player: {}, token: "bea.1" }],
]) {
  test(`${name} whose answer is lost is retried under one long key`, async (t) => {
    const { client, requests, outcome } = await world(t, { answers: [new Error("lost"), json(answer)] });
    await outcome(send(client));
    const [first, second] = keys(requests);
    assert.ok(first.length >= 24 && first === second);
  });
}

test("a deletion of the account with a session that had already ended claims nothing", async (t) => {
  const { client, outcome } = await world(t, { answers: [problem(401, "unauthorized")] });
  assert.equal((await outcome(client.deleteAccount())).status, 401);
});

test("a sign-up records the terms that the app showed, and survives a zone that the server lacks", async (t) => {
  const unknown = json({ code: "invalid", field: "time_zone" }, 422);
  const answers = [unknown, json({ player: {}, token: "bea.1" }, 201)];
  const { client, requests } = await world(t, { token: null, answers });
  client.config.set({ terms_version: "6" });
  await client.signUp({ name: "Bea" });
  const [first, second] = requests.map(({ body }) => JSON.parse(body));
  assert.deepEqual([first.terms_version, typeof first.time_zone, "time_zone" in second], ["6", "string", false]);
});

test("an app is too old only below the server's oldest version", async (t) => {
  const { launch } = await world(t);
  const tooOld = (appVersion) => {
    const client = launch({ appVersion });
    client.config.set({ oldest_app_version: "2.10" });
    return client.tooOld;
  };
  assert.deepEqual(["2.9.9", "2.10.0", "10.0.0", undefined].map(tooOld), [true, false, false, false]);
});
