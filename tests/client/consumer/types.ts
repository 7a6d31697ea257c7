// What must compile, and what must not. It is never run.

import { DealtClient, DealtError, fits, keychain, RemoteList, type MatchView, type TableView } from "dealt-sdk";
import * as SecureStore from "expo-secure-store";

declare function show(text: string | null): void;
declare const id: string;

const client = new DealtClient({
  baseUrl: "https://example.com",
  storage: keychain(SecureStore, { keychainService: "a" }),
});
const me = (await client.restore()) ?? (await client.signUp({ name: "Ana", locale: "es" }));
const stop: () => void = client.on("notice", ({ kind }) => kind === "served" && show(me.name));
client.on("matchNotice", ({ text }) => show(text));
stop();

const opened: TableView = await client.post("/v1/tables", { deck: "piso", term: "night" });
const table = client.table(opened.id);
table.on("view", ({ hand }) => hand.forEach(({ text }) => show(text)));
await table.request("POST", "/start").catch((error) => error instanceof DealtError && show(error.detail));
show((await table.request("PUT", "/limit", { limit: "suave" })).name);
const joined = await client.post("/v1/tables/join", { code: "7K2M" });
show(joined.status === "knocked" ? null : joined.name);
const past: MatchView[] = await client.list("/v1/matches?state=over");
show(new RemoteList(client, "/v1/decks").value?.items[0].name ?? null);

const match = client.match(past[0].id);
match.on("view", ({ piles, players }) => {
  for (const { top } of players[0].rows) if (top && fits(top, piles[0].top)) match.play(top, 0);
});
match.away();
match.back();
match.quit("decline");

// @ts-expect-error: there is no such route
client.post("/v1/tabels", { dekc: 1 });
// @ts-expect-error: nor with no body
client.get("/v1/tabels");
// @ts-expect-error: an id is one segment
client.get(`/v1/tables/${id}/nonsense`);
// @ts-expect-error: that route takes another method
client.get(`/v1/tables/${id}/start`);
// @ts-expect-error: there is no such field
client.post("/v1/tables", { deck: "piso", term: "night", nmae: "Luna" });
// @ts-expect-error: the body is missing
client.post("/v1/tables");
// @ts-expect-error: an answer has its own type
show((await client.get("/v1/me")).hand);
// @ts-expect-error: it has no pages
client.list("/v1/me");
// @ts-expect-error: a card is served to somebody
table.play({ id }, "serve");
// @ts-expect-error: there is no such action
table.act({ id }, "acept");
// @ts-expect-error: there is no such intensity
client.signUp({ name: "Ana", limit: "mild" });
// @ts-expect-error: there is no such event
match.on("played", () => {});
// @ts-expect-error: a table's events have their types
table.on("view", ({ piles }) => piles);
// @ts-expect-error: there is no view until the server sends one
show(match.view.id);
