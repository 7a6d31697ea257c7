// Writes the SDK's api.d.ts from the API's documents. With --check it writes nothing, and fails if
// that file is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const TYPES = new URL("../../clients/sdk/src/api.d.ts", import.meta.url);
const JSON_TYPE = "application/json";

/** An open enum's known values are a union here, so that an editor offers them and a misspelt one fails. */
const closed = (_, value) => (value?.["x-extensible-enum"] ? { ...value, enum: value["x-extensible-enum"] } : value);
const document = (name) =>
  JSON.parse(readFileSync(new URL(`../../functions/docs/dealt_docs/${name}.json`, import.meta.url), "utf8"), closed);
const [http, socket] = [document("openapi"), document("asyncapi")];
const lastOf = ({ $ref }) => $ref.split("/").at(-1);

async function schemas() {
  const all = { ...socket.components.schemas, ...http.components.schemas };
  const names = Object.keys(all).sort();
  const sorted = Object.fromEntries(names.map((name) => [name, all[name]]));
  const whole = { openapi: "3.1.0", info: http.info, components: { schemas: sorted } };
  const nodes = await openapiTS(whole, { defaultNonNullable: false, silent: true });
  // One of the schemas is called Record.
  const components = astToString(nodes.filter(({ name }) => name?.text === "components")).replace(
    /\bRecord</g,
    "globalThis.Record<",
  );
  return components + names.map((name) => `export type ${name} = components["schemas"]["${name}"];\n`).join("");
}

function body({ requestBody }) {
  if (!requestBody) return "[]";
  const schema = requestBody.content[JSON_TYPE]?.schema;
  return `[body${requestBody.required ? "" : "?"}: ${schema?.$ref ? lastOf(schema) : "ArrayBuffer | ArrayBufferView"}]`;
}

const successes = ({ responses }) => Object.entries(responses).flatMap(([code, one]) => (code < "300" ? one : []));
const answer = ({ content }) => (content ? lastOf(content[JSON_TYPE].schema) : "null");

/** Those that answer with a page for people are left out. */
function routes() {
  const methods = ["GET", "POST", "PUT", "PATCH", "DELETE"].map((method) => {
    const lines = Object.entries(http.paths).flatMap(([path, { [method.toLowerCase()]: route }]) => {
      if (!route || successes(route).some(({ content }) => content && !content[JSON_TYPE])) return [];
      const answers = [...new Set(successes(route).map(answer))].join(" | ");
      return `        /** ${route.summary} */\n        "${path}": { body: ${body(route)}; answer: ${answers} };\n`;
    });
    return `    ${method}: {\n${lines.join("")}    };\n`;
  });
  return `export interface Routes {\n${methods.join("")}}\n`;
}

function frames(name, operation) {
  const payloads = socket.operations[operation].messages.map((one) => socket.components.messages[lastOf(one)].payload);
  return `export type ${name} = ${payloads.map(lastOf).join(" | ")};\n`;
}

const text = [
  "// Generated from openapi.json and asyncapi.json by `make contract`. Do not edit.\n\n",
  await schemas(),
  frames("ClientFrame", "fromClient"),
  frames("ServerFrame", "toClient"),
  routes(),
].join("");

if (!process.argv.includes("--check")) writeFileSync(TYPES, text);
else if (readFileSync(TYPES, "utf8") !== text) throw new Error("api.d.ts is out of date: run `make contract`");
