// Which sequel an ended table offers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { sequelOffer } from "../../clients/sdk/src/index.js";

const invitedTo = (...tables) => ({
  view: { sequel: "c", earlier_sequels: ["b", "a"] },
  client: { pages: async () => [{ items: [], invitations: tables.map((table) => ({ table })) }] },
  seat: () => null,
});

test("an ended table offers the latest of its sequels that still invites me", async () => {
  assert.equal((await sequelOffer(invitedTo("a", "c"))).table, "c");
  assert.equal((await sequelOffer(invitedTo("other", "a", "b"))).table, "b");
});
