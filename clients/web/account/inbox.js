// The inbox: all that I was told, or would have been with the page open.

import { Remote } from "../remote.js";
import { client } from "../session.js";
import { onReset } from "../store.js";
import { h } from "../ui/dom.js";
import { addIcons, icon } from "../ui/icons.js";
import { isolate } from "../ui/names.js";
import { bar, button, note } from "../ui/widgets.js";
import { ago, t } from "../ui/words.js";

/** @typedef {Api.Notice | Api.MatchNotice} AnyNotice */

const PATH = "/v1/me/notices?matches=true";

addIcons({ inbox: "M4 18h16l-2-3v-5a6 6 0 0 0-12 0v5zM10 21.500h4" });

/** The inbox's first page. @type {Remote<Api.NoticePage>} */
export const newest = new Remote(() => client.get(PATH));
onReset(() => newest.set(undefined));

/** @param {AnyNotice} notice */
const shutsOut = ({ kind }) => kind === "declined" || kind === "removed";

/** Why a table or a knock has gone from home. It stays until the inbox is read. */
export function shutOutLine() {
  const notice = newest.value?.items.find((one) => !one.read && shutsOut(one));
  return notice && h("a.banner", { key: "shut out", href: "#/inbox" }, t(`account.shutOut.${notice.kind}`));
}

/** @param {() => unknown} then */
export function onAnyNotice(then) {
  const stops = [client.on("notice", then), client.on("matchNotice", then)];
  return () => stops.forEach((stop) => stop());
}

export function inboxTool() {
  const count = newest.value?.unread ?? 0;
  const label = count ? t("account.inboxUnread", { count }) : t("account.inbox");
  return h(
    "a.tool.counted",
    { href: "#/inbox", "aria-label": label, "data-count": count > 0 && (count > 99 ? "99+" : count) },
    icon("inbox"),
  );
}

/** Where a notice leads, unless the player has no seat there. @param {AnyNotice} notice */
export function placeOf(notice) {
  if (!("table" in notice)) return `#/match/${notice.match}`;
  if (shutsOut(notice)) return null;
  return `#/table/${notice.table}${notice.card ? `/${notice.card}` : ""}`;
}

/** @param {Visit} visit */
export function inboxScreen({ show, keep }) {
  let wanted = 1;
  /** Those that were unread stay marked for as long as the player looks. @type {Set<string>} */
  const fresh = new Set();

  const inbox = new Remote(async () => {
    /** @type {Api.NoticePage[]} */
    const pages = await client.pages(PATH, wanted);
    const notices = pages
      .flatMap((page) => [...page.items, ...page.match_notices])
      .sort((a, b) => (a.id < b.id ? 1 : -1));
    notices.filter(({ read }) => !read).forEach(({ id }) => fresh.add(id));
    if (pages[0].unread && notices.length && !document.hidden) {
      // At worst they stay unread.
      client.post("/v1/me/notices/read", { up_to: notices[0].id }).then(
        () => newest.set(undefined),
        () => {},
      );
    }
    return { notices, more: Boolean(pages.at(-1)?.cursor) };
  });

  /** @param {AnyNotice} notice */
  function row(notice) {
    const href = placeOf(notice);
    const game = "table" in notice ? notice.table_name : "Crapette";
    const when = ago(client.now() - Date.parse(notice.at));
    return h(
      href ? "a.item" : ".item",
      { key: notice.id, href, class: fresh.has(notice.id) && "fresh" },
      h(
        "",
        fresh.has(notice.id) && h("span.unseen", t("account.new")),
        h("p", notice.text),
        note(game ? `${isolate(game)} · ${when}` : when),
      ),
      href && icon("next"),
    );
  }

  keep(
    inbox.watch(),
    onAnyNotice(() => inbox.refresh()),
  );
  show(() => [
    bar(t("account.inbox")),
    inbox.draw(({ notices, more }) => [
      notices.length ? h(".stack", notices.map(row)) : h(".empty", t("account.inboxEmpty")),
      more && button(t("shared.more"), () => (wanted++, inbox.refresh()), ".quiet"),
    ]),
  ]);
}
