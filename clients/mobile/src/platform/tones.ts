// The sounds are synthesised, as in the web client, so the app carries no audio files.

const RATE = 16_000;
const VOLUME = 0.3;
const ATTACK_SECONDS = 0.005;
const SMACK_STEPS = 250;

const triangle = (turns: number) => 4 * Math.abs((turns % 1) - 0.5) - 1;

/** A WAV file, as a data address, of notes in hertz that follow one another and ring on. A `smack` is a burst of noise over them. */
export function tune(notes: number[], seconds: number, smack: boolean): string {
  const samples = new Int16Array(Math.ceil((notes.length + 1) * seconds * RATE));
  notes.forEach((pitch, at) => {
    const start = Math.floor(at * seconds * RATE);
    for (let step = 0; step < 2 * seconds * RATE; step++) {
      const time = step / RATE;
      const loudness = Math.min(time / ATTACK_SECONDS, 0.005 ** (time / (2 * seconds)));
      samples[start + step] += triangle(pitch * time) * loudness * VOLUME * 0x7fff;
    }
  });
  if (smack)
    samples.forEach((_, step) => (samples[step] += (Math.random() - 0.5) * Math.exp(-step / SMACK_STEPS) * 0x7fff));
  const bytes = (numbers: Int16Array | Int32Array) =>
    Array.from(new Uint8Array(numbers.buffer), (byte) => String.fromCharCode(byte)).join("");
  const size = samples.byteLength;
  const format = bytes(Int16Array.of(1, 1)) + bytes(Int32Array.of(RATE, RATE * 2)) + bytes(Int16Array.of(2, 16));
  const head = `RIFF${bytes(Int32Array.of(36 + size))}WAVEfmt ${bytes(Int32Array.of(16))}${format}`;
  return `data:audio/wav;base64,${btoa(`${head}data${bytes(Int32Array.of(size))}${bytes(samples)}`)}`;
}
