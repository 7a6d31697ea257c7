// What the moderators have told this player. Either screen stands in for any other.

import type { banOf, warningOf } from "dealt-sdk";
import { openBrowserAsync } from "expo-web-browser";

import { LegalLinks } from "@/features/account/legal";
import { MyData } from "@/features/account/my-data";
import { Button, Quiet } from "@/ui/buttons";
import { Banner, Panel } from "@/ui/layout";
import { Body, Note } from "@/ui/text";

import { Stop } from "./stops";

type Ban = NonNullable<ReturnType<typeof banOf>>;
type Warning = NonNullable<ReturnType<typeof warningOf>>;

function Verdict({ title, reason, term, text, appeal }: Omit<Ban, "term"> & { term?: string }) {
  return (
    <Panel role="alert" title={title}>
      <Banner>
        <Body>{reason}</Body>
      </Banner>
      {term !== undefined && <Body>{term}</Body>}
      <Note>{text}</Note>
      <Quiet role="link" label={appeal.label} onPress={() => openBrowserAsync(appeal.url)} />
    </Panel>
  );
}

/** A banned player's data is still theirs to take or delete. */
export function Banned({ ban }: { ban: Ban }) {
  return (
    <Stop>
      <Verdict {...ban} />
      <MyData />
      <LegalLinks />
    </Stop>
  );
}

export function Warned({ warning }: { warning: Warning }) {
  return (
    <Stop>
      <Verdict {...warning} />
      <Button kind="main" label={warning.dismiss.label} onPress={warning.dismiss.run} />
    </Stop>
  );
}
