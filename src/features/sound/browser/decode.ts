// Opens a sound file, at one rate on every machine: a short one whole, and a long one as a stream.
import type { AssetFile } from '../../../core/browser/asset-file';
import { RATE } from '../rate';
import type { SoundSource, Excerpt } from '../samples';

/** A tab that has never been shown may put off reading a file's header for good. */
const HEADER_MILLISECONDS = 3000;

/** A minute of stereo takes 23 MB, so a longer file than this is streamed. */
const SHORT_SECONDS = 120;
/** The same for a file that this browser can decode only as a whole. */
const LONGEST_WHOLE_MINUTES = 20;

/** With a `buffer`, the file is decoded whole. */
export type OpenSound = SoundSource & { buffer?: AudioBuffer };

/** Rejects with a message for the user. */
export async function openSound(file: AssetFile, signal?: AbortSignal): Promise<OpenSound> {
  const stated = await statedSeconds(file.url);
  if (stated > 0 && stated <= SHORT_SECONDS) return decodeWhole(file, signal);
  const stream = await openSoundtrack(file).catch(() => undefined);
  if (stream && stream.length > SHORT_SECONDS * RATE) return stream;
  stream?.close();
  // Checked before decoding, because decoding hours of sound would crash the page.
  if (stated <= 60 * LONGEST_WHOLE_MINUTES) return decodeWhole(file, signal);
  throw new Error(
    `"${file.name}" is ${Math.ceil(stated / 60)} minutes long, and this browser can play only ${LONGEST_WHOLE_MINUTES} of its kind. Save it as WAV.`,
  );
}

/** The sound of a video, which is never read whole. */
export async function openSoundtrack(file: AssetFile): Promise<SoundSource> {
  return (await import('./stream')).openStream(file);
}

/** Rejects with a message for the user if the file's start cannot be decoded. */
export async function checkSound(file: AssetFile): Promise<void> {
  const sound = await openSound(file);
  const chunk = await sound.decode(0).catch(() => []);
  sound.close();
  if (chunk.length === 0) throw notASound(file.name);
}

function notASound(name: string): Error {
  return new Error(`"${name}" is not a sound that this browser can play. WAV, MP3 and FLAC work nearly everywhere.`);
}

async function decodeWhole({ name, url }: AssetFile, signal?: AbortSignal): Promise<OpenSound> {
  const bytes = await (await fetch(url, { signal })).arrayBuffer();
  const buffer = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes).catch(() => undefined);
  if (!buffer?.length) throw notASound(name);
  const { length, numberOfChannels: channelCount } = buffer;
  const channels = Array.from({ length: channelCount }, (_, channel) => buffer.getChannelData(channel));
  const excerpt = async (from: number, seconds: number): Promise<Excerpt> => ({
    channels: channels.map((samples) => samples.subarray(Math.round(from * RATE), Math.round((from + seconds) * RATE))),
    rate: RATE,
  });
  return { buffer, excerpt, length, chunkLength: length, channelCount, decode: async () => channels, close: () => {} };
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
