import type { LiveTable, TableView } from "dealt-sdk";

import { Avatar } from "@/ui/badges";

/** A table that has loaded. */
export type AtTable = { table: LiveTable; view: TableView };

export function SeatAvatar({ table, id, size }: { table: LiveTable; id: string | null | undefined; size?: number }) {
  const players = table.view?.players ?? [];
  const at = players.findIndex((player) => player.id === id);
  return <Avatar name={players[at]?.name ?? "?"} seat={Math.max(at, 0)} size={size} gone={!players[at]?.seated} />;
}
