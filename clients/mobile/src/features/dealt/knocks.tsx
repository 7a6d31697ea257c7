import { rich, t } from "dealt-sdk";

import { Button, Tool } from "@/ui/buttons";
import { Banner, Fill, Pair, Row } from "@/ui/layout";
import { Body, Bold, parts } from "@/ui/text";

import { pastAdults } from "./adults";
import { removing } from "./people";
import type { AtTable } from "./seat";

/** Those at the door, for the host to let in or not. */
export function Knocks({ table, view }: AtTable) {
  return view.knocks.map(({ id }) => {
    const name = table.name(id);
    const keepOut = removing(table, id, t("dealt.keepOut"), t("dealt.keepOutMeans", { name }));
    return (
      <Banner key={id} gap={4} style={{ paddingTop: 4 }}>
        <Row>
          <Fill>
            <Body>{parts(rich("dealt.atTheDoor", { name: <Bold>{name}</Bold> }))}</Body>
          </Fill>
          <Tool soft icon="flag" label={keepOut.label} onPress={keepOut.run} />
        </Row>
        <Pair>
          <Button
            kind="main"
            label={t("dealt.letIn")}
            onPress={() => pastAdults(table, () => table.request("POST", `/players/${id}/admit`))}
          />
          <Button label={t("dealt.notNow")} onPress={() => table.request("POST", `/players/${id}/decline`)} />
        </Pair>
      </Banner>
    );
  });
}
