import { rich, t } from "dealt-sdk";
import { useConfig, useSession } from "dealt-sdk/react";
import { StyleSheet, Text } from "react-native";

import { client } from "@/client";
import { Button, Quiet } from "@/ui/buttons";
import { Banner, Wrap } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Body, Note, parts } from "@/ui/text";

import { openLegal } from "./web";

function documents(age: number) {
  const link = (page: "terms" | "privacy", label: string) => (
    <Text role="link" onPress={() => void openLegal(page)} style={styles.link}>
      {label}
    </Text>
  );
  return { terms: link("terms", t("account.theTerms")), privacy: link("privacy", t("account.thePrivacyPolicy")), age };
}

/** Goes beside every button that makes an account. */
export function TermsLine() {
  return (
    <Loaded remote={useConfig()} quiet>
      {({ minimum_age }) => <Note>{parts(rich("account.byPlaying", documents(minimum_age)))}</Note>}
    </Loaded>
  );
}

export function NewTerms() {
  const { me } = useSession();
  const config = useConfig().value;
  if (!me || !config || me.terms_version === config.terms_version) return null;
  return (
    <Banner>
      <Body>{parts(rich("account.newTerms", documents(config.minimum_age)))}</Body>
      <Button label={t("account.agree")} onPress={() => client.changeMe({ terms_version: config.terms_version })} />
    </Banner>
  );
}

export function LegalLinks() {
  return (
    <Wrap gap={16} style={styles.links}>
      <Quiet role="link" label={t("account.help")} onPress={() => openLegal("support")} />
      <Quiet role="link" label={t("account.terms")} onPress={() => openLegal("terms")} />
      <Quiet role="link" label={t("account.privacy")} onPress={() => openLegal("privacy")} />
    </Wrap>
  );
}

const styles = StyleSheet.create({ link: { textDecorationLine: "underline" }, links: { justifyContent: "center" } });
