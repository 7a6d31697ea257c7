// What the app leaves to the web client, which opens over it.

import { language } from "dealt-sdk";
import { openBrowserAsync } from "expo-web-browser";

import { client, SERVER } from "@/client";

/** Already signed in, by a link that works once. */
export const openWeb = async (path: string) => openBrowserAsync(await client.webLink(path));

/** The server sends these on to the operator's own pages, if there are any. */
export const openLegal = (page: "terms" | "privacy" | "support") =>
  openBrowserAsync(`${SERVER}/${page}?lang=${language()}`);
