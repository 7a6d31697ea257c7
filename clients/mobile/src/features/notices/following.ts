// News that arrives on any screen: notices, tapped pushes, and the icon's badge.

import { type Destination, followNotices, pathOf } from "dealt-sdk";
import { useEvent, useLanguage, useSession } from "dealt-sdk/react";
import { usePathname } from "expo-router";
import { useEffect, useEffectEvent } from "react";

import { client } from "@/client";
import { goTo } from "@/navigation";
import { buzz } from "@/platform/effects";
import { checkPushes, dismissPushes, followPushes, pushState, setBadge } from "@/platform/pushes";
import { hasSheet } from "@/ui/sheets";
import { toast } from "@/ui/toasts";

/** It is tried again whenever the socket opens or the app comes to the front. */
const tryPushes = () => void checkPushes().catch(() => pushState.set("unknown"));

export function usePushes(): void {
  const { me } = useSession();
  const [player, language] = [me?.id, useLanguage()];
  useEffect(() => followPushes(goTo), []);
  useEffect(() => void (player && tryPushes()), [player, language]);
  useEvent(client, "signedOut", () => (setBadge(0), dismissPushes(() => true)));
  // The player may have been to the phone's settings.
  useEvent(client, "front", (front) => front && player && tryPushes());
  useEvent(client, "online", (online) => online && pushState.get() === "unknown" && tryPushes());

  // A push sets the badge too, so it is set from each fresh list, even if the count is the same.
  useEvent(client.tables, "value", ({ items }) => {
    setBadge(client.tables.waiting);
    const calm = (table: string) => items.some(({ id, waiting_for_me }) => id === table && !waiting_for_me);
    void dismissPushes((to) => to.screen === "table" && to.card !== undefined && calm(to.table));
  });
}

type News = Parameters<Parameters<typeof followNotices>[1]>[0];

export function useNoticeToasts(): void {
  const path = usePathname();
  const tell = useEffectEvent(({ text, title, destination, notice }: News) => {
    const inMatch = client.matches.shown?.started && client.matches.shown.phase !== "finished";
    if (path === "/inbox" || inMatch) return;
    if (destination && notice.kind === "admitted" && path === "/" && !hasSheet()) goTo(destination);
    if (destination && isAt(path, destination)) return toast(text);
    buzz("mine");
    toast(title ? `${title}: ${text}` : text, destination ? () => goTo(destination) : undefined);
  });
  useEffect(() => followNotices(client, (news) => tell(news)), []);
}

const isAt = (path: string, destination: Destination) =>
  path.startsWith(destination.screen === "table" ? `/table/${destination.table}` : pathOf(destination));
