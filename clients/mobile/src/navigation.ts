import { type Destination, pathOf } from "dealt-sdk";
import { router } from "expo-router";

export const goBack = (): void => (router.canGoBack() ? router.back() : router.replace("/"));

export const goHome = (): void => router.dismissTo("/");

/** Opens a table, a match or an invite straight over home, so that Back never leads to a stale form. */
export function goTo(destination: Destination): void {
  goHome();
  if (destination.screen !== "home") router.push(pathOf(destination));
}

export const goToTable = (table: string): void => goTo({ screen: "table", table });

export const goToMatch = (match: string): void => goTo({ screen: "match", match });
