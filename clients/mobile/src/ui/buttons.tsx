import { type ReactNode, use } from "react";
import { StyleSheet, View } from "react-native";

import { Dot } from "./badges";
import { Icon } from "./icon";
import { Fill, InPair, Row } from "./layout";
import { Tap, type TapProps } from "./tap";
import { Body } from "./text";
import { GOLD, INK, RED, useColours } from "./theme";

export type ButtonProps = Omit<TapProps, "children"> & {
  label: string;
  /** A second, smaller line. */
  detail?: string;
  icon?: string;
  kind?: "plain" | "main" | "gold" | "danger";
  small?: boolean;
};

export function Button({ label, detail, icon, kind = "plain", small, style, ...props }: ButtonProps) {
  const { raised, text, soft, edge, drop, alert } = useColours();
  const half = use(InPair);
  const looks = {
    plain: { backgroundColor: raised, borderColor: edge, color: text },
    main: { backgroundColor: RED, borderColor: drop, color: "#fff" },
    gold: { backgroundColor: GOLD, borderColor: drop, color: INK },
    danger: { backgroundColor: raised, borderColor: edge, color: alert },
  };
  const { color, ...face } = props.disabled
    ? { borderColor: edge, borderStyle: "dashed" as const, color: soft }
    : { ...looks[kind], boxShadow: `0 3px 0 ${drop}` };
  return (
    <Tap
      meaning={`${label} ${props.disabled}`}
      pressedStyle={styles.down}
      {...props}
      style={[styles.button, small && styles.small, face, half, style]}
    >
      <Row gap={7}>
        {icon !== undefined && <Icon name={icon} colour={color} />}
        <Body style={[styles.label, (small || (half && !detail)) && styles.smallLabel, { color }]}>{label}</Body>
      </Row>
      {detail !== undefined && (
        <Body style={[styles.detail, { color: kind === "plain" ? soft : color }]}>{detail}</Body>
      )}
    </Tap>
  );
}

/** A lesser way on, drawn as a link. */
export function Quiet({ label, style, ...props }: Omit<TapProps, "children"> & { label: string }) {
  const { soft } = useColours();
  return (
    <Tap meaning={label} {...props} style={[styles.quiet, use(InPair), style]}>
      <Body style={[styles.quietLabel, { color: soft }]}>{label}</Body>
    </Tap>
  );
}

type ToolProps = Omit<TapProps, "children"> & { icon: string; label: string; count?: number; soft?: boolean };

/** An icon to press. */
export function Tool({ icon, label, count = 0, soft, style, ...props }: ToolProps) {
  const colours = useColours();
  return (
    <Tap quick aria-label={label} {...props} style={[styles.tool, style]}>
      <View>
        <Icon name={icon} size={soft ? 18 : 22} colour={soft ? colours.soft : colours.text} />
        <Dot count={count} calm={soft} />
      </View>
    </Tap>
  );
}

type ItemProps = Omit<TapProps, "children"> & { lead?: ReactNode; trail?: string | null; children: ReactNode };

/** A line of a list, which leads somewhere. */
export function Item({ lead, trail = "next", children, style, ...props }: ItemProps) {
  const { raised, rule } = useColours();
  const face = props.disabled ? styles.off : { backgroundColor: raised };
  return (
    <Tap {...props} style={[styles.item, { borderColor: rule }, face, style]}>
      {lead}
      <Fill gap={2}>{children}</Fill>
      {trail !== null && !props.disabled && <Icon name={trail} />}
    </Tap>
  );
}

const styles = StyleSheet.create({
  button: {
    minHeight: 48,
    alignItems: "center",
    justifyContent: "center",
    paddingVertical: 6,
    paddingHorizontal: 8,
    borderWidth: 2,
    borderRadius: 13,
  },
  small: { minHeight: 44, paddingHorizontal: 12 },
  down: { transform: [{ translateY: 3 }], boxShadow: "none" },
  label: { flexShrink: 1, fontWeight: "700", lineHeight: 20, textAlign: "center" },
  smallLabel: { fontSize: 14.5, lineHeight: 18 },
  detail: { marginTop: 2, fontSize: 12, lineHeight: 15, textAlign: "center" },
  quiet: { minHeight: 44, minWidth: 44, justifyContent: "center", paddingHorizontal: 4 },
  quietLabel: {
    fontSize: 14.5,
    lineHeight: 18,
    fontWeight: "700",
    textAlign: "center",
    textDecorationLine: "underline",
  },
  tool: { width: 44, height: 44, alignItems: "center", justifyContent: "center" },
  item: {
    flexDirection: "row",
    alignItems: "center",
    gap: 12,
    minHeight: 52,
    paddingVertical: 11,
    paddingHorizontal: 14,
    borderWidth: 2,
    borderRadius: 16,
  },
  off: { borderStyle: "dashed" },
});
