// Hooks for React and React Native. Each watches while its component is mounted.

import {
  createContext,
  createElement,
  useCallback,
  useContext,
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";

import { MatchScene } from "./crapette/scene.js";
import { LiveTable } from "./dealt/table.js";
import { isPassing } from "./errors.js";
import { awaitBansEnd } from "./operator.js";
import { Remote, retryDelay } from "./remote.js";
import { language, onLanguage } from "./words/language.js";

/** @import { ReactNode } from "react" */
/** @import { DealtClient } from "./client.js" */
/** @import { Emitter } from "./emitter.js" */
/** @typedef {{ revision: number, on(event: "change", listener: () => void): () => void, watch(): () => void }} Live */

const Context = createContext(/** @type {{ client: DealtClient, ready: boolean, error: unknown } | null} */ (null));

/**
 * Restores the session, and keeps the socket open while somebody is signed in.
 * @param {{ client: DealtClient, children?: ReactNode }} props
 * @returns {ReactNode}
 */
export function DealtProvider({ client, children }) {
  const [state, setState] = useState({ ready: false, error: /** @type {unknown} */ (undefined), failures: 0 });
  const { ready, error, failures } = state;

  useEffect(() => {
    /** @type {number | undefined} */
    let timer;
    /** @param {unknown} failure */
    function failed(failure) {
      setState({ ready: !isPassing(failure), error: failure, failures });
      const again = () => setState((now) => ({ ...now, failures: failures + 1 }));
      if (isPassing(failure)) timer = setTimeout(again, retryDelay(failures));
    }
    client.restore().then(() => setState({ ready: true, error: undefined, failures }), failed);
    return () => clearTimeout(timer);
  }, [client, failures]);

  useEffect(() => {
    const stops = [
      client.on("player", (player) => player && client.connect()),
      client.on("front", (front) => front && client.config.refresh()),
      client.tables.count(),
      awaitBansEnd(client),
    ];
    client.config.refresh();
    if (client.me) client.connect();
    return () => (stops.forEach((stop) => stop()), client.disconnect());
  }, [client]);

  const value = useMemo(() => ({ client, ready, error }), [client, ready, error]);
  return createElement(Context.Provider, { value }, children);
}

function useProvided() {
  const provided = useContext(Context);
  if (!provided) throw new Error("Put a <DealtProvider client={client}> above this component.");
  return provided;
}

export const useClient = () => useProvided().client;

/** Draws again when the language changes. Every hook that watches does so too. */
export const useLanguage = () => useSyncExternalStore(onLanguage, language, language);

/** `ready` is false until it is known who is playing, and `error` says why if that is taking tries. */
export function useSession() {
  const { client, ready, error } = useProvided();
  const subscribe = useCallback((/** @type {() => void} */ draw) => client.on("change", draw), [client]);
  /** @template T @param {() => T} read */
  const useField = (read) => useSyncExternalStore(subscribe, read, read);
  useLanguage();
  return {
    ready,
    error,
    me: useField(() => client.me),
    ban: useField(() => client.ban),
    tooOld: useField(() => client.tooOld),
    reachable: useField(() => client.reachable),
    waiting: useField(() => client.tables.waiting),
  };
}

/**
 * Watches anything live, such as a RemoteList. React compares by identity, so each change gives a new stand-in for it.
 * @template {Live} T
 * @param {T} live
 * @param {(live: T) => () => void} [watch] in place of its own
 * @returns {T}
 */
export function useLive(live, watch = watchItself) {
  const subscribe = useCallback((/** @type {() => void} */ draw) => live.on("change", draw), [live]);
  const read = () => live.revision;
  const revision = useSyncExternalStore(subscribe, read, read);
  const tongue = useLanguage();
  // Until the token is known, a request would only be refused.
  const { ready } = useProvided();
  useEffect(() => (ready ? watch(live) : undefined), [live, watch, ready]);
  return useMemo(() => standIn(live), [live, revision, tongue]);
}

/** @param {Live} live */
const watchItself = (live) => live.watch();

/** @param {DealtClient["inbox"]} inbox */
const readInbox = (inbox) => inbox.read();

/** @type {WeakMap<object, object>} */
const originals = new WeakMap();

/** @template {object} T @param {T} live @returns {T} */
function standIn(live) {
  const proxy = new Proxy(live, {
    get(target, name) {
      const value = Reflect.get(target, name);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
  originals.set(proxy, live);
  return proxy;
}

/** Anything of the server's, fetched again when `deps` change. @template T @param {(client: DealtClient) => Promise<T>} fetch @param {unknown[]} deps */
export function useRemote(fetch, deps = []) {
  const client = useClient();
  return useLive(useMemo(() => new Remote(client, () => fetch(client)), [client, ...deps]));
}

export const useConfig = () => useLive(useClient().config);

export const useTables = () => useLive(useClient().tables);

export const useMatches = () => useLive(useClient().matches);

/** @param {{ read?: boolean }} options With `read`, what comes is marked as read. */
export const useInbox = ({ read = false } = {}) => useLive(useClient().inbox, read ? readInbox : undefined);

/** @param {string} id */
export function useTable(id) {
  const [client, player] = [useClient(), useSession().me?.id];
  return useLive(useMemo(() => new LiveTable(client, id), [client, id, player]));
}

/** @param {string} id */
export function useMatch(id) {
  const [client, player] = [useClient(), useSession().me?.id];
  return useLive(useMemo(() => new MatchScene(client, id), [client, id, player]));
}

/**
 * Listens while the component is mounted, with its latest listener.
 * @template Events
 * @template {keyof Events} E
 * @param {Emitter<Events>} emitter the client, or what a hook gave
 * @param {E} event
 * @param {(value: Events[E]) => void} listener
 */
export function useEvent(emitter, event, listener) {
  const source = /** @type {Emitter<Events>} */ (originals.get(emitter) ?? emitter);
  const latest = useRef(listener);
  useEffect(() => void (latest.current = listener));
  useEffect(() => source.on(event, (value) => latest.current(value)), [source, event]);
}
