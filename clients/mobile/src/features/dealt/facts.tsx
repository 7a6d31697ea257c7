import { levelName, t } from "dealt-sdk";

import { Badge } from "@/ui/badges";
import { Wrap } from "@/ui/layout";
import { Tap } from "@/ui/tap";

import { changeLimit } from "./limits";
import { unmute } from "./options";
import type { AtTable } from "./seat";

/** The badges at the head of a table. */
export function Facts({ table, view, facts }: AtTable & { facts: string[] }) {
  const limit = table.seat()?.limit ?? "suave";
  return (
    <Wrap style={{ marginBottom: -4 }}>
      {[...facts, ...(view.remote ? [t("dealt.remote")] : [])].map((text) => (
        <Badge key={text} large text={text} />
      ))}
      <Tap quick hitSlop={6} onPress={() => void changeLimit(table)}>
        <Badge large tone={limit} icon={limit} text={t("dealt.myLimitIs", { limit: levelName(limit) })} />
      </Tap>
      {table.muted && (
        <Tap hitSlop={6} aria-label={t("dealt.mutedLabel")} onPress={() => unmute(table)}>
          <Badge large icon="muted" text={t("dealt.muted")} />
        </Tap>
      )}
    </Wrap>
  );
}
