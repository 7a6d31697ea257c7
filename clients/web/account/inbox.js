// The inbox: all that I was told, or would have been with the page open.

import { hashOf } from "../navigation.js";
import { drawKept, moreButton } from "../remote.js";
import { noticeLine, t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bar, note } from "../ui/widgets.js";

export function shutOutLine() {
  const line = client.inbox.shutOut;
  return line && h("a.banner", { key: "shut out", href: "#/inbox" }, line);
}

export function inboxTool() {
  const count = client.inbox.value?.unread ?? 0;
  const label = count ? t("account.inboxUnread", { count }) : t("account.inbox");
  return h(
    "a.tool.counted",
    { href: "#/inbox", "aria-label": label, "data-count": count > 0 && (count > 99 ? "99+" : count) },
    icon("inbox"),
  );
}

/** @param {import("../sdk.js").AnyNotice} notice */
function row(notice) {
  const { text, about, destination } = noticeLine(notice, client.now());
  const [href, fresh] = [destination && hashOf(destination), client.inbox.isNew(notice)];
  return h(
    href ? "a.item" : ".item",
    { key: notice.id, href, class: fresh && "fresh" },
    h("", fresh && h("span.unseen", t("account.new")), h("p", text), note(about)),
    href && icon("next"),
  );
}

/** @param {ScreenContext} context */
export function inboxScreen({ show, keep }) {
  keep(client.inbox.read());
  show(() => [
    bar(t("account.inbox")),
    drawKept(client.inbox, ({ items }) => [
      items.length ? h(".stack", items.map(row)) : h(".empty", t("account.inboxEmpty")),
      moreButton(client.inbox),
    ]),
  ]);
}
