// A table's menu: the host's controls, and my own.

import { type DeckLine, isolate, type LiveTable, t, type TableView } from "dealt-sdk";
import { router } from "expo-router";

import { client } from "@/client";
import { Ticket } from "@/features/invites/ticket";
import { goHome } from "@/navigation";
import { Quiet } from "@/ui/buttons";
import { confirmed, menu } from "@/ui/dialogs";
import { Submit, useForm } from "@/ui/forms";
import { Loaded } from "@/ui/loaded";
import { sheet } from "@/ui/sheets";
import { toast } from "@/ui/toasts";

import { arrangementOf, useArrangement, useDecks } from "./arrangement";
import { changeLimit } from "./limits";
import type { AtTable } from "./seat";

type Closable = AtTable & { close: () => void };

export const arrange = (table: LiveTable, view: TableView) =>
  sheet(t("dealt.changeTable"), (close) =>
    view.actions.includes("arrange") ? (
      <WithDecks table={table} view={view} close={close} />
    ) : (
      <Changes table={table} view={view} close={close} />
    ),
  );

function WithDecks(props: Closable) {
  return <Loaded remote={useDecks()}>{(decks) => <Changes {...props} decks={decks} />}</Loaded>;
}

function Changes({ table, view, decks, close }: Closable & { decks?: DeckLine[] }) {
  const { fields, changes } = useArrangement(arrangementOf(view), decks);
  const form = useForm(() => table.request("PATCH", "", changes), close);
  return (
    <>
      {fields}
      <Submit form={form} label={t("dealt.save")} />
    </>
  );
}

export const extend = (table: LiveTable, { actions }: TableView) =>
  menu(
    t("dealt.extendTerm"),
    (["day", "week"] as const).map(
      (by) =>
        actions.includes(`extend_${by}`) && {
          label: by === "day" ? t("dealt.aDay") : t("dealt.aWeek"),
          run: () => table.request("POST", "/extend", { by }),
        },
    ),
  );

export function Invitation({ table, view }: AtTable) {
  const replace = confirmed(t("dealt.replaceInvite"), t("dealt.replaceMeans"), () => table.request("POST", "/invite"));
  return (
    view.invite && (
      <>
        <Ticket invite={view.invite} />
        {view.actions.includes("new_invite") && <Quiet label={replace.label} onPress={replace.run} />}
      </>
    )
  );
}

export const invite = (table: LiveTable) =>
  sheet(t("dealt.invite"), () => table.view && <Invitation table={table} view={table.view} />);

export const unmute = (table: LiveTable) => client.mute(table.id, false).then(() => toast(t("dealt.unmuted")));

export function options(table: LiveTable, view: TableView) {
  const muting = table.muted
    ? { label: t("dealt.unmute"), run: () => unmute(table) }
    : confirmed(t("dealt.mute"), t("dealt.muteMeans"), () => client.mute(table.id, true));
  return menu(isolate(view.name), [
    view.status === "running" && view.invite && { label: t("dealt.invite"), run: () => invite(table) },
    view.actions.includes("extend_day") && { label: t("dealt.extendTerm"), run: () => extend(table, view) },
    view.actions.includes("rename") && { label: t("dealt.changeTable"), run: () => arrange(table, view) },
    { label: t("dealt.myLimit"), run: () => changeLimit(table) },
    view.status !== "ended" && !view.practice && muting,
    { label: t("shared.rules"), run: () => router.push("/rules") },
    view.actions.includes("leave") &&
      confirmed(t("dealt.leave"), t(`dealt.leaving.${view.status}`), () =>
        table.request("POST", "/leave").then(goHome),
      ),
  ]);
}
