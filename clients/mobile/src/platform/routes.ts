// How what the phone hands to the app, a link or a push, becomes one of its screens.

import { type Destination, destinationOf, destinationOfLink, pathOf } from "dealt-sdk";
import type { Notification } from "expo-notifications";

/** Whatever a chat has stuck to a link's end, it opens. Any other address is left to the router. */
export function routeOfLink({ path }: { path: string }): string {
  const destination = destinationOfLink(path);
  return destination ? pathOf(destination) : path;
}

/** Null for a push that was meant for somebody who has since signed out of this phone. */
export function destinationOfPush({ request }: Notification, player: string | undefined): Destination | null {
  const destination = destinationOf(request.content.data);
  return (destination.player ?? player) === player ? destination : null;
}
