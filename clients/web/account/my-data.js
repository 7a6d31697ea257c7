// Taking one's data, and deleting the account.

import { hasEnded, t } from "../sdk.js";
import { client } from "../session.js";
import { refusal, toast } from "../ui/feedback.js";
import { confirm } from "../ui/sheets.js";
import { button, download, section } from "../ui/widgets.js";

const save = async () => download("dealt.json", "application/json", JSON.stringify(await client.exportData(), null, 2));

async function erase() {
  await client
    .deleteAccount()
    .catch((error) => Promise.reject(hasEnded(error) ? refusal(t("account.nothingDeleted")) : error));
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
