// The two commonest sheets: a question, and a list of things to do.

import { t } from "dealt-sdk";
import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";

import { Quiet } from "./buttons";
import { Submit, useForm } from "./forms";
import { Icon } from "./icon";
import { sheet } from "./sheets";
import { Tap } from "./tap";
import { Body } from "./text";
import { useColours } from "./theme";

export type Action = { label: string; run: () => unknown };

type Maybe<T> = T | false | null | undefined;

/** Says what will happen, and does it only if the player presses `title` once more. */
export const confirm = (title: string, text: string, run: () => unknown): Promise<void> =>
  sheet(title, (close) => <Confirmation label={title} text={text} run={run} close={close} />);

/** An action that asks first. */
export const confirmed = (label: string, text: string, run: () => unknown): Action => ({
  label,
  run: () => confirm(label, text, run),
});

function Confirmation({ label, text, run, close }: Action & { text: string; close: () => void }) {
  const form = useForm(run, close);
  return (
    <>
      <Body>{text}</Body>
      <Submit form={form} label={label} />
      <Quiet label={t("dealt.notNow")} onPress={close} />
    </>
  );
}

export const menu = (title: string, actions: Maybe<Action>[], above?: () => ReactNode): Promise<void> =>
  sheet(title, (close) => (
    <>
      {above?.()}
      <Menu actions={actions} first={close} />
    </>
  ));

export function Menu({ actions, first }: { actions: Maybe<Action>[]; first?: () => void }) {
  const { raised, rule, soft } = useColours();
  const offered = actions.filter((action): action is Action => Boolean(action));
  if (!offered.length) return null;
  return (
    <View style={[styles.menu, { backgroundColor: raised, borderColor: rule }]}>
      {offered.map(({ label, run }, at) => (
        <Tap
          key={`${at} ${label}`}
          onPress={() => (first?.(), run())}
          style={[styles.line, at > 0 && { borderTopWidth: 1, borderColor: rule }]}
        >
          <Body style={styles.label}>{label}</Body>
          <Icon name="next" colour={soft} />
        </Tap>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  menu: { borderWidth: 1, borderRadius: 16 },
  line: { flexDirection: "row", alignItems: "center", minHeight: 50, paddingVertical: 6, paddingHorizontal: 16 },
  label: { flex: 1, fontWeight: "700" },
});
