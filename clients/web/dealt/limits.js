// Choosing how bold my dares may be.

import { levelsAt, t } from "../sdk.js";
import { client, me } from "../session.js";
import { h } from "../ui/dom.js";
import { choice, tick } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/widgets.js";
import { levels } from "./levels.js";

const adultTick = () => tick(t("dealt.adult"), "adult", me.value?.adult);

/** @param {Api.Intensity | null} [usual] */
export const limitChoice = (usual, text = t("dealt.limitMeans")) => [
  choice(t("dealt.yourLimit"), "limit", levels(), (me.value?.adult && (usual ?? me.value.limit)) || "suave"),
  note(text),
  !me.value?.adult && adultTick(),
];

/** First records that the player is an adult, if they have just said so. @param {Fields} fields @returns {Promise<Api.Intensity>} */
export async function chosenLimit({ limit, adult }) {
  if (adult) await client.changeMe({ adult: true });
  return limit;
}

/** So that a guest can choose a limit that fits in. @param {Api.TablePreview} table */
export const limitsAt = (table) =>
  h(
    ".limits",
    { key: "limits" },
    note(t("dealt.limitsHere")),
    levelsAt(table).map(({ limit, text }) => h(`span.badge.${limit}`, icon(limit), " ", text)),
  );
