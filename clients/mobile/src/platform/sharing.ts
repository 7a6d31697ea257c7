import { File, Paths } from "expo-file-system";
import { shareAsync } from "expo-sharing";
import { Platform, Share, type View } from "react-native";
import { captureRef } from "react-native-view-shot";

export async function shareText(message: string): Promise<void> {
  await Share.share({ message });
}

const exported = () => new File(Paths.cache, "dealt.json");

/** The app that takes the file may read it later, so it stays until the player signs out. */
export async function shareExport(content: unknown): Promise<void> {
  const file = exported();
  file.write(JSON.stringify(content, null, 2));
  await shareAsync(file.uri, { mimeType: "application/json", UTI: "public.json" });
}

export function dropExport(): void {
  if (exported().exists) exported().delete();
}

/** Android's share sheet takes a file or words, but not both, so there the link goes by its own button. */
export async function sharePicture(view: View, link?: string): Promise<void> {
  const url = await captureRef(view);
  if (Platform.OS === "ios") await Share.share({ url, message: link });
  else await shareAsync(url, { mimeType: "image/png" });
}
