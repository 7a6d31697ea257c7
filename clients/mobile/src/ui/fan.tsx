import { Children, type ReactNode } from "react";
import { StyleSheet, View, type ViewProps } from "react-native";

type Props = ViewProps & { children: ReactNode; overlap: number };

/** Cards spread as in a hand. It is only decoration. */
export function Fan({ children, overlap, style }: Props) {
  const count = Children.count(children);
  return (
    <View aria-hidden style={[styles.fan, style]}>
      {Children.map(children, (card, at) => (
        <View
          style={{
            marginLeft: at ? -overlap : 0,
            transformOrigin: "50% 110%",
            transform: [{ rotate: `${(at - (count - 1) / 2) * 10}deg` }],
          }}
        >
          {card}
        </View>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({ fan: { flexDirection: "row", justifyContent: "center" } });
