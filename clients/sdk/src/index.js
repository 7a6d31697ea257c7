// All that the package offers, but for the hooks in react.js.

export * from "./api.js";
export { keychain, pageState } from "./adapters.js";
export * from "./client.js";
export * from "./destinations.js";
export { together } from "./emitter.js";
export * from "./errors.js";
export * from "./inbox.js";
export { forgetKept } from "./kept.js";
export * from "./marks.js";
export * from "./operator.js";
export * from "./passkeys.js";
export * from "./remote.js";

export * from "./dealt/cards.js";
export * from "./dealt/chat.js";
export * from "./dealt/levels.js";
export * from "./dealt/lobby.js";
export * from "./dealt/my-tables.js";
export * from "./dealt/practice.js";
export * from "./dealt/sections.js";
export * from "./dealt/story.js";
export * from "./dealt/summary.js";
export * from "./dealt/table.js";

export * from "./crapette/cards.js";
export * from "./crapette/connection.js";
export { TUNES } from "./crapette/cues.js";
export * from "./crapette/endings.js";
export * from "./crapette/invites.js";
export * from "./crapette/lines.js";
export { LiveMatch } from "./crapette/match.js";
export * from "./crapette/my-matches.js";
export * from "./crapette/scene.js";
export * from "./crapette/seats.js";

export * from "./words/language.js";
export * from "./words/names.js";
export * from "./words/times.js";
export * from "./words/trouble.js";

/** @typedef {import("./adapters.js").AppState} AppState */
/** @typedef {import("./adapters.js").Store} Store */
/** @typedef {import("./crapette/board.js").Board} Board */
/** @typedef {import("./crapette/cues.js").Cue} Cue */
/** @typedef {import("./crapette/evening.js").EveningState} EveningState */
/** @typedef {import("./crapette/evening.js").Guest} Guest */
/** @typedef {import("./crapette/prompts.js").Panel} Panel */
/** @typedef {import("./crapette/result.js").Result} Result */
/** @typedef {import("./crapette/result.js").Way} Way */
