// The parts that both games' invites share.

import { isolate, t } from "dealt-sdk";
import { type ReactNode, useState } from "react";
import { StyleSheet } from "react-native";

import { client } from "@/client";
import { TermsLine } from "@/features/account/legal";
import { AlreadyPlaying } from "@/features/account/sign-in";
import { NameField } from "@/features/account/sign-up";
import { CardFan } from "@/features/crapette/playing-card";
import { DareFan } from "@/features/dealt/dare";
import { goHome } from "@/navigation";
import { Button } from "@/ui/buttons";
import { Submit, useForm } from "@/ui/forms";
import { Poster } from "@/ui/ground";
import { Banner } from "@/ui/layout";
import { Body, Display } from "@/ui/text";

type PosterProps = { ground: "night" | "felt"; lead?: string; title: string; detail: string; children?: ReactNode };

export function InvitePoster({ ground, lead, title, detail, children }: PosterProps) {
  return (
    <Poster ground={ground} style={styles.poster}>
      {ground === "night" ? <DareFan width={64} /> : <CardFan cards={["QS", "KH", "AC"]} width={64} />}
      {lead !== undefined && <Body style={styles.lead}>{lead}</Body>}
      <Display style={styles.centred}>{isolate(title)}</Display>
      <Body style={styles.centred}>{detail}</Body>
      {children}
    </Poster>
  );
}

export function Shut({ text }: { text: string }) {
  return (
    <>
      <Banner role="status">
        <Body>{text}</Body>
      </Banner>
      <Button kind="main" label={t("shared.home")} onPress={goHome} />
      {!client.me && <AlreadyPlaying />}
    </>
  );
}

type SeatProps = { label: string; sit: () => Promise<unknown>; children?: ReactNode };

/** Seats a player, or first makes one of a newcomer. */
export function SeatForm({ label, sit, children }: SeatProps) {
  const [name, setName] = useState("");
  const form = useForm(async () => {
    if (!client.me) await client.signUp({ name });
    await sit();
  });
  return (
    <>
      {!client.me && <NameField name={name} onChange={setName} form={form} />}
      {children}
      {!client.me && <TermsLine />}
      <Submit form={form} label={label} />
      {!client.me && <AlreadyPlaying />}
    </>
  );
}

const styles = StyleSheet.create({
  poster: { gap: 6, alignItems: "center", paddingTop: 28 },
  lead: { marginTop: 16, textAlign: "center" },
  centred: { textAlign: "center" },
});
