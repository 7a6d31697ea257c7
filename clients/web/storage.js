// What this browser keeps. Storage may be forbidden or full; the page's memory then stands in.

/** @type {Map<string, string | null>} */
const unsaved = new Map();

export const storage = {
  /** @param {string} key */
  getItem(key) {
    if (unsaved.has(key)) return unsaved.get(key) ?? null;
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  /** @param {string} key @param {string} value */
  setItem(key, value) {
    try {
      localStorage.setItem(key, value);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  },

  /** @param {string} key */
  removeItem(key) {
    try {
      localStorage.removeItem(key);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, null);
    }
  },
};

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise for a key that is missing or unreadable
 * @returns {T}
 */
export function readJson(key, otherwise) {
  try {
    return JSON.parse(storage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export const writeJson = (key, value) => storage.setItem(key, JSON.stringify(value));

/** What a player has begun and not finished. Each account has its own, and the bare key is a newcomer's. */
const UNFINISHED = /** @type {const} */ (["dealt.drafts", "dealt.decks", "dealt.mailed-code"]);

/** @type {string | undefined} */
let owner;

/** Where this tab's player keeps it. @param {(typeof UNFINISHED)[number]} name */
export const ownKey = (name, player = owner) => (player ? `${name}-${player}` : name);

/** @param {string | undefined} player */
export const setOwner = (player) => void (owner = player);

/** Gives a player what was begun with no account. @param {string} player */
export function adoptUnfinished(player) {
  for (const name of UNFINISHED) {
    const [begun, key] = [readJson(name, /** @type {object | null} */ (null)), ownKey(name, player)];
    storage.removeItem(name);
    if (begun) writeJson(key, { ...readJson(key, {}), ...begun });
  }
}

/** @param {string} player */
export const forgetUnfinished = (player) => UNFINISHED.forEach((name) => storage.removeItem(ownKey(name, player)));

const TABS_PLAYER = "dealt.player";

/** Who was playing in this tab before it was reloaded. */
export function tabsPlayer() {
  try {
    return sessionStorage.getItem(TABS_PLAYER);
  } catch {
    return null;
  }
}

/** @param {string} id */
export function setTabsPlayer(id) {
  try {
    sessionStorage.setItem(TABS_PLAYER, id);
  } catch {
    // A reload then takes the account that was last used.
  }
}
