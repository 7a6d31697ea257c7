import { startMatch, t } from "dealt-sdk";

import { client } from "@/client";
import { goToMatch } from "@/navigation";
import { type Action, confirmed } from "@/ui/dialogs";

/** It asks first, since the other player gets a push. */
export const challenging = (player: string, name: string, label = t("crapette.challenge")): Action =>
  confirmed(label, t("mobile.means.challenge", { name }), async () =>
    goToMatch((await startMatch(client, { player })).id),
  );
