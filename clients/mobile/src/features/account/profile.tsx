// The player's name, language and limit. Each is saved by itself, so nothing is ever left half saved.

import { isAbove, type Intensity, languages, levelName, type Locale, type Player, t } from "dealt-sdk";
import { useState } from "react";

import { client } from "@/client";
import { levelOptions } from "@/features/dealt/limits";
import { Item } from "@/ui/buttons";
import { Choice, Tick } from "@/ui/choices";
import { confirm } from "@/ui/dialogs";
import { Submit, useForm } from "@/ui/forms";
import { Panel } from "@/ui/layout";
import { sheet } from "@/ui/sheets";
import { Body, Bold, Note } from "@/ui/text";

import { NameField } from "./sign-up";

/** The usual limit is for new tables, so a lower one is offered to those under way too. */
async function changeLimit(me: Player, limit: Intensity) {
  await client.changeMe({ limit });
  if (!isAbove(me.limit, limit)) return;
  const lines = await client.list("/v1/tables");
  const above = lines.filter((table) => table.status !== "ended" && isAbove(table.limit ?? limit, limit));
  if (!above.length) return;
  const text = t("account.limitStillHigher", { level: levelName(limit), tables: above.map(({ name }) => name) });
  void confirm(t("account.lowerThere"), text, async () => {
    for (const { id } of above) await client.put(`/v1/tables/${id}/limit`, { limit });
  });
}

const changeAge = (adult: boolean) =>
  confirm(t("account.confirm"), adult ? t("mobile.means.adult") : t("mobile.means.notAdult"), () =>
    client.changeMe({ adult }),
  );

export function Profile({ me }: { me: Player }) {
  const rename = () => void sheet(t("account.whatsYourName"), (close) => <Renaming me={me} close={close} />);
  return (
    <Panel title={t("account.profile")}>
      <Item onPress={rename}>
        <Note>{t("account.yourName")}</Note>
        <Body>
          <Bold>{me.name}</Bold>
        </Body>
      </Item>
      <Choice
        label={t("account.language")}
        options={languages().map(({ tag, name }) => ({ value: tag as Locale, label: name }))}
        value={me.locale}
        onChange={(locale) => client.changeMe({ locale })}
      />
      <Choice
        label={t("account.usualLimit")}
        options={levelOptions()}
        value={me.limit}
        onChange={(limit) => changeLimit(me, limit)}
      />
      <Note>{t("account.limitIsForNew")}</Note>
      <Tick label={t("account.adult")} value={me.adult} onChange={changeAge} />
    </Panel>
  );
}

function Renaming({ me, close }: { me: Player; close: () => void }) {
  const [name, setName] = useState(me.name);
  const form = useForm(() => client.changeMe({ name }), close);
  return (
    <>
      <NameField autoFocus name={name} onChange={setName} form={form} />
      <Submit form={form} label={t("account.save")} />
    </>
  );
}
