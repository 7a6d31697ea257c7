// Choosing how bold my dares may be.

import { t } from "../sdk.js";
import { client, me } from "../session.js";
import { choice, tick } from "../ui/forms.js";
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
