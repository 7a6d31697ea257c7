import { Text, type TextProps } from "react-native";

import { Serif } from "./text";

export function Logo({ size, ...props }: TextProps & { size: number }) {
  return (
    <Serif
      allowFontScaling={false}
      {...props}
      style={{
        fontSize: size,
        lineHeight: size * 1.35,
        fontStyle: "italic",
        fontWeight: "800",
        letterSpacing: size * -0.04,
      }}
    >
      Dealt<Text style={{ color: "#e8443a" }}>.</Text>
    </Serif>
  );
}
