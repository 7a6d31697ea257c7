// Calling the API: every route by its path, with retries that cannot act twice.

import { Emitter } from "./emitter.js";
import { DealtError } from "./errors.js";
import { Reachability } from "./reachability.js";
import { backOff, sleep } from "./timers.js";
import { language } from "./words/language.js";

/** @import { ClientEvents, ClientOptions } from "./client.js" */
/** @import { Answer, Body, Item, Method, Paged, PathOf } from "./routes.js" */

const TRIES = 4;
const REQUEST_MS = 30_000;
const SLOW_MS = 8_000; // well past a cold start
const LONGEST_WAIT_S = 5;

/** React Native has none, unless the app brings one. */
function secureSource() {
  const crypto = Reflect.get(globalThis, "crypto");
  return typeof crypto?.getRandomValues === "function" ? crypto : null;
}

/** Such a request is tried only once. @param {string} path */
function takesNoKey(path) {
  // A repeat would mail a second code, and the socket dials again by itself.
  if (path === "/v1/sign-in" || path === "/v1/tickets") return true;
  // The key of a sign-up or a sign-in can be traded for its token, so none is better than one that can be guessed.
  return (path === "/v1/players" || path.startsWith("/v1/sign-in/")) && !secureSource();
}

/** @extends {Emitter<ClientEvents>} */
export class Requests extends Emitter {
  /** @protected */
  network = new Reachability((reachable) => {
    this.emit("reachable", reachable);
    this.emit("change", undefined);
  });
  #options;
  /** @type {string | null} */
  #token = null;
  #skew = 0;

  /** @param {ClientOptions} options */
  constructor({ baseUrl, locale, fetch = globalThis.fetch, random = Math.random }) {
    super();
    this.#options = { fetch, random };
    this.baseUrl = baseUrl.replace(/\/+$/, "");
    this.locale = locale;
  }

  /** @protected */
  get token() {
    return this.#token;
  }

  /** @protected */
  set token(token) {
    this.#token = token;
  }

  /** False within ten seconds of losing the network, while something is watched. */
  get reachable() {
    return this.network.reachable;
  }

  /** The server's clock in epoch milliseconds, as of the latest view. */
  now() {
    return Date.now() + this.#skew;
  }

  /** Milliseconds until a time in a view. @param {string | null | undefined} time */
  until(time) {
    return Date.parse(time ?? "") - this.now();
  }

  /** @template {PathOf<"GET">} P @param {P} path @param {Body<"GET", P>} none @returns {Promise<Answer<"GET", P>>} */
  get(path, ...none) {
    return this.request("GET", path, ...none);
  }

  /** @template {PathOf<"POST">} P @param {P} path @param {Body<"POST", P>} body @returns {Promise<Answer<"POST", P>>} */
  post(path, ...body) {
    return this.request("POST", path, ...body);
  }

  /** @template {PathOf<"PUT">} P @param {P} path @param {Body<"PUT", P>} body @returns {Promise<Answer<"PUT", P>>} */
  put(path, ...body) {
    return this.request("PUT", path, ...body);
  }

  /** @template {PathOf<"PATCH">} P @param {P} path @param {Body<"PATCH", P>} body @returns {Promise<Answer<"PATCH", P>>} */
  patch(path, ...body) {
    return this.request("PATCH", path, ...body);
  }

  /** @template {PathOf<"DELETE">} P @param {P} path @param {Body<"DELETE", P>} none @returns {Promise<Answer<"DELETE", P>>} */
  delete(path, ...none) {
    return this.request("DELETE", path, ...none);
  }

  /** The items of every page of a list. @template {PathOf<"GET">} P @param {P} path @param {Paged<P>} none @returns {Promise<Item<P>[]>} */
  async list(path, ...none) {
    const pages = await this.#pages(path, ...none);
    return pages.flatMap(({ items }) => items);
  }

  /**
   * Follows a route's `cursor`, to its end or for `most` pages.
   * @template {PathOf<"GET">} P
   * @param {P} path
   * @param {Paged<P, [most?: number]>} most
   * @returns {Promise<Answer<"GET", P>[]>}
   */
  pages(path, ...most) {
    return this.#pages(path, ...most);
  }

  /**
   * Any route. Bytes are sent as they are, and other bodies as JSON. A lost answer or a 5xx is
   * tried four times in all, under one Idempotency-Key. Rejects with a DealtError.
   * @template {Method} M
   * @template {PathOf<M>} P
   * @param {M} method
   * @param {P} path
   * @param {Body<M, P>} body
   * @returns {Promise<Answer<M, P>>}
   */
  request(method, path, ...body) {
    return this.#request(method, path, body[0]);
  }

  /**
   * Hears of each refusal of the token in use, before the caller does.
   * @protected
   * @type {(error: DealtError) => unknown}
   */
  onRefusal = () => null;

  /** Sets the clock by a view. @protected @param {{ now?: string } | null | undefined} view */
  setClock(view) {
    if (view?.now) this.#skew = Date.parse(view.now) - Date.now();
  }

  /** @param {string} path @returns {Promise<any[]>} */
  async #pages(path, most = Infinity) {
    const pages = [];
    for (let query = ""; ;) {
      const page = await this.#request("GET", path + query);
      if (pages.push(page) >= most || !page.cursor) return pages;
      query = `${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(page.cursor)}`;
    }
  }

  /** @param {Method} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
  async #request(method, path, body) {
    const token = this.#token;
    const once = takesNoKey(path);
    const raw = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
    /** @type {Record<string, string>} */
    const headers = { "Accept-Language": this.locale ?? language() };
    if (body) headers["Content-Type"] = `application/${raw ? "octet-stream" : "json"}`;
    if (token) headers.Authorization = `Bearer ${token}`;
    if (method !== "GET" && !once) headers["Idempotency-Key"] = this.#newKey();
    const init = { method, headers, body: raw ? body : JSON.stringify(body) };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#fetch(path, init);
      } catch (error) {
        if (!(error instanceof DealtError)) throw error;
        error.retried = attempt > 1;
        if (token && token === this.#token) await this.onRefusal(error);
        const wait = error.retryAfter ?? 0;
        const passing = error.code === "network" || error.status >= 500;
        if (!passing || once || attempt === TRIES || wait > LONGEST_WAIT_S) throw error;
        await sleep(wait * 1000 + backOff(attempt, this.#options.random));
      }
    }
  }

  #newKey() {
    const numbers = new Uint32Array(4).map(() => this.#options.random() * 2 ** 32);
    secureSource()?.getRandomValues(numbers);
    return Date.now().toString(36) + Array.from(numbers, (number) => number.toString(36).padStart(7, "0")).join("");
  }

  /** @param {string} path @param {object} init */
  async #fetch(path, init) {
    const { fetch } = this.#options;
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REQUEST_MS);
    const mark = this.network.expect(SLOW_MS);
    let response, text, answer;
    try {
      response = await fetch(this.baseUrl + path, { ...init, signal: abort.signal });
      text = await response.text();
    } catch {
      this.network.failed(mark);
      throw new DealtError({ code: "network" });
    } finally {
      clearTimeout(timer);
    }
    try {
      answer = JSON.parse(text || "null");
    } catch {
      this.network.failed(mark); // a captive portal's page, or a proxy's
      throw new DealtError({ code: "network" });
    }
    this.network.heard();
    if (response.ok) return (this.setClock(answer), answer);
    // An answer with no code is the gateway's own, such as its throttle.
    const problem = { code: "network", ...answer, status: response.status };
    throw new DealtError(problem, Number(response.headers.get("Retry-After")) || undefined);
  }
}

/** A route's pages as one: each list holds those of all the pages. @template {object} Page @param {Page[]} pages @returns {Page} */
export function joinPages([first, ...later]) {
  /** @type {any} */
  const whole = { ...first };
  for (const [name, value] of later.flatMap(Object.entries)) {
    if (Array.isArray(value)) whole[name] = [...(whole[name] ?? []), ...value];
    else if (name === "cursor") whole.cursor = value;
  }
  return whole;
}
