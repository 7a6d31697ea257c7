// Coming in by an invite to either game: its link, or its code.

import {
  described,
  enterMatch,
  type InvitePreview,
  knockWarning,
  levelsAt,
  type MatchPreview,
  matchWelcome,
  t,
} from "dealt-sdk";
import { useEvent, useRemote, useSession } from "dealt-sdk/react";
import { useLocalSearchParams, useSegments } from "expo-router";

import { client, SERVER } from "@/client";
import { useLimit } from "@/features/dealt/limits";
import { goHome, goToMatch, goToTable } from "@/navigation";
import { Badge } from "@/ui/badges";
import { Banner, Wrap } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Bar, Screen } from "@/ui/screen";
import { Body } from "@/ui/text";

import { InvitePoster, SeatForm, Shut } from "./seating";

export function InviteScreen() {
  const [kind] = useSegments();
  const { invite } = useLocalSearchParams<{ invite: string }>();
  useSession();
  const preview = useRemote(
    () => client.post("/v1/invites/preview", { invite: kind === "code" ? invite : `${SERVER}/${kind}/${invite}` }),
    [invite],
  );
  // Whoever signs in here may have a seat already.
  useEvent(client, "session", () => preview.refresh());
  useEvent(preview, "value", ({ my_table, match }) => {
    if (my_table) goToTable(my_table);
    else if (match?.match) goToMatch(match.match);
  });
  return (
    <Screen bar={<Bar title={t("mobile.invite")} />}>
      <Loaded remote={preview}>
        {(seen) => (seen.match ? <MatchInvite preview={seen} match={seen.match} /> : <TableInvite preview={seen} />)}
      </Loaded>
    </Screen>
  );
}

const key = ({ link, code }: InvitePreview) => (link ? { link } : { code: code ?? "" });

function TableInvite({ preview }: { preview: InvitePreview }) {
  const { table, state, code, knocks } = preview;
  const limit = useLimit(preview.my_limit);
  const open = knocks || state === "open";
  const warning = knocks ? knockWarning(preview) : null;
  async function sit() {
    const answer = await client.post("/v1/tables/join", { ...key(preview), limit: await limit.chosen() });
    if (answer.status !== "knocked") return goToTable(answer.id);
    await client.tables.refresh();
    goHome();
  }
  return (
    <>
      <InvitePoster
        ground="night"
        lead={table && open ? t("dealt.invitesYou", { name: table.host_name }) : undefined}
        title={table?.name ?? code ?? "Dealt"}
        detail={table ? described(table) : open ? t("dealt.underWay") : "Dealt"}
      >
        {table && open && (
          <Wrap role="group" aria-label={t("dealt.limitsHere")} style={{ justifyContent: "center", marginTop: 4 }}>
            {levelsAt(table).map((level) => (
              <Badge key={level.limit} tone={level.limit} icon={level.limit} text={level.text} />
            ))}
          </Wrap>
        )}
      </InvitePoster>
      {warning !== null && (
        <Banner>
          <Body>{warning}</Body>
        </Banner>
      )}
      {open ? (
        <SeatForm label={knocks ? t("dealt.knock") : t("dealt.takeSeat")} sit={sit}>
          {limit.fields}
        </SeatForm>
      ) : (
        <Shut text={state === "full" ? t("dealt.tableFull") : t("dealt.tableOver")} />
      )}
    </>
  );
}

function MatchInvite({ preview, match }: { preview: InvitePreview; match: MatchPreview }) {
  const { lead, detail, label } = matchWelcome(match);
  const sit = async () => goToMatch((await enterMatch(client, key(preview), match)).id);
  return (
    <>
      <InvitePoster
        ground="felt"
        lead={lead ?? undefined}
        title="Crapette"
        detail={label ? detail : t("crapette.invite.forTwo")}
      />
      {label ? <SeatForm label={label} sit={sit} /> : <Shut text={detail} />}
    </>
  );
}
