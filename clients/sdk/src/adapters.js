// How the platform comes in: somewhere to keep things, and whether the app is in front.

/**
 * @typedef {object} Store `localStorage` fits, and so does React Native's AsyncStorage.
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 */
/**
 * @template [Options=any]
 * @typedef {object} SecureStore The module expo-secure-store.
 * @property {(key: string, options?: Options) => Promise<string | null>} getItemAsync
 * @property {(key: string, value: string, options?: Options) => Promise<void>} setItemAsync
 * @property {(key: string, options?: Options) => Promise<void>} deleteItemAsync
 */
/**
 * @typedef {object} AppState React Native's `AppState` fits.
 * @property {string | null | undefined} currentState
 * @property {(type: "change", listener: (state: string) => void) => unknown} addEventListener
 */

/**
 * The keychain as a `storage`. Without options, pass the module itself.
 * @template Options
 * @param {SecureStore<Options>} secure
 * @param {Options} [options]
 * @returns {Store}
 */
export const keychain = (secure, options) => ({
  getItem: (key) => secure.getItemAsync(key, options),
  setItem: (key, value) => secure.setItemAsync(key, value, options),
  removeItem: (key) => secure.deleteItemAsync(key, options),
});

/** @returns {Store} */
export function memory() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/**
 * A browser's page as an `appState`.
 * @param {{ hidden: boolean, addEventListener(type: "visibilitychange", listener: () => void): unknown }} page
 * @returns {AppState}
 */
export function pageState(page) {
  const state = () => (page.hidden ? "background" : "active");
  return {
    currentState: state(),
    addEventListener: (_, listener) => page.addEventListener("visibilitychange", () => listener(state())),
  };
}

/** Undefined if it is missing or unreadable. @param {Store} store @param {string} key @returns {Promise<any>} */
export async function readJson(store, key) {
  try {
    return JSON.parse((await store.getItem(key)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
