import { t } from "dealt-sdk";
import { setStringAsync } from "expo-clipboard";
import type { View } from "react-native";
import { captureRef } from "react-native-view-shot";

import { toast } from "@/ui/toasts";

const download = (name: string, href: string) =>
  Object.assign(document.createElement("a"), { download: name, href }).click();

export async function shareText(message: string): Promise<void> {
  await setStringAsync(message);
  toast(t("shared.linkCopied"));
}

export async function shareExport(content: unknown): Promise<void> {
  download(
    "dealt.json",
    URL.createObjectURL(new Blob([JSON.stringify(content, null, 2)], { type: "application/json" })),
  );
}

export const dropExport = (): void => {};

export async function sharePicture(view: View): Promise<void> {
  download("dealt.png", await captureRef(view, { result: "data-uri" }));
}
