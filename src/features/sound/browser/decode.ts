// Reads a whole sound file into samples, at one rate on every machine.
import type { AssetFile } from '../../../core/browser/assets';
import { RATE } from '../analysis';
import { LONGEST_SOUND_MINUTES } from '../devices';

/** A tab that has never been shown may put off reading a file's header for good. */
const HEADER_MILLISECONDS = 3000;

/** Rejects with a message for the user. */
export async function decode({ name, url }: AssetFile, signal?: AbortSignal): Promise<AudioBuffer> {
  // Checked before decoding, because decoding hours of sound would crash the page.
  checkLength(name, await statedSeconds(url));
  const bytes = await (await fetch(url, { signal })).arrayBuffer();
  const buffer = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes).catch(() => undefined);
  if (!buffer?.length)
    throw new Error(`"${name}" is not a sound that this browser can play. WAV, MP3 and FLAC work nearly everywhere.`);
  checkLength(name, buffer.duration);
  return buffer;
}

export function checkLength(name: string, seconds: number): void {
  if (seconds <= 60 * LONGEST_SOUND_MINUTES) return;
  const minutes = Math.ceil(seconds / 60);
  throw new Error(`"${name}" is ${minutes} minutes long, and the most is ${LONGEST_SOUND_MINUTES}. Cut it into parts.`);
}

/** The duration that the file's header states, or 0. */
async function statedSeconds(url: string): Promise<number> {
  const element = Object.assign(new Audio(), { preload: 'metadata', src: url });
  await new Promise((resolve) => {
    for (const event of ['loadedmetadata', 'error']) element.addEventListener(event, resolve);
    setTimeout(resolve, HEADER_MILLISECONDS);
  });
  const { duration } = element;
  element.removeAttribute('src');
  element.load();
  return Number.isFinite(duration) ? duration : 0;
}
