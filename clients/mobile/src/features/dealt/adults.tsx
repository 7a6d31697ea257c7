// The ways forward when a deck cannot be dealt: it has gone, or it is for adults and somebody may not be one.

import { explain, isDeckForAdults, type LiveTable, needsAnotherDeck, t, waysPastAdults } from "dealt-sdk";

import { Button } from "@/ui/buttons";
import { sheet } from "@/ui/sheets";
import { Body } from "@/ui/text";

/** Runs a deal, a rematch or an admission. `change` leads to where another deck is picked. */
export async function pastAdults(
  table: LiveTable,
  attempt: () => Promise<unknown>,
  change?: () => unknown,
): Promise<void> {
  try {
    await attempt();
  } catch (error) {
    if (change && needsAnotherDeck(error)) {
      return void sheet(t("dealt.deck"), (close) => (
        <>
          <Body>{explain(error)}</Body>
          <Button kind="main" label={t("dealt.anotherDeck")} onPress={() => (close(), change())} />
        </>
      ));
    }
    if (!isDeckForAdults(error)) throw error;
    const offer = await waysPastAdults(table);
    void sheet(offer.title, (close) => (
      <>
        <Body>{offer.text}</Body>
        {offer.ways.map(({ key, label, about, run }) => (
          <Button
            key={key}
            label={label}
            detail={about}
            onPress={() =>
              run()
                .then(close)
                .then(() => pastAdults(table, attempt, change))
            }
          />
        ))}
        {offer.change !== null && change && (
          <Button kind="main" label={offer.change} onPress={() => (close(), change())} />
        )}
      </>
    ));
  }
}
