import { useLive } from "dealt-sdk/react";

const unwatched = () => () => {};

/** Follows something live that another screen, or nobody, keeps fresh. */
export const useChanges = <T extends Parameters<typeof useLive>[0]>(live: T, watching = false): T =>
  useLive(live, watching ? undefined : unwatched);
