// Sound and haptics.

import { type Cue, TUNES } from "dealt-sdk";
import { type AudioPlayer, createAudioPlayer, setAudioModeAsync } from "expo-audio";
import { impactAsync, ImpactFeedbackStyle, notificationAsync, NotificationFeedbackType } from "expo-haptics";

import { settings } from "@/settings";

import { tune } from "./tones";

const HAPTICS: Partial<Record<Cue, () => Promise<void>>> = {
  found: () => notificationAsync(NotificationFeedbackType.Success),
  flip: () => impactAsync(ImpactFeedbackStyle.Medium),
  mine: () => impactAsync(ImpactFeedbackStyle.Light),
  refused: () => notificationAsync(NotificationFeedbackType.Error),
  call: () => impactAsync(ImpactFeedbackStyle.Medium),
  slap: () => impactAsync(ImpactFeedbackStyle.Heavy),
  paused: () => notificationAsync(NotificationFeedbackType.Warning),
  won: () => notificationAsync(NotificationFeedbackType.Success),
  lost: () => impactAsync(ImpactFeedbackStyle.Soft),
};

const players = new Map<string, AudioPlayer>();

/** A phone with no motor or no speaker plays on. */
const shrug = () => {};

/** Loads the sounds, so that none is late in a race. Returns the function that frees them. */
export function loadSounds(): () => void {
  // The game gives way to the ring switch, and plays over the player's own music.
  setAudioModeAsync({ playsInSilentMode: false, interruptionMode: "mixWithOthers" }).catch(shrug);
  const made = Object.entries(TUNES).map(
    ([cue, notes]) => [cue, createAudioPlayer({ uri: tune(...notes, cue === "slap") })] as const,
  );
  made.forEach(([cue, player]) => players.set(cue, player));
  return () =>
    made.forEach(([cue, player]) => {
      // The next match's screen may have loaded its own by now.
      if (players.get(cue) === player) players.delete(cue);
      player.remove();
      player.release();
    });
}

export function buzz(cue: Cue): void {
  if (settings.get().vibration) HAPTICS[cue]?.().catch(shrug);
}

export function signal(cue: Cue): void {
  buzz(cue);
  const player = settings.get().sound ? players.get(cue) : undefined;
  player?.seekTo(0).then(() => player.play(), shrug);
}
