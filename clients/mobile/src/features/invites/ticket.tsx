// An invite to either game: its QR code, its typed code and the share sheet.

import { t } from "dealt-sdk";
import { setStringAsync } from "expo-clipboard";
import { StyleSheet, useWindowDimensions, View } from "react-native";
import { SvgUri } from "react-native-svg";

import { SERVER } from "@/client";
import { shareText } from "@/platform/sharing";
import { Button } from "@/ui/buttons";
import { Column } from "@/ui/layout";
import { Tap } from "@/ui/tap";
import { Body, Note } from "@/ui/text";
import { MONOSPACE, useColours } from "@/ui/theme";
import { toast } from "@/ui/toasts";

export function Code({ code, size }: { code: string; size: number }) {
  return (
    <Tap
      quick
      aria-label={`${t("account.copy")}: ${code}`}
      onPress={() => setStringAsync(code).then(() => toast(t("account.copied")))}
    >
      <Body style={[styles.code, { fontSize: size, lineHeight: size * 1.5 }]}>{code}</Body>
    </Tap>
  );
}

export function Ticket({ invite: { code, link } }: { invite: { link: string; code: string | null } }) {
  const { raised, edge } = useColours();
  const size = Math.min(180, useWindowDimensions().height * 0.22);
  return (
    <Column style={[styles.ticket, { backgroundColor: raised, borderColor: edge }]}>
      <View
        accessible
        role="img"
        aria-label={t("shared.invitesQrCode")}
        style={[styles.qr, { width: size, height: size }]}
      >
        {/* Without a network the square stays empty, and the code under it still serves. */}
        <SvgUri uri={`${SERVER}${new URL(link).pathname}/qr.svg`} width={size} height={size} onError={() => {}} />
      </View>
      {code !== null && (
        <View>
          <Note style={styles.hint}>{t("shared.scanOrType")}</Note>
          <Code code={code} size={28} />
        </View>
      )}
      <Button
        kind="gold"
        icon="serve"
        label={t("shared.shareLink")}
        onPress={() => shareText(`${t("shared.fancyAGame")} ${link}`)}
      />
    </Column>
  );
}

const styles = StyleSheet.create({
  ticket: { padding: 16, borderWidth: 2, borderStyle: "dashed", borderRadius: 20 },
  qr: { alignSelf: "center", borderRadius: 10, backgroundColor: "#fff", overflow: "hidden" },
  hint: { textAlign: "center" },
  code: { fontFamily: MONOSPACE, fontWeight: "800", letterSpacing: 1.5, textAlign: "center" },
});
