// What the device keeps between launches: one account's last known state, and a few preferences.

import { readJson } from "./adapters.js";

/** @import { Store } from "./adapters.js" */
/** @typedef {{ at: number, value: any, version?: string }} Entry */

const MOST_TABLES = 20;

/** @param {string} player */
const keyOf = (player) => `dealt.kept-${player}`;

/** For an app that holds several accounts, when one that is not in use goes. @param {Store} cache @param {string} player */
export const forgetKept = (cache, player) => cache.removeItem(keyOf(player));

export class Kept {
  #cache;
  #player;
  #version;
  /** @type {Record<string, Entry | undefined>} */
  #entries = {};
  /** @type {Set<string>} */
  #unsaved = new Set();
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();

  /** @param {Store} cache @param {string | null} player Nothing is kept for nobody. @param {string} version the app's */
  constructor(cache, player, version = "") {
    this.#version = version;
    this.#cache = cache;
    this.#player = player;
  }

  async load() {
    if (this.#player) this.#entries = (await readJson(this.#cache, keyOf(this.#player))) ?? {};
    return this;
  }

  /** A view that another version of the app wrote may lack what the screens now draw. @param {string} name */
  get(name) {
    const entry = this.#entries[name];
    return entry && (entry.version ?? this.#version) === this.#version ? entry : undefined;
  }

  /** The names in a group, such as "table", without it. The newest comes first. @param {string} group */
  namesIn(group) {
    return Object.entries(this.#entries)
      .filter(([name, entry]) => entry && name.startsWith(`${group}/`))
      .sort(([, a], [, b]) => (b?.at ?? 0) - (a?.at ?? 0))
      .map(([name]) => name.slice(group.length + 1));
  }

  /** @param {string} name @param {unknown} value @param {boolean} lasting whether a later version may read it */
  set(name, value, lasting = false) {
    this.#put(name, { at: Date.now(), value, version: lasting ? undefined : this.#version });
    for (const id of this.namesIn("table").slice(MOST_TABLES)) this.drop(`table/${id}`);
  }

  /** @param {string} name */
  drop(name) {
    if (this.#entries[name]) this.#put(name, undefined);
  }

  /** For good: an answer that is still on its way finds nowhere to land. */
  async erase() {
    const player = this.#player;
    this.#player = null;
    this.#entries = {};
    await this.#saving;
    if (player) await forgetKept(this.#cache, player);
  }

  /** @param {string} name @param {Entry | undefined} entry */
  #put(name, entry) {
    if (!this.#player) return;
    this.#entries[name] = entry;
    // A full disk only costs the next launch its head start.
    if (!this.#unsaved.size) this.#saving = this.#saving.then(() => this.#save()).catch(() => {});
    this.#unsaved.add(name);
  }

  /** Tabs share the cache, so only what has changed here is written over what is there. */
  async #save() {
    const player = this.#player;
    const stored = player && ((await readJson(this.#cache, keyOf(player))) ?? {});
    const changes = Object.fromEntries([...this.#unsaved].map((name) => [name, this.#entries[name]]));
    this.#unsaved.clear();
    if (this.#player) await this.#cache.setItem(keyOf(this.#player), JSON.stringify({ ...stored, ...changes }));
  }
}

/**
 * @typedef {object} Preferred
 * @property {number} level The level of the bot that was last played.
 * @property {string[]} learnt The lessons of Crapette that have been read.
 * @property {[table: string, note: string][]} seen The newest note that has been seen at each recent table.
 */

export class Preferences {
  #cache;
  /** @type {Preferred} */
  #values = { level: 1, learnt: [], seen: [] };

  /** @param {Store} cache */
  constructor(cache) {
    this.#cache = cache;
  }

  async load() {
    for (const name of /** @type {(keyof Preferred)[]} */ (Object.keys(this.#values))) {
      this.#values[name] = (await readJson(this.#cache, `dealt.${name}`)) ?? this.#values[name];
    }
  }

  /** @template {keyof Preferred} Name @param {Name} name @returns {Preferred[Name]} */
  get(name) {
    return this.#values[name];
  }

  /** @template {keyof Preferred} Name @param {Name} name @param {Preferred[Name]} value */
  set(name, value) {
    this.#values[name] = value;
    const save = async () => this.#cache.setItem(`dealt.${name}`, JSON.stringify(value));
    save().catch(() => {}); // it still holds until the app closes
  }
}
