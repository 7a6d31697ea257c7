// The way forward when a deck cannot be dealt: it has gone, or it is for adults and somebody is not one.

import { explain, isDeckForAdults, needsAnotherDeck, t, waysPastAdults } from "../sdk.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { sheet } from "../ui/sheets.js";
import { button } from "../ui/widgets.js";

/** @import { Table } from "./state.js" */

/** @param {Table} table @param {() => Promise<unknown>} deal @param {() => unknown} [changeDeck] */
export async function pastAdults(table, deal, changeDeck) {
  try {
    await deal();
  } catch (error) {
    if (changeDeck && needsAnotherDeck(error)) {
      sheet(t("dealt.deck"), (close) => [
        h("p", explain(error)),
        button(t("dealt.anotherDeck"), () => (close(), changeDeck()), ".main"),
      ]);
      return;
    }
    if (!isDeckForAdults(error)) throw error;
    const { title, text, ways, change } = await waysPastAdults(table);
    sheet(title, (close) => [
      h("p", text),
      ways.map(({ key, label, about, run }) => {
        async function onclick() {
          await run();
          await pastAdults(table, deal, changeDeck);
          close();
        }
        return h("button.item", { key, onclick }, h("span", h("b", label), h("small", about)), icon("next"));
      }),
      change && changeDeck && button(change, () => (close(), changeDeck()), ".main"),
    ]);
  }
}
