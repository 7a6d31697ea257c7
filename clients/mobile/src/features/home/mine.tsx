// My matches and my tables, the most urgent first.

import { type Player, t, type TableLine, tableLine, unreadableLine } from "dealt-sdk";

import { router } from "expo-router";

import { client, passkeys } from "@/client";
import { NewTerms } from "@/features/account/legal";
import { PasskeyOffer } from "@/features/account/passkeys";
import { MatchLine } from "@/features/crapette/match-line";
import { InvitationLine, KnockLine } from "@/features/dealt/invitations";
import { goToTable } from "@/navigation";
import { Badge } from "@/ui/badges";
import { Item } from "@/ui/buttons";
import { useChanges } from "@/ui/changes";
import { Banner, Section, Wrap } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Tap } from "@/ui/tap";
import { Body, Bold, Note } from "@/ui/text";

export function Mine({ me, live }: { me: Player; live: boolean }) {
  const tables = useChanges(client.tables, live);
  const { open = [], ended } = useChanges(client.matches, live).value ?? {};
  const { shutOut } = useChanges(client.inbox);
  const unreadable = tables.value ? unreadableLine(tables.value) : null;
  return (
    <Section title={t("account.hello", { name: me.name })}>
      {me.banner ? (
        <Banner role="status">
          <Body>{me.banner}</Body>
        </Banner>
      ) : null}
      {shutOut !== null && (
        <Tap onPress={() => router.navigate("/inbox")}>
          <Banner>
            <Body>{shutOut}</Body>
          </Banner>
        </Tap>
      )}
      {[...open, ...(ended ? [ended] : [])].map((match) => (
        <MatchLine key={match.id} match={match} />
      ))}
      <Loaded remote={tables}>
        {({ items, knocks, invitations }) => (
          <>
            {invitations.map((offer) => (
              <InvitationLine key={offer.table} offer={offer} />
            ))}
            {knocks.map((knock) => (
              <KnockLine key={knock.table} knock={knock} />
            ))}
            {items.map((table) => (
              <TableItem key={table.id} table={table} me={me} />
            ))}
            {unreadable !== null && (
              <Banner>
                <Body>{unreadable}</Body>
              </Banner>
            )}
            {items.length === 0 && <Note>{t("account.noTablesYet")}</Note>}
          </>
        )}
      </Loaded>
      <NewTerms />
      {live && passkeys.usable && !me.email && <PasskeyOffer />}
    </Section>
  );
}

function TableItem({ table, me }: { table: TableLine; me: Player }) {
  const { title, about, state, badges } = tableLine(table, me);
  return (
    <Item quick onPress={() => goToTable(table.id)}>
      <Body>
        <Bold>{title}</Bold>
      </Body>
      {about !== "" && <Note>{about}</Note>}
      <Note>{state}</Note>
      {badges.length > 0 && (
        <Wrap style={{ marginTop: 3 }}>
          {badges.map(({ text, tone }) => (
            <Badge key={text} text={text} tone={tone} />
          ))}
        </Wrap>
      )}
    </Item>
  );
}
