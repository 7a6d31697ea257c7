import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import ts from "typescript";

import * as exported from "../../clients/web/client.js";
import { json, world } from "./fakes.js";

const text = readFileSync(new URL("../../clients/web/client.d.ts", import.meta.url), "utf8");
const { statements } = ts.createSourceFile("client.d.ts", text, ts.ScriptTarget.Latest);
const names = (nodes) => nodes.flatMap(({ name }) => name?.text ?? []).sort();

test("the declared classes and functions are the exported ones", () => {
  const values = statements.filter((node) => ts.isClassDeclaration(node) || ts.isFunctionDeclaration(node));
  const isExported = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;
  assert.deepEqual(names(values.filter(isExported)), Object.keys(exported).sort());
});

test("the declared members are the real ones", async (t) => {
  const { client } = await world(t, { answers: [json({})] });
  for (const object of [client, client.table("t"), client.match("m")]) {
    const declared = statements.find(({ name }) => name?.text === object.constructor.name);
    const real = [...Object.keys(object), ...Object.getOwnPropertyNames(object.constructor.prototype)];
    const own = (list) => list.filter((name) => !["constructor", "on", "#private"].includes(name)).sort();
    assert.deepEqual(own(names(declared.members)), own(real));
  }
});
