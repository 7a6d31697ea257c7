// The API and the socket, with no DOM: a React Native app can take this file as it is.
// client.d.ts documents it.

const TOKEN = "dealt.token";
const TRIES = 4;
const REQUEST_MS = 30_000;
const HEARTBEAT_MS = 45_000; // API Gateway cuts a socket that is idle for ten minutes
const ANSWER_MS = 8_000; // a socket that owes an answer for this long is dead
const RESEND_MS = 1_500;
const MOST_MOVES = 5;
const RANKS = "A23456789TJQK";

export function fits(card, top) {
  return Boolean(top) && [1, 12].includes(Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0])));
}

export class DealtError extends Error {
  constructor({ code, status = 0, detail = "", field }, retryAfter) {
    super(detail || code);
    Object.assign(this, { code, status, detail, field, retryAfter });
  }
}

class Emitter {
  #listeners = {};

  on(event, listener) {
    (this.#listeners[event] ??= new Set()).add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  emit(event, value) {
    for (const listener of [...(this.#listeners[event] ?? [])]) listener(value);
  }
}

export class DealtClient extends Emitter {
  online = false;
  #options;
  #token = null;
  #skew = null;
  #line = null; // the attempt to connect, then the connection, that is in hand
  #failures = 0;

  constructor(options) {
    super();
    const { fetch, WebSocket } = globalThis;
    this.#options = { fetch, WebSocket, random: Math.random, ...options };
    this.locale = options.locale;
  }

  get signedIn() {
    return this.#token !== null;
  }

  now() {
    return Date.now() + (this.#skew ?? 0);
  }

  async restore() {
    this.#token = (await this.#options.storage?.getItem(TOKEN)) ?? null;
    return this.signedIn ? this.get("/v1/me") : null;
  }

  async signUp(fields) {
    return this.#enter(await this.post("/v1/players", fields));
  }

  async signIn(email, code) {
    return this.#enter(await this.post("/v1/sign-in/confirm", { email, code }));
  }

  signOut() {
    return this.#exit("POST", "/v1/sign-out");
  }

  deleteAccount() {
    return this.#exit("DELETE", "/v1/me");
  }

  async #enter({ player, token }) {
    this.disconnect();
    this.#token = token;
    await this.#options.storage?.setItem(TOKEN, token);
    return player;
  }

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
    this.emit("signedOut");
  }

  get(path) {
    return this.request("GET", path);
  }

  post(path, body) {
    return this.request("POST", path, body);
  }

  async list(path) {
    const items = [];
    for (let query = ""; ;) {
      const page = await this.get(path + query);
      items.push(...page.items);
      if (!page.cursor) return items;
      query = `?cursor=${encodeURIComponent(page.cursor)}`;
    }
  }

  async request(method, path, body) {
    const token = this.#token;
    const raw = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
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
        if (error.status === 401 && token === this.#token) await this.#forget();
        const passing = error.code === "network" || error.status >= 500;
        if (!passing || attempt === tries || error.retryAfter > 5) throw error;
        const wait = (error.retryAfter ?? 0) * 1000 + this.#backOff(attempt);
        await new Promise((resume) => setTimeout(resume, wait));
      }
    }
  }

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

  #timed(view) {
    if (view?.now) this.#skew = Date.parse(view.now) - Date.now();
    return view;
  }

  #backOff(failures) {
    return Math.min(10_000, 200 * 2 ** failures) * (0.5 + this.#options.random() / 2);
  }

  connect() {
    if (!this.#line?.socket && !this.#line?.dialling) this.reconnect();
  }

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

  send(frame) {
    if (!this.online) return;
    const line = this.#line;
    line.socket.send(JSON.stringify(frame));
    if (!line.owed && ["ping", "sync"].includes(frame.action)) this.#expectAnswer(line);
  }

  async #dial(line) {
    try {
      const { url } = await this.post("/v1/tickets");
      if (line !== this.#line) return;
      line.socket = new this.#options.WebSocket(url);
    } catch (error) {
      if (error.status === 403 && line === this.#line) return this.disconnect(); // banned
      return this.#lost(line);
    }
    this.#expectAnswer(line);
    line.socket.onclose = line.socket.onerror = () => this.#lost(line);
    line.socket.onopen = () => {
      if (this.#heard(line)) this.emit("online", (this.online = true));
    };
    line.socket.onmessage = ({ data }) => {
      if (!this.#heard(line)) return;
      const frame = JSON.parse(data);
      // The server has forgotten this socket. Asking for a ticket shows whether the token stands.
      if (frame.code === "unauthorized") return this.#lost(line);
      this.#failures = 0;
      this.#timed(frame.match);
      this.emit("frame", frame);
      if (frame.type === "notice") this.emit("notice", frame.notice);
    };
  }

  #after(line, ms, then) {
    clearTimeout(line.timer);
    line.timer = setTimeout(then, ms);
  }

  #expectAnswer(line) {
    line.owed = true;
    this.#after(line, ANSWER_MS, () => this.#lost(line));
  }

  #heard(line) {
    if (line !== this.#line) return false;
    line.owed = false;
    this.#after(line, HEARTBEAT_MS, () => this.send({ action: "ping" }));
    return true;
  }

  #lost(line) {
    if (line !== this.#line) return;
    this.disconnect();
    this.#after((this.#line = {}), this.#backOff(this.#failures++), () => this.reconnect());
  }

  table(id) {
    return new LiveTable(this, id);
  }

  match(id) {
    return new LiveMatch(this, id);
  }
}

class LiveTable extends Emitter {
  view = null;
  #client;
  #path;
  #stops;

  constructor(client, id) {
    super();
    this.#client = client;
    this.#path = `/v1/tables/${id}`;
    this.#stops = [
      client.on("online", (online) => online && this.refresh()),
      client.on("frame", ({ type, id: changed, version }) => {
        if (type === "table" && changed === id && !(this.view?.version >= version)) this.refresh();
      }),
    ];
    client.connect();
    this.refresh();
  }

  async refresh() {
    await this.request("GET", "").catch((error) => this.#stops && this.emit("error", error));
  }

  async request(method, path, body) {
    const view = await this.#client.request(method, this.#path + path, body);
    const ours = this.#stops && this.#path.endsWith(`/${view?.id}`);
    if (ours && !(this.view?.version > view.version)) this.emit("view", (this.view = view));
    return view;
  }

  close() {
    this.#stops?.forEach((stop) => stop());
    this.#stops = null;
  }
}

class LiveMatch extends Emitter {
  view = null;
  replaced = false;
  #client;
  #id;
  #stops;
  #confirmed = null;
  #moves = []; // mine, that no view has confirmed yet
  #attached = false;
  #wake;
  #resend;

  constructor(client, id) {
    super();
    this.#client = client;
    this.#id = id;
    this.#stops = [
      client.on("online", () => {
        this.#attached = false;
        this.sync();
      }),
      client.on("frame", (frame) => {
        if (frame.match?.id === id) this.#receive(frame.match);
        else if (frame.type === "error" && (frame.match ?? id) === id) this.#refused(frame);
      }),
    ];
    client.connect();
    this.sync();
  }

  sync() {
    if (this.replaced) return; // or two phones would take the seat from each other for ever
    this.send("sync");
    this.#wakeIn(RESEND_MS * 2); // in case its answer is lost
  }

  retake() {
    this.replaced = false;
    this.#client.reconnect();
  }

  send(action) {
    this.#client.send({ action, match: this.#id });
  }

  play(card, pile) {
    const { view } = this;
    const on = view?.piles[pile]?.top;
    const legal = view?.phase === "playing" && rowOf(view, card) && fits(card, on);
    if (!legal || this.#moves.length === MOST_MOVES) return false;
    this.#moves.push({ card, on });
    this.#sendMoves();
    this.#show();
    return true;
  }

  close() {
    this.#stops.forEach((stop) => stop());
    clearTimeout(this.#wake);
    clearTimeout(this.#resend);
  }

  #wakeIn(ms) {
    clearTimeout(this.#wake);
    if (ms !== null) this.#wake = setTimeout(() => this.sync(), ms);
  }

  #sendMoves() {
    clearTimeout(this.#resend);
    if (!this.#moves.length || !this.#attached || this.#confirmed.phase !== "playing") return;
    const { round } = this.#confirmed;
    this.#client.send({ action: "play", match: this.#id, round, moves: this.#moves });
    this.#resend = setTimeout(() => {
      this.sync(); // a move that already stands is skipped in silence
      this.#sendMoves();
    }, RESEND_MS);
  }

  #receive(view) {
    const before = this.#confirmed;
    if (view.version < before?.version) return;
    const resumed = !this.#attached || before.phase !== view.phase;
    this.#confirmed = view;
    this.#attached = true;
    // Both times are the server's, so this device's clock does not matter.
    const due = Date.parse(view.wake_at) - Date.parse(view.now);
    this.#wakeIn(view.wake_at && Math.max(due, 0) + 20);

    const live = view.round === before?.round && ["playing", "paused"].includes(view.phase);
    this.#moves = this.#moves.filter((move) => live && rowOf(view, move.card));
    this.#show();
    if (resumed || !this.#moves.length) this.#sendMoves();
  }

  #refused(frame) {
    if (frame.code === "replaced") {
      this.replaced = true;
      this.#moves = [];
      if (this.#confirmed) this.#show();
    }
    if (this.replaced || !frame.move) {
      if (frame.code === "not_found") this.#wakeIn(null);
      return this.emit("error", new DealtError(frame));
    }
    const move = this.#moves.find(({ card, on }) => card === frame.move.card && on === frame.move.on);
    if (!move) return;
    this.#moves = this.#moves.filter((other) => other !== move);
    this.#show();
    this.emit("refused", { ...move, code: frame.code, detail: frame.detail });
  }

  // The server's view with my moves on top. One whose card has been covered cannot stand.
  #show() {
    const view = JSON.parse(JSON.stringify(this.#confirmed));
    const late = this.#moves.filter(({ card, on }) => {
      const pile = view.piles.find(({ top }) => top === on);
      if (!pile) return true;
      const row = rowOf(view, card);
      Object.assign(pile, { top: card, size: pile.size + 1 });
      Object.assign(row, { top: null, size: row.size - 1 });
      return false;
    });
    this.#moves = this.#moves.filter((move) => !late.includes(move));
    this.emit("view", (this.view = view));
    for (const move of late) this.emit("refused", { ...move, code: "too_late" });
  }
}

function rowOf(view, card) {
  return view.players[view.seat].rows.find(({ top }) => top === card);
}
