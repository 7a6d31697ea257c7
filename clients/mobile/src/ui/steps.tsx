import { StyleSheet } from "react-native";

import { Column, Fill, Row } from "./layout";
import { Body, Bold, Serif } from "./text";
import { useColours } from "./theme";

export function Steps({ steps }: { steps: { title: string; text: string }[] }) {
  const { alert } = useColours();
  return (
    <Column>
      {steps.map(({ title, text }, at) => (
        <Row key={title} style={styles.step}>
          <Serif style={[styles.number, { color: alert }]}>{at + 1}.</Serif>
          <Fill>
            <Body>
              <Bold>{title}</Bold>
            </Body>
            <Body>{text}</Body>
          </Fill>
        </Row>
      ))}
    </Column>
  );
}

const styles = StyleSheet.create({
  step: { alignItems: "flex-start" },
  number: { minWidth: 18, fontSize: 17, fontStyle: "italic", fontWeight: "700" },
});
