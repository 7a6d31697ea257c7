import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";

const STATIC = new URL("../../clients/web/", import.meta.url);

function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(new URL(file, STATIC), "utf8"));
  return importedFiles.map(({ fileName }) => posix.join(posix.dirname(file), fileName));
}

const modules = readdirSync(STATIC, { recursive: true }).filter((file) => file.endsWith(".js"));
const GRAPH = Object.fromEntries(modules.map((file) => [file, importsOf(file)]));

function circleIn(graph) {
  const cleared = new Set();
  function walk(file, trail) {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    cleared.add(file);
    return graph[file].map((next) => walk(next, [...trail, file])).find(Boolean);
  }
  return Object.keys(graph)
    .map((file) => walk(file, []))
    .find(Boolean);
}

test("no imports run in a circle", () => assert.equal(circleIn(GRAPH)?.join(" → "), undefined));

test("a circle would be found", () => assert.ok(circleIn({ ...GRAPH, "store.js": ["main.js"] })));

test("client.js imports nothing", () => assert.deepEqual(GRAPH["client.js"], []));

test("the widgets know no area and no player", () => {
  const used = modules.filter((file) => file.startsWith("ui/")).flatMap((file) => GRAPH[file]);
  const outside = new Set(used.filter((file) => !file.startsWith("ui/")));
  assert.deepEqual([...outside].sort(), ["client.js", "storage.js", "store.js"]);
});
