// Drawing state that is the server's: its spinner, its trouble, and how old it is.

import { freshness, isCutOff, isPassing, Remote as SdkRemote, t } from "./sdk.js";
import { client } from "./session.js";
import { h } from "./ui/dom.js";
import { explain } from "./ui/feedback.js";
import { button, spinner } from "./ui/widgets.js";

/**
 * `body` once there is a value, a spinner until then, and a line about any failure.
 * @template T
 * @param {SdkRemote<T, any>} remote
 * @param {(value: T) => Child} body
 * @param {{ error: unknown, client: typeof client }} [beside] Another on the screen, whose line says that the server is away.
 * @returns {Child}
 */
export function drawRemote(remote, body, beside) {
  const { value, error } = remote;
  const failed = error !== undefined || (value === undefined && !client.reachable);
  const passing = error === undefined || isPassing(error);
  const trouble =
    failed &&
    !(passing && beside && isCutOff(beside)) &&
    h(
      ".banner.trouble",
      { key: "trouble", role: "status" },
      h("p", error === undefined ? t("shared.offline") : explain(error), passing && ` ${t("shared.retrying")}`),
      button(t("shared.retry"), () => remote.refresh(), ".quiet"),
    );
  return [trouble, value === undefined ? !failed && spinner() : body(value)];
}

/**
 * For a screen's main state, which is kept between visits: it also says when it is as last seen.
 * @template T
 * @param {SdkRemote<T, any>} remote
 * @param {(value: T) => Child} body
 * @returns {Child}
 */
export function drawKept(remote, body) {
  const line = freshness(remote);
  // While the server is only being waited for, the line floats, so that nothing moves when it goes.
  const said = line && h(isCutOff(remote) ? "p.banner" : "p.last-seen", { key: "last seen", role: "status" }, line);
  return [said, drawRemote(remote, body, line ? remote : undefined)];
}

/** The button that follows a list's cursor, while there is one. @param {{ value?: { more: boolean }, loadMore(): unknown }} list */
export const moreButton = (list) => list.value?.more && button(t("shared.more"), () => list.loadMore(), ".quiet");

/** One of this tab's client, which draws itself. @template T @extends {SdkRemote<T>} */
export class Remote extends SdkRemote {
  /** @param {() => Promise<T>} fetch */
  constructor(fetch) {
    super(client, fetch);
  }

  /** @param {(value: T) => Child} body @returns {Child} */
  draw(body) {
    return drawRemote(this, body);
  }
}
