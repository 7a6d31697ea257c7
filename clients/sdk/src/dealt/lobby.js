// Before the deal: the table's levels, the players' own dares, knocking, and a deck that is not for everyone.

import { DealtError } from "../errors.js";
import { t } from "../words/language.js";
import { nameAt } from "./cards.js";
import { levelName } from "./levels.js";

/** @import * as Api from "../api.js" */
/** @import { LiveTable } from "./table.js" */

/** In `characters`. */
export const DARE_LENGTH = 280;

/** An invite's levels, as "2 Suave", "1 Infernal". @param {Api.TablePreview} table */
export const levelsAt = ({ levels }) =>
  levels.map(({ limit, players }) => ({ limit, text: `${levelName(limit)} · ${players}` }));

/** What to say before a deal of which much would be above somebody's limit, or null. @param {Api.TableView} view */
export function limitsWarning(view) {
  if (!view.mixed_limits) return null;
  const { percent, common, players } = view.mixed_limits;
  const names = players.map((id) => nameAt(view, id));
  return t("dealt.mixedLimits", { percent: Math.round(percent / 5) * 5, limit: levelName(common), names });
}

/** The lobby's part for the players' own dares. Null if the host has switched them off. @param {Api.TableView} view */
export const ownDares = (view) =>
  view.own_dares
    ? {
        title: t("dealt.ourDares", { count: view.dares_written }),
        about: t("dealt.ourDaresMean"),
        mine: view.my_dares.map((dare) => ({ ...dare, about: t(`dealt.audience.${dare.audience}`) })),
        write: view.actions.includes("write_dare") ? t("dealt.writeDare") : null,
      }
    : null;

/** Whom a dare can be for. @type {() => { audience: Api.Audience, name: string, about: string }[]} */
export const audienceOptions = () =>
  /** @type {const} */ (["everyone", "adults"]).map((audience) => ({
    audience,
    name: t(`dealt.audience.${audience}`),
    about: t(`dealt.audienceMeans.${audience}`),
  }));

/** What to say before knocking, if the player's knocks are running out. @param {Api.InvitePreview} invite */
export const knockWarning = ({ knocks_left: left }) =>
  left === 0 ? t("dealt.noKnocksLeft") : left === 1 ? t("dealt.lastKnock") : null;

/** What to ask before a knock is taken back, if it is the last. @param {Api.MyKnock} knock */
export const lastKnockWarning = ({ knocks_left: left }) => (left ? null : t("dealt.lastKnockBack"));

/** Whether a deal or a rematch was refused because its deck is no longer to be had. @param {unknown} error */
export const needsAnotherDeck = (error) =>
  error instanceof DealtError && ["deck_deleted", "deck_withdrawn", "deck_owner_gone"].includes(error.code);

/** @param {unknown} error */
export const isDeckForAdults = (error) => error instanceof DealtError && error.code === "deck_for_adults";

/**
 * The ways forward when a deal, a rematch or an admission is refused with `deck_for_adults`.
 * After a way's `run`, try again. `change` is for the screen that picks another deck: the lobby's, or a sequel's.
 * @param {LiveTable} table
 */
export async function waysPastAdults(table) {
  const { client, view } = table;
  const deck = (await client.list("/v1/decks")).find(({ id, own }) => own && id === view?.deck);
  /** @type {{ key: string, label: string, about: string, run: () => Promise<unknown> }[]} */
  const ways = [];
  if (deck && !deck.overruled) {
    const run = () => client.patch(`/v1/decks/${deck.id}`, { audience: "everyone" });
    ways.push({ key: "everyone", label: t("dealt.deckIsFine"), about: t("dealt.audienceMeans.everyone"), run });
  }
  if (!client.me?.adult) {
    const run = () => client.changeMe({ adult: true });
    ways.push({ key: "adult", label: t("dealt.iAmAdult"), about: t("dealt.iAmAdultMeans"), run });
  }
  return {
    title: t("dealt.deckForAdults"),
    text: deck?.overruled ? t("dealt.deckOverruled") : t("dealt.deckForAdultsMeans"),
    ways,
    change: view?.status === "running" ? null : t("dealt.anotherDeck"),
  };
}
