// A network that the tests hold both ends of, and a clock that they move.

import { DealtClient } from "../../clients/sdk/src/index.js";

export const NOON = Date.parse("2027-01-01T12:00:00Z");
export const at = (ms) => new Date(NOON + ms).toISOString();
export const json = (body, status = 200, headers = {}) => new Response(JSON.stringify(body), { status, headers });
export const problem = (status, code, headers) => json({ status, code, detail: `why ${code}` }, status, headers);

/** What a client asks for in passing. */
const ASIDE = { "/v1/config": { terms_version: "7" }, "/v1/me/blocks": { items: [] }, "/timeline": { items: [] } };

export const tableView = (version, rest) => json({ id: "t", version, status: "running", cards: [], ...rest });

/** `answers` are given in turn to every request but those in `ASIDE` and for tickets; an Error is thrown. */
export async function world(t, { answers = [], random = () => 0.5, token = "secret", ...options } = {}) {
  // This device's clock is years behind the server's.
  t.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1e12 });
  const kept = new Map(token ? [["dealt.token", token]] : []);
  const [requests, sockets] = [[], []];
  const script = [...(token ? [json({ id: "ana" })] : []), ...answers];

  async function fetch(url, init) {
    const aside = Object.keys(ASIDE).find((path) => url.endsWith(path));
    if (aside) return json(ASIDE[aside]);
    requests.push({ url, ...init });
    const next = url.endsWith("/tickets") ? json({ url: `wss://socket/${sockets.length}` }) : await script.shift();
    if (next instanceof Error) throw next;
    return next.call ? next(init) : next;
  }

  class WebSocket {
    sent = [];
    constructor(url) {
      sockets.push(Object.assign(this, { url }));
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.closed = true;
    }
    receive(frame) {
      this.onmessage({ data: JSON.stringify(frame) });
    }
    take() {
      return this.sent.splice(0);
    }
  }

  const storage = {
    getItem: async (key) => kept.get(key) ?? null,
    setItem: async (key, value) => kept.set(key, value),
    removeItem: async (key) => kept.delete(key),
  };
  /** The same device, launched afresh. */
  function launch(more) {
    const made = new DealtClient({ baseUrl: "https://api", fetch, WebSocket, storage, random, ...options, ...more });
    t.after(() => made.disconnect());
    return made;
  }
  const client = launch();
  await client.restore();
  requests.length = 0;

  const settle = () => new Promise(setImmediate);
  async function pass(ms) {
    await settle();
    t.mock.timers.tick(ms);
    await settle();
  }
  /** Opens the socket that the client is dialling. */
  async function answer() {
    await settle();
    sockets.at(-1).onopen();
    return sockets.at(-1);
  }
  /** Lets time pass until a request has its outcome: its answer, or its error. */
  async function outcome(promise) {
    let result = null;
    promise.then(
      (value) => (result = [value]),
      (error) => (result = [error]),
    );
    while (!result) await pass(1000);
    return result[0];
  }
  return { client, launch, script, kept, requests, sockets, pass, answer, outcome };
}

export function heard(emitter, event) {
  const values = [];
  emitter.on(event, (value) => values.push(value));
  return values;
}
