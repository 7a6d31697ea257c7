// Where things lead, and wording on an engine with as little Intl as React Native's.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as sdk from "../../clients/sdk/src/index.js";

const LINK = `${"a".repeat(16)}-${"0".repeat(32)}`;

test("a notice, and a push as each platform hands it over, lead to the same card", () => {
  const data = { id: "n", kind: "served", table: "t", card: "c" };
  const forms = [data, { aps: {}, body: data }, { ...data, body: "Ana serves you" }, { message: { data } }];
  assert.deepEqual(new Set(forms.map(sdk.destinationOf).map(sdk.pathOf)), new Set(["/table/t/c"]));
});

test("what leads nowhere, or is no id, opens the inbox", () => {
  const odd = [null, "text", {}, { kind: "removed", table: "t" }, { kind: "served", table: "../me" }];
  assert.deepEqual(new Set(odd.map(sdk.destinationOf).map(sdk.pathOf)), new Set(["/inbox"]));
});

test("each of our links has its destination, and others have none", () => {
  const links = {
    [`https://a.example/m/${LINK}).`]: { screen: "invite", invite: `https://a.example/m/${LINK}` },
    "https://a.example/#/table/t/c?as=p": { screen: "table", table: "t", card: "c", player: "p" },
    "https://a.example/#/table/t?card=c": { screen: "table", table: "t", card: "c" },
    "dealt://match/m": { screen: "match", match: "m" },
    "https://a.example/#/link/7K2MX-9QW3R": { screen: "link", code: "7K2MX-9QW3R" },
    "https://a.example/terms": null,
  };
  assert.deepEqual(Object.keys(links).map(sdk.destinationOfLink), Object.values(links));
});

for (const language of ["en", "es"]) {
  test(`without the Intl that Hermes lacks, ${language} reads the same`, (t) => {
    sdk.setLanguage(language);
    const wording = () => [
      [0, 1, 2].map(sdk.cards),
      [[], ["Ana"], ["Ana", "Bea"], ["Ana", "Inés"], ["Ana", "Hielo"]].map(sdk.listed),
      sdk.characters("é👩‍👩‍👧🇪🇸👍🏽a\u0301❤️"),
      [0, 5, 90, 3000].map((minutes) => sdk.ago(minutes * 60_000)),
    ];
    const whole = wording();
    for (const name of ["PluralRules", "ListFormat", "Segmenter", "RelativeTimeFormat"]) {
      const real = Intl[name];
      Intl[name] = undefined;
      t.after(() => (Intl[name] = real));
    }
    assert.deepEqual(wording(), whole);
  });
}
