// The API and the socket, with no DOM: a React Native app can take this file as it is.
// client.d.ts is generated from it.

/**
 * @typedef {Api.Locale} Locale
 * @typedef {Api.Intensity} Intensity
 * @typedef {Api.Term} Term
 * @typedef {Api.NewPlayer} PlayerFields
 * @typedef {Api.Player} Player
 * @typedef {Api.NoticeKind} NoticeKind
 * @typedef {Api.Notice} Notice
 * @typedef {Api.MatchNotice} MatchNotice
 * @typedef {Api.HandCard} HandCard
 * @typedef {Api.TableCard} TableCard
 * @typedef {Api.TablePlayer} TablePlayer
 * @typedef {Api.TableSummary} Summary
 * @typedef {Api.TableInvite} Invite
 * @typedef {Api.TableView} TableView
 * @typedef {Api.Heap} Heap
 * @typedef {Api.MatchPlayer} MatchPlayer
 * @typedef {Api.MatchView} MatchView
 * @typedef {{ card: Card, on: Card }} Move
 * @typedef {Api.MatchFrame | Api.TableFrame | Api.NoticeFrame | Api.ErrorFrame | Api.PongFrame} Frame
 * @typedef {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} Method
 */
/** @typedef {string} Time RFC 3339, in UTC, on the server's clock. */
/** @typedef {string} Card A rank (`A 2 3 4 5 6 7 8 9 T J Q K`) and a suit (`S H D C`), such as "TD". */
/**
 * @typedef {object} TokenStorage `localStorage` fits, and so does React Native's AsyncStorage.
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 */
/**
 * @typedef {object} ClientOptions
 * @property {string} baseUrl With no slash at its end.
 * @property {string} [locale] The language of errors until somebody is signed in.
 * @property {boolean} [matchNotices] Asks for the `matchNotice` event.
 * @property {TokenStorage} [storage] Without it the token lasts as long as the client.
 * @property {(url: string, init: any) => Promise<any>} [fetch] This and the next two default to the platform's own.
 * @property {new (url: string) => any} [WebSocket]
 * @property {() => number} [random]
 */
/**
 * @typedef {object} ClientEvents
 * @property {boolean} online
 * @property {Notice} notice
 * @property {MatchNotice} matchNotice A friend has come, or offers a rematch.
 * @property {Frame} frame
 * @property {Api.HeardFrame | Api.ProbeFrame} pulse For a LiveMatch with `beats`, which answers it.
 * @property {void} signedOut The token has ended, here or on the server, and has left the storage.
 */
/**
 * @typedef {object} MatchEvents
 * @property {MatchView} view
 * @property {Move & { code: string, detail?: string }} refused A play did not stand, and `view` has its card back.
 * @property {DealtError} error
 */
/**
 * @typedef {object} MatchOptions
 * @property {boolean} [beats] Promises the server a frame every few seconds, so that a silence pauses
 *   the match, and takes part in the fair race. Call `away` and `back` as the player stops and starts looking.
 */
/** @template Events @typedef {Pick<Emitter<Events>, "on">} Listenable */
/** @typedef {{ dialling?: boolean, socket?: any, timer?: number, owed?: boolean }} Line */

const TOKEN = "dealt.token";
const TRIES = 4;
const REQUEST_MS = 30_000;
const HEARTBEAT_MS = 45_000; // API Gateway cuts a socket that is idle for ten minutes
const ANSWER_MS = 8_000; // a socket that owes an answer for this long is dead
const BEAT_MS = 3_000; // the promise is a frame every four seconds
const RACING_ANSWER_MS = 5_000; // so that a beat and its wait fit in the ten seconds of C19
const RACING_BACK_OFF_MS = 2_000;
const RESEND_MS = 1_500;
const DENIAL_MS = 1_000; // `replaced` follows its view within this time
const WARM_INSTANCES = 4;
const MOST_MOVES = 5;
const RANKS = "A23456789TJQK";

/** Whether a card is one rank above or below a pile's top. King and ace are neighbours. @param {Card} card @param {Card | null} top */
export function fits(card, top) {
  return !!top && [1, 12].includes(Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0])));
}

export class DealtError extends Error {
  /** @param {{ code: string, status?: number, detail?: string, field?: string }} problem @param {number} [retryAfter] */
  constructor({ code, status = 0, detail = "", field }, retryAfter) {
    super(detail || code);
    /** One of the API's codes, or "network" when the API gave no answer. */
    this.code = code;
    this.status = status;
    /** In the player's language. Empty for "network". */
    this.detail = detail;
    this.field = field;
    /** In seconds. */
    this.retryAfter = retryAfter;
  }
}

/** @template Events */
class Emitter {
  /** @type {{ [E in keyof Events]?: Set<(value: Events[E]) => unknown> }} */
  #listeners = {};

  /**
   * Returns the function that stops listening.
   * @template {keyof Events} E
   * @param {E} event
   * @param {(value: Events[E]) => void} listener
   * @returns {() => void}
   */
  on(event, listener) {
    (this.#listeners[event] ??= new Set()).add(listener);
    return () => void this.#listeners[event]?.delete(listener);
  }

  /** @template {keyof Events} E @param {E} event @param {Events[E]} value */
  emit(event, value) {
    for (const listener of [...(this.#listeners[event] ?? [])]) listener(value);
  }
}

/** @extends {Emitter<ClientEvents>} */
export class DealtClient extends Emitter {
  /** Whether the socket is open. */
  online = false;
  #options;
  /** @type {string | null} */
  #token = null;
  /** @type {number | null} */
  #skew = null;
  /** @type {Line | null} */
  #line = null; // the attempt to connect, then the connection, that is in hand
  #failures = 0;
  #lastBeat = -Infinity;

  /** @param {ClientOptions} options */
  constructor(options) {
    super();
    const { fetch, WebSocket } = globalThis;
    this.#options = { fetch, WebSocket, random: Math.random, ...options };
    this.locale = options.locale;
    /** It takes effect with the next socket. */
    this.matchNotices = options.matchNotices;
  }

  get signedIn() {
    return this.#token !== null;
  }

  /** The server's clock in epoch milliseconds, as of the latest view. */
  now() {
    return Date.now() + (this.#skew ?? 0);
  }

  /** Takes up the stored token. Null if there is none; rejects with a 401 if it has ended. @returns {Promise<Player | null>} */
  async restore() {
    this.#token = (await this.#options.storage?.getItem(TOKEN)) ?? null;
    return this.signedIn ? this.get("/v1/me") : null;
  }

  /** @param {PlayerFields} fields */
  async signUp(fields) {
    return this.#enter(await this.post("/v1/players", fields));
  }

  /** With the code that `post("/v1/sign-in", { email })` mails. @param {string} email @param {string} code */
  async signIn(email, code) {
    return this.#enter(await this.post("/v1/sign-in/confirm", { email, code }));
  }

  signOut() {
    return this.#exit("POST", "/v1/sign-out");
  }

  deleteAccount() {
    return this.#exit("DELETE", "/v1/me");
  }

  /** @param {Api.SignedIn} answer */
  async #enter({ player, token }) {
    this.disconnect();
    this.#token = token;
    await this.#options.storage?.setItem(TOKEN, token);
    return player;
  }

  /** @param {Method} method @param {string} path */
  async #exit(method, path) {
    // A retry whose first try had worked finds the token gone.
    await this.request(method, path).catch((error) => {
      if (error.status !== 401) throw error;
    });
    await this.#forget();
  }

  async #forget() {
    if (!this.signedIn) return;
    this.#token = null;
    this.disconnect();
    await this.#options.storage?.removeItem(TOKEN);
    this.emit("signedOut", undefined);
  }

  /** @template [T=unknown] @param {string} path @returns {Promise<T>} */
  get(path) {
    return this.request("GET", path);
  }

  /** @template [T=unknown] @param {string} path @param {object} [body] @returns {Promise<T>} */
  post(path, body) {
    return this.request("POST", path, body);
  }

  /** The items of every page of a list. @template [T=unknown] @param {string} path @returns {Promise<T[]>} */
  async list(path) {
    /** @type {{ items: T[] }[]} */
    const pages = await this.pages(path);
    return pages.flatMap(({ items }) => items);
  }

  /** Follows a route's `cursor`, to its end or for `most` pages. @template [T=unknown] @param {string} path @returns {Promise<T[]>} */
  async pages(path, most = Infinity) {
    const pages = [];
    for (let query = ""; ;) {
      /** @type {T & { cursor?: string | null }} */
      const page = await this.get(path + query);
      if (pages.push(page) >= most || !page.cursor) return pages;
      query = `${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(page.cursor)}`;
    }
  }

  /**
   * Any route. Bytes are sent as they are, and other bodies as JSON. A lost answer or a 5xx is
   * tried four times in all, under one Idempotency-Key. Rejects with a DealtError.
   * @template [T=unknown]
   * @param {Method} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<T>}
   */
  async request(method, path, body) {
    const token = this.#token;
    const raw = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
    /** @type {Record<string, string>} */
    const headers = {};
    if (body) headers["Content-Type"] = `application/${raw ? "octet-stream" : "json"}`;
    if (this.locale) headers["Accept-Language"] = this.locale;
    if (token) headers.Authorization = `Bearer ${token}`;
    if (token && method === "POST" && path !== "/v1/tickets") {
      // A key is its player's own, so it must be unique but need not be secret.
      const part = () => this.#options.random().toString(36).slice(2);
      headers["Idempotency-Key"] = Date.now().toString(36) + part() + part();
    }
    // Signing in has no key, and a repeat would mail a second code or spend a try.
    const tries = /^\/v1\/(sign-in|tickets)/.test(path) ? 1 : TRIES;
    const init = { method, headers, body: raw ? body : JSON.stringify(body) };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#fetch(path, init);
      } catch (error) {
        if (!(error instanceof DealtError)) throw error;
        if (error.status === 401 && token === this.#token) await this.#forget();
        const passing = error.code === "network" || error.status >= 500;
        if (!passing || attempt === tries || (error.retryAfter ?? 0) > 5) throw error;
        const wait = (error.retryAfter ?? 0) * 1000 + this.#backOff(attempt);
        await new Promise((resume) => setTimeout(() => resume(null), wait));
      }
    }
  }

  /** @param {string} path @param {object} init */
  async #fetch(path, init) {
    const { fetch, baseUrl } = this.#options;
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REQUEST_MS);
    let response, answer;
    try {
      response = await fetch(baseUrl + path, { ...init, signal: abort.signal });
      answer = JSON.parse((await response.text()) || "null");
    } catch {
      throw new DealtError({ code: "network" });
    } finally {
      clearTimeout(timer);
    }
    if (response.ok) return this.#timed(answer);
    // An answer with no code is the gateway's own, such as its throttle.
    const problem = { code: "network", ...answer, status: response.status };
    throw new DealtError(problem, Number(response.headers.get("Retry-After")) || undefined);
  }

  /** @param {any} view */
  #timed(view) {
    if (view?.now) this.#skew = Date.parse(view.now) - Date.now();
    return view;
  }

  /** @param {number} failures */
  #backOff(failures, longest = 10_000) {
    return Math.min(longest, 200 * 2 ** failures) * (0.5 + this.#options.random() / 2);
  }

  /** Keeps a socket open. Call it again on coming to the foreground, to skip any back-off. */
  connect() {
    if (!this.#line?.socket && !this.#line?.dialling) this.reconnect();
  }

  /** Swaps the socket for a new one. A match that it was attached to is paused. */
  reconnect() {
    this.disconnect();
    if (this.signedIn) this.#dial((this.#line = { dialling: true }));
  }

  disconnect() {
    const line = this.#line;
    this.#line = null;
    clearTimeout(line?.timer);
    line?.socket?.close();
    if (this.online) this.emit("online", (this.online = false));
  }

  /** Does nothing while offline. @param {{ action: string, [field: string]: unknown }} frame */
  send(frame) {
    const line = this.#line;
    if (frame.action === "beat" || frame.beat) this.#lastBeat = Date.now();
    if (!this.online || !line) return;
    line.socket.send(JSON.stringify(frame));
    if (line.owed || !["ping", "sync", "beat"].includes(frame.action)) return;
    this.#expectAnswer(line, this.#racing ? RACING_ANSWER_MS : ANSWER_MS);
  }

  /** While a match beats, seconds count: a dead socket is found and replaced sooner. */
  get #racing() {
    return Date.now() - this.#lastBeat < 2 * BEAT_MS;
  }

  /** @param {Line} line */
  async #dial(line) {
    if (this.#racing) this.#expectAnswer(line); // in a tunnel, the request would hang for much longer
    try {
      /** @type {Api.SocketTicket} */
      const { url } = await this.post("/v1/tickets", this.matchNotices ? { matches: true } : undefined);
      if (line !== this.#line) return;
      line.socket = new this.#options.WebSocket(url);
    } catch (error) {
      if (error instanceof DealtError && error.status === 403 && line === this.#line) return this.disconnect(); // banned
      return this.#lost(line);
    }
    this.#expectAnswer(line);
    line.socket.onclose = line.socket.onerror = () => this.#lost(line);
    line.socket.onopen = () => {
      if (this.#heard(line)) this.emit("online", (this.online = true));
    };
    /** @param {{ data: string }} message */
    line.socket.onmessage = ({ data }) => {
      if (!this.#heard(line)) return;
      const frame = JSON.parse(data);
      // The server has forgotten this socket. Asking for a ticket shows whether the token stands.
      if (frame.code === "unauthorized") return this.#lost(line);
      this.#failures = 0;
      if (frame.type === "heard" || frame.type === "probe") return this.emit("pulse", frame);
      if (frame.type === "match_notice") return this.emit("matchNotice", frame.notice);
      this.#timed(frame.match);
      this.emit("frame", frame);
      if (frame.type === "notice") this.emit("notice", frame.notice);
    };
  }

  /** @param {Line} line @param {number} ms @param {() => unknown} then */
  #after(line, ms, then) {
    clearTimeout(line.timer);
    line.timer = setTimeout(then, ms);
  }

  /** @param {Line} line */
  #expectAnswer(line, ms = ANSWER_MS) {
    line.owed = true;
    this.#after(line, ms, () => this.#lost(line));
  }

  /** @param {Line} line */
  #heard(line) {
    if (line !== this.#line) return false;
    line.owed = false;
    this.#after(line, HEARTBEAT_MS, () => this.send({ action: "ping" }));
    return true;
  }

  /** @param {Line} line */
  #lost(line) {
    if (line !== this.#line) return;
    this.disconnect();
    const wait = this.#backOff(this.#failures++, this.#racing ? RACING_BACK_OFF_MS : undefined);
    this.#after((this.#line = {}), wait, () => this.reconnect());
  }

  /** @param {string} id */
  table(id) {
    return new LiveTable(this, id);
  }

  /** @param {string} id @param {MatchOptions} [options] */
  match(id, options) {
    return new LiveMatch(this, id, options);
  }
}

/** A table's view, fetched again whenever it changes and after each reconnection. @extends {Emitter<{ view: TableView, error: DealtError }>} */
export class LiveTable extends Emitter {
  /** @type {TableView | null} */
  view = null;
  #client;
  #path;
  /** @type {(() => void)[] | null} */
  #stops;

  /** @param {DealtClient} client @param {string} id */
  constructor(client, id) {
    super();
    this.#client = client;
    this.#path = `/v1/tables/${id}`;
    this.#stops = [
      client.on("online", (online) => online && this.refresh()),
      client.on("frame", (frame) => {
        if (frame.type === "table" && frame.id === id && frame.version > (this.view?.version ?? -1)) this.refresh();
      }),
    ];
    client.connect();
    this.refresh();
  }

  async refresh() {
    await this.request("GET", "").catch((error) => this.#stops && this.emit("error", error));
  }

  /**
   * A route under this table, such as `("POST", "/start")`. Null for a 204.
   * @param {Method} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<TableView | null>}
   */
  async request(method, path, body) {
    /** @type {TableView | null} */
    const view = await this.#client.request(method, this.#path + path, body);
    const ours = this.#stops && this.#path.endsWith(`/${view?.id}`);
    if (view && ours && view.version >= (this.view?.version ?? 0)) this.emit("view", (this.view = view));
    return view;
  }

  close() {
    this.#stops?.forEach((stop) => stop());
    this.#stops = null;
  }
}

/** Timers by name. Setting one again replaces it. */
class Timers {
  /** @type {Map<unknown, number>} */
  #set = new Map();

  /** @param {unknown} name @param {number} ms @param {() => unknown} then */
  start(name, ms, then) {
    this.stop(name);
    const timer = setTimeout(() => (this.#set.delete(name), then()), ms);
    this.#set.set(name, timer);
  }

  /** @param {unknown} name */
  has(name) {
    return this.#set.has(name);
  }

  /** @param {unknown} name */
  stop(name) {
    clearTimeout(this.#set.get(name));
    this.#set.delete(name);
  }

  stopAll() {
    for (const name of this.#set.keys()) this.stop(name);
  }
}

/** A seat at a match. It syncs after each reconnection and at each `wake_at`. @extends {Emitter<MatchEvents>} */
export class LiveMatch extends Emitter {
  /** The newest view, with your unconfirmed plays made. Their rows' next cards are still null. @type {MatchView | null} */
  view = null;
  /** True once a newer connection holds the seat, until `retake` or, with `beats`, until that one leaves. */
  replaced = false;
  /** What `quit` is still trying to tell the server. @type {"resign" | "decline" | null} */
  quitting = null;
  /** When the server last spoke of this match, on the clock of `DealtClient.now`. */
  heardAt = 0;
  #client;
  #id;
  #beats;
  #stops;
  #timers = new Timers();
  /** @type {MatchView | null} */
  #arrived = null; // the newest view, which may still be held
  /** @type {{ due: boolean, apply: () => void }[]} */
  #held = [];
  /** @type {MatchView | null} */
  #confirmed = null;
  /** @type {Move[]} */
  #moves = []; // mine, that no view has confirmed yet
  #attached = false;
  #away = false;
  #closed = false;
  #warmed = false;
  #mayAsk = false; // for a replaced seat: whether a sync would leave it to a screen that is in use
  #asking = false; // such a sync has gone, and has not been refused

  /** @param {DealtClient} client @param {string} id @param {MatchOptions} [options] */
  constructor(client, id, { beats = false } = {}) {
    super();
    this.#client = client;
    this.#id = id;
    this.#beats = beats;
    this.#stops = [
      client.on("online", () => {
        this.#attached = this.#mayAsk = false; // a new connection outranks all others
        this.sync();
      }),
      client.on("frame", (frame) => {
        if (frame.type === "match" && frame.match.id === id) this.#arrive(frame.match);
        else if (frame.type !== "error" || (frame.match ?? id) !== id) return;
        else if (frame.move) this.#hold(() => this.#refused(frame));
        else this.#refused(frame);
      }),
      client.on("pulse", (frame) => frame.match === id && this.#answer(frame)),
      client.on("signedOut", () => this.quitting && this.#stop()),
    ];
    client.connect();
    this.sync();
  }

  sync() {
    if (this.quitting) return this.#insist();
    if (this.#away) return;
    // A replaced seat is left alone, or two phones would take it from each other for ever.
    if (this.replaced && !(this.#beats && this.#mayAsk)) return;
    this.#asking = this.replaced;
    this.send("sync");
    this.#wakeIn(RESEND_MS * 2); // in case its answer is lost
  }

  retake() {
    this.replaced = false;
    if (this.#beats) this.#say({ action: "sync", beat: true, retake: true });
    else this.#client.reconnect();
  }

  /** @param {"ready" | "claim" | "take" | "resign" | "sync"} action */
  send(action) {
    this.#say(action === "sync" && this.#beats ? { action, beat: true } : { action });
  }

  /** The player has stopped looking. That pauses the match at once, or ends a search. */
  away() {
    if (this.#away) return;
    this.#away = true;
    if (!this.replaced && !this.quitting && this.#arrived?.phase !== "finished") this.#say({ action: "away" });
  }

  back() {
    if (!this.#away) return;
    this.#away = this.#attached = false;
    this.#mayAsk = true;
    this.sync();
  }

  /**
   * Resigns, or declines, which before the first flip ends it with no winner. It is repeated until the
   * server has it, across a reconnection and after `close`.
   * @param {"resign" | "decline"} how
   */
  quit(how) {
    if (this.quitting || this.#arrived?.phase === "finished") return;
    this.quitting = how;
    this.#insist();
    if (this.#client.online) return;
    // Some networks let no socket through. If this fails too, the next socket carries it.
    this.#client.post(`/v1/matches/${this.#id}/${this.quitting}`).then(
      (over) => this.quitting && this.#arrive(/** @type {MatchView} */ (over)),
      (error) => this.quitting && [404, 409].includes(error.status) && this.#refused(error),
    );
  }

  /** Shows at once, and is sent until it stands or is refused. False if it cannot be played. @param {Card} card @param {number} pile */
  play(card, pile) {
    const { view } = this;
    const on = view?.piles[pile]?.top;
    const legal = view?.phase === "playing" && on && rowOf(view, card) && fits(card, on);
    if (!legal || this.#moves.length === MOST_MOVES) return false;
    this.#moves.push({ card, on });
    this.#sendMoves();
    this.#show();
    return true;
  }

  close() {
    this.#closed = true;
    if (!this.quitting) this.#stop();
  }

  #stop() {
    this.quitting = null;
    this.#stops.forEach((stop) => stop());
    this.#timers.stopAll();
  }

  /** @param {{ action: string, [field: string]: unknown }} frame */
  #say(frame) {
    this.#client.send({ ...frame, match: this.#id });
    this.#beatLater(); // any frame does for a beat, and each costs the operator money
  }

  #beatLater() {
    if (this.#beats && !this.#closed) this.#timers.start("beat", BEAT_MS, () => this.#beat());
  }

  #beat() {
    const view = this.#arrived;
    if (this.#away || this.replaced || this.quitting || !view || view.phase === "finished") return;
    // An invite may wait for hours, and nobody is kept waiting by its sender's silence.
    if (view.phase === "waiting" && view.opponent === "friend") return;
    if (this.#attached) this.#say({ action: "beat" });
    else this.sync();
  }

  #insist() {
    if (!this.quitting) return;
    this.#client.send({ action: this.quitting, match: this.#id });
    this.#timers.start("quit", RESEND_MS * 2, () => {
      this.#client.send({ action: "ping" }); // which finds out a dead socket
      this.#insist();
    });
  }

  #stopQuitting() {
    this.quitting = null;
    this.#timers.stop("quit");
    if (this.#closed) this.#stop();
  }

  /** @param {Api.HeardFrame | Api.ProbeFrame} frame */
  #answer(frame) {
    this.heardAt = this.#client.now();
    if (this.#away) return; // any frame would bring the player back
    // An echo is not a beat: the server notes only the last of a series.
    if (frame.type === "probe") this.#client.send({ action: "echo", match: this.#id, probe: frame.probe });
    else if (frame.version > (this.#arrived?.version ?? -1)) this.sync();
  }

  /** @param {number | null} ms */
  #wakeIn(ms) {
    if (ms === null) this.#timers.stop("wake");
    else this.#timers.start("wake", ms, () => this.sync());
  }

  #sendMoves() {
    this.#timers.stop("resend");
    if (!this.#moves.length || !this.#attached || this.#away || this.#confirmed?.phase !== "playing") return;
    this.#say({ action: "play", round: this.#confirmed.round, moves: this.#moves });
    this.#timers.start("resend", RESEND_MS, () => {
      this.sync(); // a move that already stands is skipped in silence
      this.#sendMoves();
    });
  }

  /** What cannot wait for the hold. @param {MatchView} view */
  #arrive(view) {
    this.heardAt = this.#client.now();
    if (this.#arrived && view.version < this.#arrived.version) return;
    this.#arrived = view;
    const over = view.phase === "finished";
    if (over && this.quitting) this.#stopQuitting();
    if (this.#closed) return;
    // Both times are the server's, so this device's clock does not matter.
    const due = Date.parse(view.wake_at ?? view.now) - Date.parse(view.now);
    if (!this.replaced || over) this.#wakeIn(view.wake_at ? Math.max(due, 0) + 20 : null);
    else if (this.#asking) this.#timers.start("denial", DENIAL_MS, () => this.#regain());
    if (!this.#timers.has("beat")) this.#beatLater();
    if (this.#beats && view.players.length === 2 && !view.started && !over) this.#warm();
    this.#hold(() => this.#receive(view));
  }

  /** Frames sent together each start a Lambda instance, so that no play has to wait for one. */
  #warm() {
    if (this.#warmed || this.#away || this.replaced) return;
    this.#warmed = true;
    for (let sent = 0; sent < WARM_INSTANCES; sent++) this.#say({ action: "beat" });
  }

  /** The fair race: the nearer player learns of each change later, and in the same order. @param {() => void} apply */
  #hold(apply) {
    const ms = (this.#beats && this.#arrived?.hold_ms) || 0;
    const news = { due: false, apply };
    const release = () => {
      news.due = true;
      while (this.#held[0]?.due) this.#held.shift()?.apply();
    };
    this.#held.push(news);
    if (ms) this.#timers.start(news, ms, release);
    else release();
  }

  /** A sync was answered and not refused, so the other screen has gone. */
  #regain() {
    if (!this.#asking || !this.replaced) return;
    this.replaced = this.#asking = false;
    if (this.#confirmed) this.#show();
    this.sync();
  }

  /** @param {MatchView} view */
  #receive(view) {
    const before = this.#confirmed;
    const resumed = !this.#attached || before?.phase !== view.phase;
    this.#confirmed = view;
    this.#attached = true;
    const live = view.round === before?.round && ["playing", "paused"].includes(view.phase);
    this.#moves = this.#moves.filter((move) => live && rowOf(view, move.card));
    this.#show();
    if (resumed || !this.#moves.length) this.#sendMoves();
  }

  /** @param {Api.ErrorFrame} frame */
  #refused(frame) {
    if (this.quitting && ["replaced", "already_started", "not_found"].includes(frame.code)) this.#stopQuitting();
    if (this.#closed) return;
    if (frame.code === "replaced") {
      this.replaced = this.#mayAsk = true;
      this.#asking = false;
      this.#moves = [];
      if (this.#beats) this.#wakeIn(this.#arrived?.phase === "finished" ? null : BEAT_MS);
      if (this.#confirmed) this.#show();
    }
    if (this.replaced || !frame.move) {
      if (frame.code === "not_found") this.#timers.stopAll();
      return this.emit("error", new DealtError(frame));
    }
    const move = this.#moves.find(({ card, on }) => card === frame.move?.card && on === frame.move.on);
    if (!move) return;
    this.#moves = this.#moves.filter((other) => other !== move);
    this.#show();
    this.emit("refused", { ...move, code: frame.code, detail: frame.detail });
  }

  // The server's view with my moves on top. One whose card has been covered cannot stand.
  #show() {
    /** @type {MatchView} */
    const view = JSON.parse(JSON.stringify(this.#confirmed));
    const late = this.#moves.filter(({ card, on }) => {
      const pile = view.piles.find(({ top }) => top === on);
      const row = rowOf(view, card);
      if (!pile || !row) return true;
      Object.assign(pile, { top: card, size: pile.size + 1 });
      Object.assign(row, { top: null, size: row.size - 1 });
      return false;
    });
    this.#moves = this.#moves.filter((move) => !late.includes(move));
    this.emit("view", (this.view = view));
    for (const move of late) this.emit("refused", { ...move, code: "too_late" });
  }
}

/** @param {MatchView} view @param {Card} card */
function rowOf(view, card) {
  return view.players[view.seat].rows.find(({ top }) => top === card);
}
