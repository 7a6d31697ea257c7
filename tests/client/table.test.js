// How a table's view is sorted and worded.

import assert from "node:assert/strict";
import { test } from "node:test";

import { nameAt } from "../../clients/sdk/src/dealt/cards.js";
import { wordFor } from "../../clients/sdk/src/dealt/chat.js";
import { practiceIsDone, practiceLesson, practiceNews } from "../../clients/sdk/src/dealt/practice.js";
import { sections } from "../../clients/sdk/src/dealt/sections.js";
import { storyRows } from "../../clients/sdk/src/dealt/story.js";
import { setLanguage } from "../../clients/sdk/src/words/language.js";

setLanguage("en");

const card = (id, more) => ({
  ...{ id, text: `Dare ${id}`, state: "pending", served_by: "me", sender: "me", target: "bot" },
  ...{ counters: 0, actions: [], ...more },
});
const view = (cards, more) => ({ me: "me", cards, hand: [card("held")], knocks: [], invited: [], ...more });

test("the practice bot's four answers are each explained, and then the practice ends", () => {
  const answers = [
    [card("a"), /accepted/],
    [card("b", { state: "waiting", counters: 1, sender: "bot", target: "me" }), /Counter!/],
    [card("c", { state: "shielded" }), /shield/],
    [card("d", { state: "refused" }), /stole/],
  ];
  answers.forEach(([, said], at) => {
    const seen = view(answers.slice(0, at + 1).map(([played]) => played));
    assert.match(practiceNews(seen), said);
    assert.equal(practiceIsDone(seen), at === 3);
  });
  assert.match(practiceLesson(view([card("a")], { hand: [] })), /End the practice/);
});

test("cards and entries that are hidden from the reader fold into one line", () => {
  const theirs = { sender: "ana", target: "bea" };
  const seen = view([card("a", theirs), card("b", { ...theirs, text: null }), card("c", { ...theirs, text: null })]);
  const [{ folded }] = sections(seen);
  assert.deepEqual([folded.label, folded.cards.length], ["Between the others · 3", 1]);
  assert.match(folded.hidden, /^2 cards are hidden/);

  const items = ["b", "c", "b", "a", "c"].map((about, id) => ({ id, card: about }));
  const rows = storyRows({ view: seen, story: { value: { items } } });
  assert.deepEqual(
    rows.map(({ hidden }) => hidden?.slice(0, 6)),
    ["3 move", undefined, "1 move"],
  );
});

test("somebody who has left and knocks again is not their own namesake", () => {
  const inigo = { id: "i", name: "Íñigo" };
  assert.equal(nameAt(view([], { players: [inigo], knocks: [inigo] }), "i"), "Íñigo");
});

test("a word by chat leads to the card, and holds no dare", () => {
  const table = {
    ...{ id: "t", client: { baseUrl: "https://dealt.example" }, name: () => "Bea" },
    view: view([card("a", { state: "waiting", target: "bea" })], { status: "running", name: "Flat" }),
    seat: (id) => ({ unreachable: id === "bea" }),
  };
  const { text, link } = wordFor(table, "bea");
  assert.deepEqual([link, text.includes("Dare a")], ["https://dealt.example/table/t/a", false]);
  assert.equal(wordFor(table, "cai"), null);
});
