// Taking one's data, and deleting the account.

import { client, hasEnded } from "../session.js";
import { refusal, toast } from "../ui/feedback.js";
import { confirm } from "../ui/sheets.js";
import { button, download, section } from "../ui/widgets.js";
import { t } from "../ui/words.js";

/** The export's pages as one. A deck may run on from one page to the next. @param {Record<string, any>[]} pages */
function joined([whole, ...later]) {
  for (const [name, list] of later.flatMap(Object.entries).filter(([, value]) => Array.isArray(value))) {
    for (const item of list) {
      const begun = name === "decks" && item.first > 0 && whole.decks.at(-1);
      if (begun?.id === item.id && begun) begun.cards.push(...item.cards);
      else (whole[name] ??= []).push(item);
    }
  }
  return { ...whole, cursor: null };
}

const save = async () =>
  download("dealt.json", "application/json", JSON.stringify(joined(await client.pages("/v1/me/export")), null, 2));

async function erase() {
  // The deletion takes a 401 for its own retry's success, so see first that the token still stands.
  await client.get("/v1/me").catch((error) => {
    if (hasEnded(error)) throw refusal(t("account.nothingDeleted"));
    if (error.code !== "banned") throw error;
  });
  await client.deleteAccount();
  toast(t("account.accountBeenDeleted"));
}

export function dataPanel() {
  const title = t("account.deleteMyAccount");
  return section(
    "panel",
    t("account.yourData"),
    button(t("account.downloadMyData"), save),
    button(title, () => confirm(title, t("account.deletingAccountRemoves"), erase), ".danger"),
  );
}
