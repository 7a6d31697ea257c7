// The edits that wait in a browser, made again on a deck that may have them already.

import assert from "node:assert/strict";
import { test } from "node:test";

import { applied, bare, editOf } from "../../clients/web/decks/changes.js";

const dare = (text) => ({ text, intensity: "suave" });

test("changing or deleting a repeat leaves its twin, even if the save's answer was lost", () => {
  const saved = ["Sing", "Hop", "Sing"].map(dare);
  for (const [now, texts] of [
    [undefined, ["Hop", "Sing"]],
    [dare("Hum"), ["Hum", "Hop", "Sing"]],
  ]) {
    const edits = [editOf(saved, saved[0], now)];
    const once = applied(saved, edits).map(bare);
    assert.deepEqual(once, texts.map(dare));
    assert.deepEqual(applied(once, edits).map(bare), once);
  }
});
