// The dares that the players write in the lobby.

import {
  type Audience,
  audienceOptions,
  characters,
  DARE_LENGTH,
  type Intensity,
  type LiveTable,
  ownDares,
  quoted,
  t,
} from "dealt-sdk";
import { useState } from "react";

import { Button, Tool } from "@/ui/buttons";
import { Choice } from "@/ui/choices";
import { confirm } from "@/ui/dialogs";
import { Field, Submit, useDraft, useForm } from "@/ui/forms";
import { Fill, Panel, Section } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Note, Serif } from "@/ui/text";

import { Pip } from "./dare";
import { levelOptions } from "./limits";
import { RoomLeft } from "./notes";
import type { AtTable } from "./seat";

export function OwnDares({ table, view }: AtTable) {
  const dares = ownDares(view);
  if (!dares) return null;
  const { title, about, mine, write } = dares;
  const takeBack = t("dealt.takeDareBack");
  return (
    <Section title={title}>
      <Note>{about}</Note>
      {mine.map((dare) => (
        <Panel key={dare.id} style={{ flexDirection: "row", alignItems: "center", padding: 12, paddingRight: 2 }}>
          <Pip level={dare.intensity} labelled />
          <Fill>
            <Serif>{dare.text}</Serif>
            <Note>{dare.about}</Note>
          </Fill>
          <Tool
            soft
            icon="bin"
            label={takeBack}
            onPress={() => confirm(takeBack, quoted(dare.text), () => table.request("DELETE", `/dares/${dare.id}`))}
          />
        </Panel>
      ))}
      {write !== null && (
        <Button
          icon="plus"
          label={write}
          onPress={() => void sheet(write, (close) => <Writing table={table} close={close} />)}
        />
      )}
    </Section>
  );
}

function Writing({ table, close }: { table: LiveTable; close: () => void }) {
  const [text, setText] = useDraft(`dare ${table.id}`);
  const [intensity, setIntensity] = useState<Intensity>("suave");
  // Nothing is chosen for the writer: whether a child may read it is theirs to say.
  const [audience, setAudience] = useState<Audience>();
  const form = useForm(
    () => audience && table.request("POST", "/dares", { text, intensity, audience }),
    () => (setText(""), close()),
  );
  return (
    <>
      <Field label={t("dealt.theDare")} multiline value={text} onChangeText={setText} />
      <RoomLeft left={DARE_LENGTH - characters(text).length} />
      <Choice label={t("dealt.howBold")} options={levelOptions()} value={intensity} onChange={setIntensity} />
      <Choice
        label={t("dealt.whoIsItFor")}
        options={audienceOptions().map((one) => ({ value: one.audience, label: one.name, detail: one.about }))}
        value={audience}
        onChange={setAudience}
      />
      <Submit
        form={form}
        label={t("dealt.addIt")}
        disabled={!audience}
        detail={audience ? undefined : t("dealt.sayWhoItIsFor")}
      />
    </>
  );
}
