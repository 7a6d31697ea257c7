// The screens that stand in for any other.

import { explain, t } from "dealt-sdk";
import type { ErrorBoundaryProps } from "expo-router";
import type { ReactNode } from "react";
import { View } from "react-native";

import { client } from "@/client";
import { LegalLinks } from "@/features/account/legal";

import { openWeb } from "@/features/account/web";
import { goHome } from "@/navigation";
import { Button } from "@/ui/buttons";
import { Empty } from "@/ui/layout";
import { Spinner } from "@/ui/loaded";
import { Logo } from "@/ui/logo";
import { Screen } from "@/ui/screen";

export function Stop({ children }: { children: ReactNode }) {
  const bar = (
    <View style={{ paddingLeft: 16 }}>
      <Logo size={32} role="heading" aria-level={1} />
    </View>
  );
  return <Screen bar={bar}>{children}</Screen>;
}

export function Starting({ error }: { error: unknown }) {
  return <Stop>{error ? <Empty text={`${explain(error)} ${t("shared.retrying")}`} /> : <Spinner />}</Stop>;
}

/** The web client is never too old, so no card need wait for the store. */
export function TooOld() {
  return (
    <Stop>
      <Empty text={t("mobile.tooOld")}>
        {client.me && <Button kind="main" label={t("mobile.playOnTheWeb")} onPress={() => openWeb("/")} />}
      </Empty>
      <LegalLinks />
    </Stop>
  );
}

export function NotFound() {
  return (
    <Stop>
      <Empty text={t("mobile.notFound")}>
        <Button kind="main" label={t("shared.home")} onPress={goHome} />
      </Empty>
    </Stop>
  );
}

export function Broken({ retry }: ErrorBoundaryProps) {
  return (
    <Stop>
      <Empty text={t("mobile.broken")}>
        <Button kind="main" label={t("shared.retry")} onPress={retry} />
      </Empty>
    </Stop>
  );
}
