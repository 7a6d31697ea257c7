// The list of my own decks.

import { Remote } from "../remote.js";
import { t } from "../sdk.js";
import { client } from "../session.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { bar, link } from "../ui/widgets.js";
import { audienceName } from "./audience.js";
import { NEW, changesTo, isChanged } from "./changes.js";

/** @param {{ id: string, name: string, size: number, audience?: Api.Audience | null }} deck */
const row = ({ id, name, size, audience }) =>
  h(
    "a.item",
    { key: id, href: `#/decks/${id}` },
    h(
      "span",
      h("b", h("bdi", name)),
      h("small", t("shared.dares", { count: size }), audience && ` · ${audienceName(audience)}`),
      isChanged(changesTo(id)) && h("div", h("span.badge.gold", t("decks.unsaved"))),
    ),
    icon("next"),
  );

/** @param {ScreenContext} context */
export function shelfScreen({ show, keep }) {
  /** @type {Remote<Api.DeckLine[]>} */
  const decks = new Remote(() => client.list("/v1/decks"));
  keep(decks.watch());
  show(() => {
    const begun = changesTo(NEW);
    const size = begun.edits.reduce((sum, { was, now }) => sum + Number(!was) - Number(!now), 0);
    return [
      bar(t("decks.myDecks"), null, "#/account"),
      h(".pair", link(t("decks.writeADeck"), `#/decks/${NEW}`, ".main"), link(t("decks.import"), "#/decks/import")),
      isChanged(begun) && row({ id: NEW, name: begun.name || t("decks.newDeck"), size }),
      decks.draw((all) => {
        const mine = all.filter(({ own }) => own);
        return mine.length || isChanged(begun) ? mine.map(row) : h("p.empty", t("decks.bestDaresAre"));
      }),
    ];
  });
}
