// Pictures to share. Each is drawn on the phone, and the player sees it before it goes anywhere.

import { type cardPicture, t, type TableView } from "dealt-sdk";
import { type ReactNode, useRef } from "react";
import { StyleSheet, View } from "react-native";

import { sharePicture, shareText } from "@/platform/sharing";
import { Button, Quiet } from "@/ui/buttons";
import { Ground } from "@/ui/ground";
import { Logo } from "@/ui/logo";
import { sheet } from "@/ui/sheets";
import { Body, Bold, Display, Eyebrow, Note } from "@/ui/text";
import { GOLD } from "@/ui/theme";

import { Awards } from "./awards";
import { Face } from "./dare";

export const shareSummary = (view: TableView) =>
  sheet(t("dealt.sharePicture"), () => (
    <Picture shows={t("dealt.pictureShows")}>
      <Awards view={view} />
    </Picture>
  ));

export const shareCard = ({
  label,
  heading,
  who,
  dare,
  intensity,
  verdict,
  note,
  link,
}: NonNullable<ReturnType<typeof cardPicture>>) =>
  sheet(label, () => (
    <Picture shows={note} link={link}>
      <Eyebrow style={{ color: GOLD }}>{heading}</Eyebrow>
      <Body>
        <Bold>{who}</Bold>
      </Body>
      <Face card={{ id: link, text: dare, intensity }} style={styles.card} />
      <Display style={styles.verdict}>{verdict}</Display>
    </Picture>
  ));

function Picture({ shows, link, children }: { shows: string; link?: string; children: ReactNode }) {
  const drawn = useRef<View>(null);
  return (
    <>
      <View ref={drawn} collapsable={false}>
        <Ground ground="night" style={styles.picture}>
          {children}
          <View style={styles.signature}>
            <Logo size={24} />
          </View>
        </Ground>
      </View>
      <Note>{shows}</Note>
      <Button
        kind="gold"
        icon="serve"
        label={t("dealt.shareOrSave")}
        onPress={() => drawn.current && sharePicture(drawn.current, link)}
      />
      {link !== undefined && <Quiet label={t("dealt.copyCardLink")} onPress={() => shareText(link)} />}
    </>
  );
}

const styles = StyleSheet.create({
  picture: { gap: 12, padding: 20, paddingBottom: 12 },
  signature: { alignItems: "flex-end" },
  card: { minHeight: 180, transform: [{ rotate: "-2deg" }] },
  verdict: { fontSize: 26, lineHeight: 34 },
});
