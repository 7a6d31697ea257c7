import { matchLine, type MatchView } from "dealt-sdk";
import { StyleSheet, View } from "react-native";

import { client } from "@/client";
import { goToMatch } from "@/navigation";
import { Badge } from "@/ui/badges";
import { Item } from "@/ui/buttons";
import { Icon } from "@/ui/icon";
import { Wrap } from "@/ui/layout";
import { Body, Bold, Note } from "@/ui/text";
import { CREAM } from "@/ui/theme";

export function MatchLine({ match }: { match: MatchView }) {
  const { title, state, badge, tone, when } = matchLine(match, client.now());
  const mark = (
    <View style={styles.mark}>
      <Icon name="S" colour={CREAM} />
    </View>
  );
  return (
    <Item lead={mark} onPress={() => goToMatch(match.id)}>
      <Body>
        <Bold>{title}</Bold>
      </Body>
      <Note>{state}</Note>
      <Wrap>
        {badge !== undefined && <Badge text={badge} tone={tone} />}
        {when !== undefined && <Note>{when}</Note>}
      </Wrap>
    </Item>
  );
}

const styles = StyleSheet.create({ mark: { padding: 7, borderRadius: 10, backgroundColor: "#0f5c47" } });
