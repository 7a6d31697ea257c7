// Giving a deck to a friend by a link, and taking the copy.

import { signInButton } from "../account/sign-in.js";
import { go } from "../navigation.js";
import { Remote } from "../remote.js";
import { DealtError, isPassing, moment, t } from "../sdk.js";
import { client, me, nameField, signUp } from "../session.js";
import { h } from "../ui/dom.js";
import { explain, toast } from "../ui/feedback.js";
import { field, form, submit, tick } from "../ui/forms.js";
import { share } from "../ui/invite.js";
import { sheet } from "../ui/sheets.js";
import { bar, button, link, note, section } from "../ui/widgets.js";
import { requireAudience } from "./audience.js";

/** @import { Saved } from "./saving.js" */

/** Makes the link, or shows the one that is out. Resolves when the sheet closes. @param {Saved} deck */
export async function giveDeck(deck) {
  // Until its owner has said, no child could take it.
  await requireAudience(deck);
  const { link: url, expires_at } = await client.post(`/v1/decks/${deck.id}/gift`);
  await sheet(t("decks.give"), (close) => [
    h("p", t("decks.giveText", { until: moment(expires_at) })),
    field(t("shared.link"), "link", {
      value: url,
      readonly: true,
      onfocus: ({ target }) => /** @type {HTMLInputElement} */ (target).select(),
    }),
    button(t("shared.shareLink"), () => share(url, deck.name), ".gold"),
    button(t("decks.takeLinkBack"), () => takeBack(deck).then(() => close()), ".danger"),
  ]);
}

/** @param {Saved} deck */
export async function takeBack({ id }) {
  await client.delete(`/v1/decks/${id}/gift`);
  toast(t("decks.linkTakenBack"));
}

/** `#/gift/<deck>-<secret>`. @param {ScreenContext} context */
export function giftScreen({ show, id }) {
  const body = { link: `/gift/${id}` };
  const gift = new Remote(() => client.post("/v1/decks/gifts/preview", body));
  const adultTick = () => tick(t("dealt.adult"), "adult");

  /** @param {Fields} fields */
  async function look({ name, adult }) {
    if (!me.value) await signUp(name);
    if (adult) await client.changeMe({ adult: true });
    await gift.refresh();
  }
  /** @param {Fields} fields */
  async function take({ adult }) {
    if (adult) await client.changeMe({ adult: true });
    const copy = await client.post("/v1/decks/gifts/accept", body);
    toast(t("decks.saved"));
    go(`#/decks/${copy.id}`, "replaceState");
  }

  /** @param {Api.GiftPreview} offer */
  const offered = ({ name, size, left_out, giver_name, my_deck }) =>
    section(
      "panel",
      h("bdi", name),
      h("p", t("decks.gives", { name: giver_name, count: size })),
      left_out > 0 && note(t("decks.leftOutOfGift", { count: left_out })),
      my_deck
        ? [note(t("decks.haveItAlready")), link(t("decks.openDeck"), `#/decks/${my_deck}`, ".main")]
        : form("take gift", take, left_out > 0 && !me.value?.adult && adultTick(), submit(t("decks.takeCopy"))),
    );

  /** @param {DealtError} error */
  const refused = (error) => [
    h("p.banner", { role: "alert" }, explain(error)),
    error.code === "deck_for_adults" && form("adult gift", look, adultTick(), submit(t("dealt.continue"), "")),
    link(t("shared.home"), "/#/", ".quiet"),
  ];

  const newcomer = () => [
    h("p", t("decks.giftIntro")),
    form("gift", look, nameField(), adultTick(), submit(t("decks.seeDeck"))),
    signInButton(".quiet"),
  ];

  if (me.value) gift.refresh();
  show(() => {
    const { error } = gift;
    const shut = error instanceof DealtError && !isPassing(error);
    return [
      bar(t("decks.giftTitle"), null, "/#/"),
      !me.value ? newcomer() : shut ? refused(error) : gift.draw(offered),
    ];
  });
}
