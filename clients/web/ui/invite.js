// An invite to either game: its QR code, its typed code and the share sheet.

import { t } from "../sdk.js";
import { h } from "./dom.js";
import { toast } from "./feedback.js";
import { field } from "./forms.js";
import { icon } from "./icons.js";
import { sheet } from "./sheets.js";
import { button, note } from "./widgets.js";

/** @param {string} url */
export async function share(url, text = t("shared.fancyAGame")) {
  // Neither the share sheet nor the clipboard exists on a plain-http address.
  try {
    if (navigator.share) return await navigator.share({ text, url });
    await navigator.clipboard.writeText(url);
    toast(t("shared.linkCopied"));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    sheet(t("shared.copyTheLink"), () =>
      field(t("shared.link"), "link", {
        value: url,
        readonly: true,
        autofocus: true,
        onfocus: ({ target }) => /** @type {HTMLInputElement} */ (target).select(),
      }),
    );
  }
}

/** @param {{ code: string | null, link: string }} invite */
export const inviteTicket = ({ code, link }) =>
  h(
    ".ticket",
    { key: "invite" },
    h("img", { src: `${new URL(link).pathname}/qr.svg`, alt: t("shared.invitesQrCode") }),
    code && h("", note(t("shared.scanOrType")), h("p.code", code)),
    button([icon("serve"), t("shared.shareLink")], () => share(link), ".gold"),
  );
