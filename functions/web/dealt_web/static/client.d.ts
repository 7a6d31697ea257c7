/** The API and the socket of Dealt and Quick Crapette. It needs neither a DOM nor `crypto`. */

export type Locale = "es" | "en";
export type Intensity = "suave" | "picante" | "intenso" | "infernal";
export type Term = "night" | "weekend" | "fortnight" | "month";
/** RFC 3339, in UTC, on the server's clock. */
export type Time = string;
/** A rank (`A 2 3 4 5 6 7 8 9 T J Q K`) and a suit (`S H D C`), such as "TD". */
export type Card = string;
export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface PlayerFields {
  name: string;
  locale?: Locale;
  time_zone?: string;
  limit?: Intensity;
  adult?: boolean;
}

export interface Player extends Required<PlayerFields> {
  id: string;
  email: string | null;
  /** Whether summaries are mailed to `email`. */
  summaries: boolean;
}

export type NoticeKind =
  | "served"
  | "countered"
  | "reminder"
  | "accepted"
  | "shielded"
  | "refused"
  | "vetoed"
  | "auto_accepted"
  | "fulfilled"
  | "joined"
  | "left"
  | "knock"
  | "admitted"
  | "declined"
  | "removed"
  | "host_changed"
  | "started"
  | "extended"
  | "ended"
  | "rematch";

export interface Notice {
  /** A notice that a fault repeats has the same id. */
  id: string;
  kind: NoticeKind;
  table: string;
  card: string | null;
  actor: string | null;
  stolen: string | null;
  at: Time;
  read: boolean;
}

export interface HandCard {
  id: string;
  /** Null above the reader's limit. */
  text: string | null;
  intensity: Intensity;
}

export interface TableCard extends HandCard {
  state: "waiting" | "pending" | "done" | "shielded" | "refused" | "vetoed" | "expired";
  served_by: string;
  sender: string;
  target: string;
  answer_by: Time | null;
  on_silence: "accepts" | "expires" | null;
}

export interface TablePlayer {
  id: string;
  name: string;
  limit: Intensity;
  seated: boolean;
  hand_size: number;
  counters: number;
  shields: number;
  served: number;
  done: number;
  refused: number;
}

export interface Summary {
  most_served: string[];
  most_done: string[];
  most_refused: string[];
  unfinished: string[];
  unanswered: string[];
}

export interface Invite {
  code: string;
  link: string;
}

export interface TableView {
  id: string;
  name: string;
  status: "lobby" | "running" | "ended";
  version: number;
  deck: string;
  term: Term;
  host: string;
  me: string;
  now: Time;
  ends_at: Time | null;
  invite: Invite | null;
  knocks: { id: string; name: string }[];
  players: TablePlayer[];
  hand: HandCard[];
  cards: TableCard[];
  summary: Summary | null;
  rematch: string | null;
}

/** A row or a pile. `size` counts the top card. */
export interface Heap {
  top: Card | null;
  size: number;
}

export interface MatchPlayer {
  id: string;
  name: string;
  stock: number;
  ready: boolean;
  in_hand: boolean;
  connected: boolean;
  bot: boolean;
  /** A bot's, from 1 to 3. */
  level: number | null;
  rows: Heap[];
}

export interface MatchView {
  id: string;
  version: number;
  round: number;
  seat: number;
  now: Time;
  opponent: "friend" | "bot" | "anyone";
  /** While it is "waiting", `players` has one entry. */
  phase: "waiting" | "flipping" | "playing" | "claiming" | "paused" | "finished";
  wake_at: Time | null;
  invite: Invite | null;
  piles: Heap[];
  players: MatchPlayer[];
  winner: string | null;
  reason: "out" | "resigned" | "forfeit" | "abandoned" | null;
  rematch: string | null;
}

export interface Move {
  card: Card;
  on: Card;
}

export type Frame =
  | { type: "match"; match: MatchView }
  | { type: "table"; id: string; version: number }
  | { type: "notice"; notice: Notice }
  | { type: "error"; code: string; detail: string; match?: string; move?: Move }
  | { type: "pong" };

/** `localStorage` fits, and so does React Native's AsyncStorage. */
export interface TokenStorage {
  getItem(key: string): string | null | Promise<string | null>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

export interface ClientOptions {
  /** With no slash at its end. */
  baseUrl: string;
  /** The language of errors until somebody is signed in. */
  locale?: Locale;
  /** Without it the token lasts as long as the client. */
  storage?: TokenStorage;
  /** These three default to the platform's own. */
  fetch?: (url: string, init: any) => Promise<any>;
  WebSocket?: new (url: string) => any;
  random?: () => number;
}

/** Whether a card is one rank above or below a pile's top. King and ace are neighbours. */
export function fits(card: Card, top: Card | null): boolean;

export class DealtError extends Error {
  constructor(problem: { code: string; status?: number; detail?: string; field?: string }, retryAfter?: number);
  /** One of the API's codes, or "network" when the API gave no answer. */
  code: string;
  status: number;
  /** In the player's language. Empty for "network". */
  detail: string;
  field?: string;
  /** In seconds. */
  retryAfter?: number;
}

export interface Listenable<Events> {
  /** Returns the function that stops listening. */
  on<E extends keyof Events>(event: E, listener: (value: Events[E]) => void): () => void;
}

export interface ClientEvents {
  online: boolean;
  notice: Notice;
  frame: Frame;
  /** The token has ended, here or on the server, and has left the storage. */
  signedOut: void;
}

export class DealtClient {
  constructor(options: ClientOptions);
  on: Listenable<ClientEvents>["on"];
  locale?: Locale;
  /** Whether the socket is open. */
  readonly online: boolean;
  readonly signedIn: boolean;
  /** The server's clock in epoch milliseconds, as of the latest view. */
  now(): number;

  /** Takes up the stored token. Null if there is none; rejects with a 401 if it has ended. */
  restore(): Promise<Player | null>;
  signUp(fields: PlayerFields): Promise<Player>;
  /** With the code that `post("/v1/sign-in", { email })` mails. */
  signIn(email: string, code: string): Promise<Player>;
  signOut(): Promise<void>;
  deleteAccount(): Promise<void>;

  /**
   * Any route. Bytes are sent as they are, and other bodies as JSON. A lost answer or a 5xx is
   * tried four times in all, under one Idempotency-Key. Rejects with a DealtError.
   */
  request<T = unknown>(method: Method, path: string, body?: object): Promise<T>;
  get<T = unknown>(path: string): Promise<T>;
  post<T = unknown>(path: string, body?: object): Promise<T>;
  /** Every page of a list. */
  list<T = unknown>(path: string): Promise<T[]>;

  /** Keeps a socket open. Call it again on coming to the foreground, to skip any back-off. */
  connect(): void;
  /** Swaps the socket for a new one. A match that it was attached to is paused. */
  reconnect(): void;
  disconnect(): void;
  /** Does nothing while offline. */
  send(frame: { action: string; [field: string]: unknown }): void;

  table(id: string): LiveTable;
  match(id: string): LiveMatch;
}

/** A table's view, fetched again whenever it changes and after each reconnection. */
export interface LiveTable extends Listenable<{ view: TableView; error: DealtError }> {
  readonly view: TableView | null;
  refresh(): Promise<void>;
  /** A route under this table, such as `("POST", "/start")`. Null for a 204. */
  request(method: Method, path: string, body?: object): Promise<TableView | null>;
  close(): void;
}

export interface MatchEvents {
  view: MatchView;
  /** A play did not stand, and `view` has its card back in its row. */
  refused: Move & { code: string; detail?: string };
  error: DealtError;
}

/** A seat at a match. It syncs after each reconnection and at each `wake_at`. */
export interface LiveMatch extends Listenable<MatchEvents> {
  /** The newest view, with your unconfirmed plays made. Their rows' next cards are still null. */
  readonly view: MatchView | null;
  /** Shows at once, and is sent until it stands or is refused. False if it cannot be played. */
  play(card: Card, pile: number): boolean;
  send(action: "ready" | "claim" | "take" | "resign"): void;
  sync(): void;
  /** True once a newer connection holds the seat. Nothing syncs until `retake`. */
  readonly replaced: boolean;
  retake(): void;
  close(): void;
}
