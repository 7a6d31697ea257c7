// Writes api.d.ts from the API's documents, and client.d.ts from client.js. With --check it writes
// nothing, and fails if either is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const path = (name) => fileURLToPath(new URL(`../../functions/${name}`, import.meta.url));
const [API, CLIENT, DECLARATIONS] = ["api.d.ts", "client.js", "client.d.ts"].map((name) =>
  path(`../clients/web/${name}`),
);
const read = (file) => readFileSync(file, "utf8");
const schemasOf = (name) => JSON.parse(read(path(`docs/dealt_docs/${name}.json`))).components.schemas;
const SCHEMAS = { ...schemasOf("asyncapi"), ...schemasOf("openapi") };

/** These schemas and all that they refer to, as the namespace `Api`. */
async function namespace(names) {
  const wanted = new Set(names);
  for (const name of wanted) {
    for (const [, other] of JSON.stringify(SCHEMAS[name] ?? {}).matchAll(/schemas\/(\w+)/g)) wanted.add(other);
  }
  const sorted = [...wanted].filter((name) => name in SCHEMAS).sort();
  const schemas = Object.fromEntries(sorted.map((name) => [name, SCHEMAS[name]]));
  const document = { openapi: "3.1.0", info: { title: "Dealt", version: "1" }, components: { schemas } };
  const nodes = await openapiTS(structuredClone(document), { defaultNonNullable: false, silent: true });
  const components = astToString(nodes.filter(({ name }) => name?.text === "components"));
  const aliases = sorted.map((name) => `export type ${name} = components["schemas"]["${name}"];\n`);
  return `declare namespace Api {\n${components}${aliases.join("")}}\n`;
}

/** Compiles client.js strictly and with no DOM, since an app has none. */
function declarations(api) {
  const options = {
    allowJs: true,
    checkJs: true,
    strict: true,
    declaration: true,
    emitDeclarationOnly: true,
    skipLibCheck: true,
    outDir: "unused",
    module: ts.ModuleKind.ES2022,
    target: ts.ScriptTarget.ES2022,
    lib: ["lib.es2022.d.ts"],
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file === API ? api : read(file));
  const program = ts.createProgram(
    [CLIENT, API, fileURLToPath(new URL("platform.d.ts", import.meta.url))],
    options,
    host,
  );
  const faults = ts.getPreEmitDiagnostics(program);
  if (faults.length) console.error(ts.formatDiagnostics(faults, host)); // eslint-disable-line no-console
  if (faults.length) process.exitCode = 1;
  let emitted = "";
  program.emit(undefined, (_, text) => (emitted = text));
  return emitted;
}

const made = (source) => `// Generated from ${source} by \`make contract\`. Do not edit.\n\n`;
const api = made("openapi.json and asyncapi.json") + (await namespace(Object.keys(SCHEMAS)));
const emitted = declarations(api);
// An app copies only client.js and this file, so it carries the API's types that it names.
const named = [...emitted.matchAll(/\bApi\.(\w+)/g)].map(([, name]) => name);
const client = made("client.js") + emitted + (await namespace(named));

for (const [file, text] of Object.entries({ [API]: api, [DECLARATIONS]: client })) {
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (read(file) !== text) throw new Error(`${file} is out of date: run \`make contract\``);
}
