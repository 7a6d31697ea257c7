import type { ReactNode } from "react";
import { StyleSheet, View } from "react-native";

import { Icon } from "./icon";
import { Column, Row } from "./layout";
import { Tap } from "./tap";
import { Body, Note } from "./text";
import { RED, useColours } from "./theme";

export type Option<T> = { value: T; label: string; detail?: string; mark?: ReactNode };

type ChoiceProps<T> = {
  label: string;
  options: Option<T>[];
  value: T | undefined;
  onChange: (value: T) => unknown;
  /** All in one row. */
  compact?: boolean;
};

export function Choice<T>({ label, options, value, onChange, compact }: ChoiceProps<T>) {
  const { raised, rule, text, wash } = useColours();
  const Legend = compact ? Note : Body;
  return (
    <Column gap={5} role="radiogroup" aria-label={label}>
      <Legend style={!compact && styles.strong}>{label}</Legend>
      <View style={[styles.tiles, !compact && styles.wrapped]}>
        {options.map((option) => {
          const chosen = option.value === value;
          const face = chosen
            ? { backgroundColor: wash, borderColor: text, boxShadow: `inset 0 0 0 1px ${text}` }
            : { backgroundColor: raised, borderColor: rule };
          return (
            <Tap
              key={String(option.value)}
              quick
              role="radio"
              aria-checked={chosen}
              onPress={() => onChange(option.value)}
              style={[styles.tile, compact ? styles.third : styles.half, face]}
            >
              <Row gap={7}>
                {option.mark}
                <Body style={[styles.strong, styles.name]}>{option.label}</Body>
              </Row>
              {option.detail !== undefined && <Note>{option.detail}</Note>}
            </Tap>
          );
        })}
      </View>
    </Column>
  );
}

type TickProps = { label: string; value: boolean; onChange: (value: boolean) => unknown };

export function Tick({ label, value, onChange }: TickProps) {
  const { raised, edge } = useColours();
  return (
    <Tap quick role="checkbox" aria-checked={value} onPress={() => onChange(!value)} style={styles.tick}>
      <View style={[styles.box, { backgroundColor: value ? RED : raised, borderColor: value ? RED : edge }]}>
        {value && <Icon name="done" size={16} colour="#fff" />}
      </View>
      <Body style={styles.name}>{label}</Body>
    </Tap>
  );
}

const styles = StyleSheet.create({
  strong: { fontWeight: "700" },
  name: { flexShrink: 1, fontSize: 15, lineHeight: 20 },
  tiles: { flexDirection: "row", gap: 8 },
  wrapped: { flexWrap: "wrap" },
  tile: { minHeight: 44, paddingVertical: 10, borderWidth: 2, borderRadius: 13 },
  half: { flexBasis: "45%", flexGrow: 1, paddingHorizontal: 10 },
  third: { flex: 1, alignItems: "center" },
  tick: { flexDirection: "row", alignItems: "center", gap: 10, minHeight: 44 },
  box: { width: 24, height: 24, alignItems: "center", justifyContent: "center", borderWidth: 2, borderRadius: 6 },
});
