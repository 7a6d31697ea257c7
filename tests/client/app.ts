// What an app would write. It is compiled with no DOM types, and never run.

import { DealtClient, DealtError, fits } from "../../clients/web/client.js";
import type { MatchView, TableView } from "../../clients/web/client.js";

declare const AsyncStorage: {
  getItem(key: string): Promise<string | null>;
  setItem(key: string, value: string): Promise<void>;
  removeItem(key: string): Promise<void>;
};
declare function show(text: string | null): void;

const client = new DealtClient({ baseUrl: "https://example.com", storage: AsyncStorage });
const me = (await client.restore()) ?? (await client.signUp({ name: "Ana", locale: "es" }));
const stop: () => void = client.on("notice", ({ kind }) => kind === "served" && show(me.name));

const table = client.table((await client.post<TableView>("/v1/tables", { deck: "piso", term: "night" })).id);
table.on("view", ({ hand }) => hand.forEach(({ text }) => show(text)));
await table.request("POST", "/start").catch((error) => error instanceof DealtError && show(error.detail));

const match = client.match((await client.post<MatchView>("/v1/matches", { opponent: "bot", level: 1 })).id);
match.on("view", ({ phase, piles, players, seat }) => {
  if (phase === "flipping" && !players[seat].ready) match.send("ready");
  for (const { top } of players[seat].rows) if (top && fits(top, piles[0].top)) match.play(top, 0);
});
stop();

const fair = client.match("m", { beats: true });
client.on("matchNotice", ({ text }) => show(text));
fair.away();
fair.back();
fair.quit("decline");

// @ts-expect-error: there is no such intensity
client.signUp({ name: "Ana", limit: "mild" });
// @ts-expect-error: there is no such event
match.on("played", () => {});
// @ts-expect-error: there is no view until the server sends one
show(match.view.id);
