import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";

const CLIENTS = new URL("../../clients/", import.meta.url);

function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(new URL(file, CLIENTS), "utf8"));
  return importedFiles.map(({ fileName: name }) =>
    name.startsWith(".") ? posix.join(posix.dirname(file), name) : name,
  );
}

const modules = ["web", "sdk/src"]
  .flatMap((folder) => readdirSync(new URL(folder, CLIENTS), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => file.endsWith(".js"));
const GRAPH = Object.fromEntries(modules.map((file) => [file, importsOf(file)]));

function circleIn(graph) {
  const cleared = new Set();
  function walk(file, trail) {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    cleared.add(file);
    return (graph[file] ?? []).map((next) => walk(next, [...trail, file])).find(Boolean);
  }
  return Object.keys(graph)
    .map((file) => walk(file, []))
    .find(Boolean);
}

test("no imports run in a circle", () => assert.equal(circleIn(GRAPH)?.join(" → "), undefined));

test("a circle would be found", () => assert.ok(circleIn({ ...GRAPH, "web/store.js": ["web/main.js"] })));

test("the SDK imports nothing from outside, but for React in its hooks", () => {
  const foreign = (file) => GRAPH[file].filter((used) => !used.startsWith("sdk/")).map((used) => `${file}: ${used}`);
  assert.deepEqual(modules.filter((file) => file.startsWith("sdk/")).flatMap(foreign), ["sdk/src/react.js: react"]);
});

test("the widgets know no area and no player", () => {
  const used = modules.filter((file) => file.startsWith("web/ui/")).flatMap((file) => GRAPH[file]);
  const outside = new Set(used.filter((file) => !file.startsWith("web/ui/")));
  assert.deepEqual([...outside].sort(), ["web/sdk.js", "web/storage.js", "web/store.js"]);
});
