import { dealtRules, t } from "dealt-sdk";
import { useLanguage } from "dealt-sdk/react";

import { CrapetteRules } from "@/features/crapette/options";
import { Panel } from "@/ui/layout";
import { Bar, Screen } from "@/ui/screen";
import { Steps } from "@/ui/steps";

export function RulesScreen() {
  useLanguage();
  return (
    <Screen bar={<Bar title={t("shared.rules")} />}>
      <Panel title="Dealt">
        <Steps steps={dealtRules()} />
      </Panel>
      <Panel title="Crapette">
        <CrapetteRules />
      </Panel>
    </Screen>
  );
}
