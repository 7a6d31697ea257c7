import { limitsWarning, t, termName } from "dealt-sdk";
import { View } from "react-native";
import { useSafeAreaInsets } from "react-native-safe-area-context";

import { ReachPrompt } from "@/features/notices/reach";
import { Button } from "@/ui/buttons";
import { confirm } from "@/ui/dialogs";
import { Empty, Section } from "@/ui/layout";

import { pastAdults } from "./adults";
import { Facts } from "./facts";
import { arrange, Invitation } from "./options";
import { OwnDares } from "./own-dares";
import { Seats } from "./people";
import type { AtTable } from "./seat";

const MOST_SEATS = 10;

export function Lobby({ table, view }: AtTable) {
  const count = view.players.filter(({ seated }) => seated).length;
  return (
    <>
      <Facts table={table} view={view} facts={[view.deck_name ?? t("dealt.ownDeck"), termName(view.term)]} />
      {!table.hosting && <Empty text={t("dealt.seated", { name: table.name(view.host) })} />}
      <Invitation table={table} view={view} />
      <Section title={t("dealt.atTheTable", { count, most: MOST_SEATS })}>
        <Seats table={table} view={view} />
        {table.hosting && count < 2 && <Empty text={t("dealt.needOneMore")} />}
      </Section>
      <OwnDares table={table} view={view} />
      <ReachPrompt table={table.id} />
    </>
  );
}

export function Deal({ table, view }: AtTable) {
  const { bottom } = useSafeAreaInsets();
  if (["not_host", "too_few_players"].includes(view.why_not.start)) return null;
  const warning = limitsWarning(view);
  const start = () =>
    pastAdults(
      table,
      () => table.request("POST", "/start"),
      () => arrange(table, view),
    );
  const deal = () =>
    warning ? confirm(t("dealt.dealAnyway"), warning, start) : confirm(t("dealt.deal"), t("mobile.means.deal"), start);
  return (
    <View style={{ padding: 16, paddingTop: 10, paddingBottom: Math.max(bottom, 16) }}>
      <Button kind="main" label={t("dealt.deal")} onPress={deal} />
    </View>
  );
}
