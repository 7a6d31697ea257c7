// The types that every module may name. The API's own are in `Api`, from api.d.ts.

/** What an element can hold. Strings only ever become text; false, null and "" are left out. */
type Child = Node | string | number | boolean | null | undefined | Child[];

type Handlers = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: ((event: HTMLElementEventMap[Type]) => unknown) | false | null;
};

/** Attributes and handlers. `key` says which element of the last drawing this one is. */
type Props = Handlers & { key?: unknown; class?: unknown; [attribute: string]: unknown };

/** A form's values by name: strings, booleans for ticks, and files. */
type Fields = Record<string, any>;

/** A line of a menu. */
type Action = [label: string, does: () => unknown];

/** What the router gives a screen, for as long as it shows. */
interface ScreenContext {
  /** The address, as `#/name/id/rest?query`. */
  name: string;
  id: string;
  rest: string[];
  query: URLSearchParams;
  main: HTMLElement;
  /** Gives the function that draws the screen, now and after each change in the store. */
  show(render: () => Child): void;
  /** Takes functions to call when the player leaves. */
  keep(...stops: (() => unknown)[]): void;
  /** Replaces the screen and its sheets with the error. If that may pass, the screen is opened afresh. */
  fail(error: unknown): unknown;
  /** For the `banned` screen: the refusal that led there. */
  error?: unknown;
}

/** A screen that is not `public` needs a player. */
type Routes = Record<string, { screen: (context: ScreenContext) => unknown; public?: boolean }>;

/** What a folder's index.js exports. */
interface Area {
  routes: Routes;
  start?: () => void;
}
