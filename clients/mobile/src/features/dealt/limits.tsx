// Choosing how bold my dares may be.

import { INTENSITIES, type Intensity, levelName, type LiveTable, t } from "dealt-sdk";
import { useState } from "react";

import { client } from "@/client";
import { Choice, Tick } from "@/ui/choices";
import { Submit, useForm } from "@/ui/forms";
import { sheet } from "@/ui/sheets";
import { Note } from "@/ui/text";

import { Pip } from "./dare";

export const levelOptions = (levels: readonly Intensity[] = INTENSITIES) =>
  levels.map((level) => ({ value: level, label: levelName(level), mark: <Pip level={level} /> }));

/** The fields of a form that asks for a limit. `chosen` first records that the player is an adult, if they say so. */
export function useLimit(usual?: Intensity | null, means = t("dealt.limitMeans")) {
  const { me } = client;
  const [limit, setLimit] = useState<Intensity>(me?.adult ? (usual ?? me.limit) : "suave");
  const [adult, setAdult] = useState(false);
  return {
    fields: (
      <>
        <Choice label={t("dealt.yourLimit")} options={levelOptions()} value={limit} onChange={setLimit} />
        <Note>{means}</Note>
        {!me?.adult && <Tick label={t("dealt.adult")} value={adult} onChange={setAdult} />}
      </>
    ),
    async chosen(): Promise<Intensity> {
      if (adult && !client.me?.adult) await client.changeMe({ adult: true });
      return limit;
    },
  };
}

export const changeLimit = (table: LiveTable) =>
  sheet(t("dealt.myLimit"), (close) => <LimitForm table={table} close={close} />);

function LimitForm({ table, close }: { table: LiveTable; close: () => void }) {
  const limit = useLimit(table.seat()?.limit, table.view?.status === "lobby" ? undefined : t("dealt.limitChange"));
  const form = useForm(async () => table.request("PUT", "/limit", { limit: await limit.chosen() }), close);
  return (
    <>
      {limit.fields}
      <Submit form={form} label={t("dealt.save")} />
    </>
  );
}
