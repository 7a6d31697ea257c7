// Taking one's data, deleting the account, and signing out.

import { hasEnded, t } from "dealt-sdk";

import { client, passkeys } from "@/client";
import { shareExport } from "@/platform/sharing";
import { Button } from "@/ui/buttons";
import { useChanges } from "@/ui/changes";
import { confirmed } from "@/ui/dialogs";
import { Panel } from "@/ui/layout";
import { toast } from "@/ui/toasts";

async function erase() {
  try {
    await client.deleteAccount();
    toast(t("account.accountBeenDeleted"));
  } catch (error) {
    if (!hasEnded(error)) throw error;
    toast(t("account.nothingDeleted"));
  }
}

export function MyData() {
  const email = client.me?.email;
  const otherwise = useChanges(passkeys).value?.length ? t("passkeys.signBackIn") : t("account.noEmailCan");
  const warning = email ? t("account.signBackIn", { email }) : otherwise;
  const signOut = confirmed(t("account.signOut"), warning, () => client.signOut());
  const deletion = confirmed(t("account.deleteMyAccount"), t("account.deletingAccountRemoves"), erase);
  return (
    <Panel title={t("account.yourData")}>
      <Button label={t("account.downloadMyData")} onPress={async () => shareExport(await client.exportData())} />
      <Button label={signOut.label} onPress={signOut.run} />
      <Button kind="danger" label={deletion.label} onPress={deletion.run} />
    </Panel>
  );
}
