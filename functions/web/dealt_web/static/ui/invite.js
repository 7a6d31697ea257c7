// An invite to either game: its QR code, its typed code and the share sheet.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button, field, note, sheet } from "./widgets.js";
import { toast } from "./feedback.js";
import { t } from "./words.js";

async function share(url) {
  // Neither the share sheet nor the clipboard exists on a plain-http address.
  try {
    if (navigator.share) return await navigator.share({ text: t("¿Juegas?", "Fancy a game?"), url });
    await navigator.clipboard.writeText(url);
    toast(t("Enlace copiado", "Link copied"));
  } catch (error) {
    if (error.name === "AbortError") return;
    sheet(t("Copia el enlace", "Copy the link"), () =>
      field(t("Enlace", "Link"), "link", {
        value: url,
        readonly: true,
        autofocus: true,
        onfocus: ({ target }) => target.select(),
      }),
    );
  }
}

export const inviteTicket = ({ code, link }) =>
  h(
    ".ticket",
    { key: "invite" },
    h("img", { src: `${new URL(link).pathname}/qr.svg`, alt: t("Código QR de la invitación", "The invite's QR code") }),
    h("", note(t("Escanea, o teclea el código", "Scan, or type the code")), h("p.code", code)),
    button([icon("serve"), t("Compartir enlace", "Share link")], () => share(link), ".gold"),
  );
