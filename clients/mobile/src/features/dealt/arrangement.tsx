// What a host chooses: the deck, the term and the name.

import { DECK_MARKS, type DeckLine, isolate, t, type TableView, type Term, termOptions } from "dealt-sdk";
import { useRemote } from "dealt-sdk/react";
import { useState } from "react";

import { client } from "@/client";
import { Choice, Tick } from "@/ui/choices";
import { Field } from "@/ui/forms";
import { Icon } from "@/ui/icon";
import { useColours } from "@/ui/theme";

export type Arrangement = {
  name: string;
  deck: string;
  term: Term;
  remote: boolean;
  shared_invite: boolean;
  own_dares: boolean;
};

/** Those that can be dealt. */
export const useDecks = () =>
  useRemote(async () => (await client.list("/v1/decks")).filter(({ withdrawn }) => !withdrawn), []);

export const arrangementOf = (view: TableView): Arrangement => ({
  name: view.name,
  deck: view.deck,
  term: view.term,
  remote: Boolean(view.remote),
  shared_invite: Boolean(view.shared_invite),
  own_dares: view.own_dares,
});

/** With no `decks`, only what can change after the deal. `changes` has only what the player touched. */
export function useArrangement(first: Arrangement, decks?: DeckLine[]) {
  const { alert } = useColours();
  const [changes, setChanges] = useState<Partial<Arrangement>>({});
  const change = (more: Partial<Arrangement>) => setChanges({ ...changes, ...more });
  const value = { ...first, ...changes };
  const deck = decks?.find(({ id }) => id === value.deck);
  const fields = (
    <>
      {decks && (
        <>
          <Choice
            label={t("dealt.deck")}
            options={decks.map(({ id, name, about, size }) => ({
              value: id,
              label: isolate(name),
              detail: about ?? t("shared.dares", { count: size }),
              mark: <Icon name={DECK_MARKS[id] ?? "hand"} colour={alert} />,
            }))}
            value={value.deck}
            // An own deck's dares do not say whether they work from afar.
            onChange={(id) =>
              change({ deck: id, ...(decks.some((one) => one.id === id && one.own) && { remote: false }) })
            }
          />
          {deck?.own === false && (
            <Tick label={t("dealt.remoteTick")} value={value.remote} onChange={(remote) => change({ remote })} />
          )}
          <Choice
            label={t("dealt.term")}
            options={termOptions().map(({ term, name, about }) => ({ value: term, label: name, detail: about }))}
            value={value.term}
            onChange={(term) => change({ term })}
          />
          <Tick
            label={t("dealt.ownDaresTick")}
            value={value.own_dares}
            onChange={(own_dares) => change({ own_dares })}
          />
        </>
      )}
      <Field
        label={t("dealt.tableName")}
        placeholder={deck?.name}
        value={value.name}
        onChangeText={(name) => change({ name })}
      />
      <Tick
        label={t("dealt.sharedInvite")}
        value={value.shared_invite}
        onChange={(shared_invite) => change({ shared_invite })}
      />
    </>
  );
  return { fields, value, changes };
}
