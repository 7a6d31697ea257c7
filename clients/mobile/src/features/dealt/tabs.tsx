import { t } from "dealt-sdk";
import { StyleSheet, View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";

import { Dot } from "@/ui/badges";
import { Icon } from "@/ui/icon";
import { Tap } from "@/ui/tap";
import { Body } from "@/ui/text";
import { GOLD, INK, useColours } from "@/ui/theme";

export type Pane = "play" | "story" | "people";

type Props = {
  tabs: { pane: Pane; icon: string; label: string; news?: number }[];
  shown: Pane;
  onShow: (pane: Pane) => void;
};

export function Tabs({ tabs, shown, onShow }: Props) {
  const { raised, rule, text, soft } = useColours();
  const { bottom } = useSafeAreaInsets();
  return (
    <View
      role="tablist"
      aria-label={t("dealt.tabs")}
      style={[styles.tabs, { backgroundColor: raised, borderColor: rule, paddingBottom: bottom }]}
    >
      {tabs.map(({ pane, icon, label, news = 0 }) => (
        <Tap
          key={pane}
          quick
          role="tab"
          aria-selected={pane === shown}
          aria-label={news ? t("mobile.withNews", { label, count: news }) : label}
          onPress={() => onShow(pane)}
          style={styles.tab}
        >
          <View style={[styles.pill, pane === shown && { backgroundColor: GOLD }]}>
            <View>
              <Icon name={icon} size={20} colour={pane === shown ? INK : soft} />
              <Dot count={news} />
            </View>
          </View>
          <Body style={[styles.label, { color: pane === shown ? text : soft }]}>{label}</Body>
        </Tap>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  tabs: { flexDirection: "row", borderTopWidth: 1 },
  tab: { flex: 1, alignItems: "center", gap: 2, paddingTop: 8, paddingBottom: 5 },
  pill: { paddingVertical: 4, paddingHorizontal: 18, borderRadius: 16 },
  label: { fontSize: 12, lineHeight: 16, fontWeight: "700" },
});
