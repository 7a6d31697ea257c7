import { File, Paths } from "expo-file-system";
import { shareAsync } from "expo-sharing";
import { Platform, Share, type View } from "react-native";
import { captureRef } from "react-native-view-shot";

export async function shareText(message: string): Promise<void> {
  await Share.share({ message });
}

/** The app's cache is its own, and the next export replaces the file. */
export async function shareJson(name: string, content: unknown): Promise<void> {
  const file = new File(Paths.cache, name);
  file.write(JSON.stringify(content, null, 2));
  await shareAsync(file.uri, { mimeType: "application/json", UTI: "public.json" });
}

/** Android's share sheet takes a file or words, but not both, so there the link goes by its own button. */
export async function sharePicture(view: View, link?: string): Promise<void> {
  const url = await captureRef(view);
  if (Platform.OS === "ios") await Share.share({ url, message: link });
  else await shareAsync(url, { mimeType: "image/png" });
}
