// Plays with the installed package and the docs' examples, against the server at DEALT_URL.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DealtClient, inRows, MatchScene, sides } from "dealt-sdk";
import { createElement, StrictMode } from "react";
import { create } from "react-test-renderer";

import App from "./App.tsx";

const baseUrl = process.env.DEALT_URL;

async function until(check) {
  for (;;) {
    const found = check();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

async function players(t, ...names) {
  const clients = names.map(() => new DealtClient({ baseUrl }));
  t.after(() => clients.forEach((client) => client.disconnect()));
  await Promise.all(clients.map((client, at) => client.signUp({ name: names[at] })));
  return clients;
}

test("the guide's app serves a card, and the bot answers and serves one back", async (t) => {
  const screen = create(createElement(StrictMode, null, createElement(App)));
  t.after(() => screen.unmount());
  const shown = (type) => (screen.toJSON() ? screen.root.findAllByType(type).map(({ props }) => props) : []);
  const button = (title) => shown("Button").find((one) => one.title.startsWith(title) && !one.disabled);
  const tap = async (title) => (await until(() => button(title))).onPress();
  const sees = (text) => until(() => shown("Text").some(({ children }) => text.test(children)));
  await tap("Play");
  await tap("Serve to");
  await sees(/^Served to/);
  await tap("Accept");
  await sees(/ → Ana: Pending$/);
});

test("a table is played from its invite to its summary", async (t) => {
  const [ana, bea] = await players(t, "Ana", "Bea");
  assert.deepEqual([ana.me.time_zone, ana.me.locale, ana.me.terms_version], ["America/New_York", "en", "1"]);
  const { id, invite } = await ana.post("/v1/tables", { deck: "piso", term: "night" });
  await bea.post("/v1/tables/join", { link: invite.link });
  const [hers, theirs] = [ana.table(id), bea.table(id)];
  t.after(() => [hers, theirs].forEach((table) => table.close()));
  const { hand } = await hers.request("POST", "/start");
  assert.equal(await hers.act(hand[0], "serve", { to: bea.me.id }), "Served to Bea");

  const card = await until(() => theirs.card(hand[0].id));
  await theirs.play(card, "accept");
  await theirs.say(card, { text: "On it" });
  await until(() => hers.unseenNotes[0]?.text === "On it");
  await theirs.play(card, "fulfil");
  await fetch(`${baseUrl}/_dev/clock`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ advance_seconds: 13 * 3600 }),
  });
  assert.deepEqual((await until(() => hers.view.summary)).most_done, [bea.me.id]);
});

test("a match is played to its winner", async (t) => {
  const [ana, bea] = await players(t, "Ana", "Bea");
  const { id, invite } = await ana.post("/v1/matches", { opponent: "friend" });
  await bea.post("/v1/matches/join", { link: invite.link });
  const scenes = [ana, bea].map((client) => new MatchScene(client, id));
  for (const scene of scenes) t.after(scene.watch());

  // Bea plays only when Ana cannot, so that the match is short.
  const plays = (scene) => sides(scene.view)[0].rows.some(({ top }) => top && scene.play(top));
  const turningUp = (scene) => sides(scene.view)[0].rows.some(({ top, size }) => size && !top);
  await until(() => {
    if (!scenes.every(({ board }) => board)) return scenes.every(({ result }) => result);
    if (!plays(scenes[0]) && !turningUp(scenes[0]) && !turningUp(scenes[1])) plays(scenes[1]);
    for (const scene of scenes) if (scene.board?.act?.action !== "take") scene.press();
  });
  const [{ view }, { view: other }] = scenes;
  const winner = view.players.find((player) => player.id === view.winner);
  assert.deepEqual([view.reason, other.winner, inRows(winner) + winner.stock], ["out", view.winner, 0]);
  await until(() => scenes[0].result.score?.won + scenes[0].result.score?.lost === 1);
});
