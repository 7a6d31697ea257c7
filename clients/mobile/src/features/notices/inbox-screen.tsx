import { noticeLine, t } from "dealt-sdk";
import { useInbox } from "dealt-sdk/react";

import { client } from "@/client";
import { goTo } from "@/navigation";
import { Item, Quiet } from "@/ui/buttons";
import { Column, Empty } from "@/ui/layout";
import { Loaded } from "@/ui/loaded";
import { Bar, Screen } from "@/ui/screen";
import { Body, Bold, Note } from "@/ui/text";
import { GOLD, useColours } from "@/ui/theme";

export function InboxScreen() {
  const inbox = useInbox({ read: true });
  const { wash } = useColours();
  return (
    <Screen bar={<Bar title={t("account.inbox")} />} onPull={() => inbox.refresh()}>
      <Loaded remote={inbox}>
        {({ items, more }) => (
          <Column gap={10}>
            {items.length === 0 && <Empty text={t("account.inboxEmpty")} />}
            {items.map((notice) => {
              const { text, about, destination } = noticeLine(notice, client.now());
              const fresh = inbox.isNew(notice);
              return (
                <Item
                  key={notice.id}
                  quick
                  disabled={!destination}
                  onPress={() => destination && goTo(destination)}
                  style={fresh && { backgroundColor: wash, borderColor: GOLD }}
                >
                  <Body>{fresh ? <Bold>{text}</Bold> : text}</Body>
                  <Note>{fresh ? `${t("account.new")} · ${about}` : about}</Note>
                </Item>
              );
            })}
            {more && <Quiet label={t("shared.more")} onPress={() => inbox.loadMore()} />}
          </Column>
        )}
      </Loaded>
    </Screen>
  );
}
