// The terms, the privacy policy and the help page, which the server writes.

import { language, rich, t } from "../sdk.js";
import { h } from "../ui/dom.js";

/** What the server wrote in the page. @param {string} name */
export const pageFact = (name) => document.querySelector(`meta[name="dealt-${name}"]`)?.getAttribute("content") ?? "";

export const termsVersion = pageFact("terms");

/** @param {string} page @param {string} label */
const legalLink = (page, label) => h("a.inline", { href: `/${page}?lang=${language()}`, target: "_blank" }, label);

const documents = () => ({
  terms: legalLink("terms", t("account.theTerms")),
  privacy: legalLink("privacy", t("account.thePrivacyPolicy")),
  age: pageFact("age"),
});

export const termsLine = () => h("p.note", { key: "terms" }, rich("account.byPlaying", documents()));

export const newTermsLine = () => h("p", rich("account.newTerms", documents()));

export const legalLinks = () =>
  h(
    "p.note.small-print",
    { key: "legal" },
    legalLink("support", t("account.help")),
    legalLink("terms", t("account.terms")),
    legalLink("privacy", t("account.privacy")),
  );
