// Sound and vibration. The sounds are synthesised, so there is nothing to download.

import { TUNES } from "../sdk.js";
import { readJson, writeJson } from "../storage.js";

/** @import { Cue } from "../sdk.js" */
/** @typedef {"sound" | "vibration"} Effect */

/** In milliseconds, on and off by turns. @type {Record<Cue, number[]>} */
const BUZZES = {
  found: [80, 60, 80],
  flip: [30],
  mine: [10],
  theirs: [],
  refused: [25, 40, 25],
  tick: [],
  call: [30],
  slap: [140],
  paused: [120],
  won: [60, 50, 60, 50, 180],
  lost: [200],
};
const VOLUME = 0.18;

/** @type {AudioContext | undefined} */
let audio;

/** Those that this device has. An iPhone's browser cannot vibrate. @returns {Effect[]} */
export const effects = () => ("vibrate" in navigator ? ["sound", "vibration"] : ["sound"]);

/** @param {Effect} effect @returns {boolean} */
export const isWanted = (effect) => readJson(`dealt.${effect}`, true);

/** @param {Effect} effect @param {boolean} wanted */
export function want(effect, wanted) {
  writeJson(`dealt.${effect}`, wanted);
  unlockSound();
}

/** Browsers start sound only from a tap or a key, so call this from one. */
export function unlockSound() {
  if (!isWanted("sound") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // the next tap tries again
}

/** @param {AudioContext} context @param {number} frequency @param {number} at @param {number} seconds */
function note(context, frequency, at, seconds) {
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.001, at + seconds * 2);
  tone.connect(envelope).connect(context.destination);
  tone.start(at);
  tone.stop(at + seconds * 2);
}

/** A hand on a table: a burst of noise that dies at once. @param {AudioContext} context */
function smack(context) {
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: sampleRate / 8, sampleRate });
  const noise = Float32Array.from({ length: buffer.length }, (_, at) => (Math.random() - 0.5) * Math.exp(-at / 700));
  buffer.copyToChannel(noise, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}

/** @param {Cue | undefined} cue */
export function signal(cue) {
  if (!cue) return;
  const [[notes, seconds], buzz] = [TUNES[cue], BUZZES[cue]];
  const context = isWanted("sound") && audio?.state === "running" && audio;
  if (context) notes.forEach((pitch, at) => note(context, pitch, context.currentTime + at * seconds, seconds));
  if (context && cue === "slap") smack(context);
  const touched = navigator.userActivation?.hasBeenActive; // before that, vibrating logs an error
  if (buzz.length && touched && isWanted("vibration")) navigator.vibrate?.(buzz);
}
