// Where a notice, a push or a link leads.

/**
 * `player` says whose it is, where that is known. `invite` is for POST /v1/invites/preview.
 * @typedef {{ player?: string } & (
 *   | { screen: "home" | "inbox" }
 *   | { screen: "table", table: string, card?: string }
 *   | { screen: "match", match: string }
 *   | { screen: "invite", invite: string }
 *   | { screen: "link", code: string }
 * )} Destination
 */

/** The player has no seat at the table that these are about. */
const SHUT_OUT = ["declined", "removed"];
const INVITE = /\/([jm])\/([0-9a-z]{8,32}-[0-9a-f]{32})/;

/** Whatever comes from outside ends up in paths, so only what looks like an id passes. @param {unknown} value */
const idIn = (value) => (typeof value === "string" && /^[\w-]+$/.test(value) ? value : undefined);

/**
 * @param {unknown} news A notice, a push's data as any platform hands it over, or a push's whole payload.
 * @returns {Destination}
 */
export function destinationOf(news) {
  /** @type {any} */
  const given = news ?? {};
  const facts = [given, given.body, given.data, given.message?.data].find((part) => part?.kind) ?? given;
  const [table, card, match, player] = [facts.table, facts.card, facts.match, facts.player].map(idIn);
  const whose = player ? { player } : {};
  if (match) return { screen: "match", match, ...whose };
  if (!table || SHUT_OUT.includes(facts.kind)) return { screen: "inbox", ...whose };
  return { screen: "table", table, ...(card && { card }), ...whose };
}

/**
 * Null for an address that is none of ours.
 * @param {string} url An invite's link, a link in a mail or a link code's, whole or from its path on.
 * @returns {Destination | null}
 */
export function destinationOfLink(url) {
  const invite = INVITE.exec(url);
  if (invite) return { screen: "invite", invite: url.slice(0, invite.index) + invite[0] };
  const [, screen, id, under] = /\/(table|match|link|inbox)(?:\/([\w-]+))?(?:\/([\w-]+))?(?:$|[/?])/.exec(url) ?? [];
  const [card, player] = ["card", "as"].map((name) => new RegExp(`[?&]${name}=([\\w-]+)`).exec(url)?.[1]);
  const whose = player ? { player } : {};
  if (screen === "inbox") return { screen, ...whose };
  if (!id) return null;
  if (screen === "link") return { screen, code: id };
  return destinationOf({ [screen]: id, card: under ?? card, player });
}

/** Its path among the web client's screens, which an app's router can share. @param {Destination} destination */
export function pathOf(destination) {
  switch (destination.screen) {
    case "table":
      return `/table/${destination.table}${destination.card ? `/${destination.card}` : ""}`;
    case "match":
      return `/match/${destination.match}`;
    case "invite":
      return INVITE.exec(destination.invite)?.[0] ?? `/code/${encodeURIComponent(destination.invite)}`;
    case "link":
      return `/link/${destination.code}`;
    case "inbox":
      return "/inbox";
    default:
      return "/";
  }
}
