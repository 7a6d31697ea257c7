import { explain } from "dealt-sdk";
import { useRef, useState } from "react";
import { AccessibilityInfo, StyleSheet, TextInput, type TextInputProps } from "react-native";

import { Button, type ButtonProps } from "./buttons";
import { Column } from "./layout";
import { Body } from "./text";
import { useColours } from "./theme";

export type Form = { send: () => Promise<void>; error: string | null };

/** Sends once at a time, from the button or the keyboard, and keeps a refusal beside what was typed. */
export function useForm(send: () => unknown, then?: () => void): Form {
  const [error, setError] = useState<string | null>(null);
  const sending = useRef(false);
  return {
    error,
    async send() {
      if (sending.current) return;
      sending.current = true;
      try {
        await send();
        setError(null);
        then?.();
      } catch (refusal) {
        setError(explain(refusal));
        AccessibilityInfo.announceForAccessibility(explain(refusal));
      }
      sending.current = false;
    },
  };
}

const drafts = new Map<string, string>();

export const dropDrafts = (): void => drafts.clear();

/** Text that outlives its sheet, which a stray tap can close. `sent` clears it, but for what was typed since. */
export function useDraft(key: string): [text: string, type: (text: string) => void, sent: () => void] {
  const [text, setText] = useState(drafts.get(key) ?? "");
  const type = (typed: string) => (drafts.set(key, typed), setText(typed));
  function sent() {
    const now = drafts.get(key) ?? "";
    type(now.startsWith(text) ? now.slice(text.length).trimStart() : now);
  }
  return [text, type, sent];
}

export function Refusal({ form }: { form: Form }) {
  const { alert } = useColours();
  if (form.error === null) return null;
  return (
    <Body role="alert" style={[styles.strong, { color: alert }]}>
      {form.error}
    </Body>
  );
}

export function Submit({ form, ...props }: Omit<ButtonProps, "onPress"> & { form: Form }) {
  return (
    <>
      <Refusal form={form} />
      <Button kind="main" {...props} onPress={form.send} />
    </>
  );
}

type InputProps = TextInputProps & { label: string; form?: Form };

export function Input({ label, form, style, ...props }: InputProps) {
  const { raised, edge, text, soft } = useColours();
  return (
    <TextInput
      aria-label={label}
      placeholderTextColor={soft}
      onSubmitEditing={props.multiline ? undefined : form?.send}
      {...props}
      style={[
        styles.input,
        props.multiline && styles.tall,
        { backgroundColor: raised, borderColor: edge, color: text },
        style,
      ]}
    />
  );
}

export function Field(props: InputProps) {
  return (
    <Column gap={5}>
      <Body aria-hidden style={styles.strong}>
        {props.label}
      </Body>
      <Input {...props} />
    </Column>
  );
}

const styles = StyleSheet.create({
  strong: { fontWeight: "700" },
  input: { minHeight: 48, paddingVertical: 10, paddingHorizontal: 13, borderWidth: 2, borderRadius: 13, fontSize: 16 },
  tall: { minHeight: 88, textAlignVertical: "top" },
});
