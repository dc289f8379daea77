// Decodes any stretch of a long sound, or of a video's sound, without reading the rest into memory.
import {
  ADTS,
  AudioSampleSink,
  FLAC,
  MP3,
  OGG,
  WAVE,
  type AudioSample,
  type Input,
  type InputAudioTrack,
} from 'mediabunny';
import type { AssetFile } from '../../../core/browser/asset-file';
import { openContainer } from '../../../core/files/container';
import { MEGABYTE } from '../../../core/patch/limits';
import { Refusal } from '../../../core/patch/refusal';
import { RATE } from '../rate';
import type { Chunk, SoundSource, Excerpt } from '../samples';

/** Whole seconds, so that a chunk begins on a sample at any rate. */
const CHUNK_SECONDS = 5;
/** Decoded on either side and dropped, since a decoder and a resampler both need a run-up. */
const MARGIN_SECONDS = 0.4;
/** The packets of Vorbis differ in length, and at common rates are multiples of this. */
const VORBIS_UNIT = 128;
const MOST_CHANNELS = 8;
const WAV_HEADER_BYTES = 44;

/** By hash. The index of two hours of MP3 takes some 30 MB, so a file's player and its waveform share one. */
const openFiles = new Map<unknown, { input: Input; users: number }>();

function shareContainer({ hash, content, url }: AssetFile): { input: Input; close(): void } {
  const key = hash ?? url;
  const shared = openFiles.get(key) ?? {
    input: openContainer(content ?? url, { formats: [WAVE, OGG, FLAC, MP3, ADTS], cacheBytes: 4 * MEGABYTE }),
    users: 0,
  };
  openFiles.set(key, shared);
  shared.users++;
  return {
    input: shared.input,
    close() {
      if (--shared.users > 0) return;
      openFiles.delete(key);
      shared.input.dispose();
    },
  };
}

/** Rejects with a message for the user. */
export async function openStream(file: AssetFile): Promise<SoundSource> {
  const { name } = file;
  const { input, close } = shareContainer(file);
  try {
    const track = await input.getPrimaryAudioTrack().catch(() => null);
    if (!track) throw new Refusal(`"${name}" has no sound that can be read.`);
    if (!(await track.canDecode()))
      throw new Refusal(
        `This browser cannot decode the sound of "${name}", which is ${(await track.getCodec()) ?? 'of an unknown kind'}.`,
      );
    // A video's sound is as long as the video, so that the two loop together.
    const length = Math.round((await input.computeDuration()) * RATE);
    if (!(length > 0)) throw new Refusal(`The sound of "${name}" is damaged.`);
    const channelCount = Math.min(MOST_CHANNELS, await track.getNumberOfChannels());
    const excerpt = excerptsOf(new AudioSampleSink(track), await sampleClockOf(track), channelCount);
    let decoding: Promise<unknown> = Promise.resolve();
    return {
      length,
      channelCount,
      chunkLength: CHUNK_SECONDS * RATE,
      excerpt,
      decode(index) {
        // One at a time, since each excerpt overwrites the last.
        const chunk = decoding.then(async () =>
          chunkOf(await excerpt(index * CHUNK_SECONDS - MARGIN_SECONDS, CHUNK_SECONDS + 2 * MARGIN_SECONDS)),
        );
        decoding = chunk.catch(() => {});
        return chunk;
      },
      close,
    };
  } catch (error) {
    close();
    throw error instanceof Refusal ? error : new Refusal(`The sound of "${name}" is damaged.`);
  }
}

/**
 * Returns a function that gives the index of a packet's first sample. Matroska rounds its times to milliseconds, which
 * would make each chunk join the last with a click, so there a packet is moved to where the codec must have begun one.
 */
async function sampleClockOf(track: InputAudioTrack): Promise<(sample: AudioSample) => number> {
  const origin = await track.getFirstTimestamp();
  const codec = (await track.getCodec()) ?? '';
  const isRounded = (await track.getTimeResolution()) <= 1000 && !/^(pcm|opus)/.test(codec);
  return ({ timestamp, sampleRate, numberOfFrames }) => {
    const stated = Math.round(timestamp * sampleRate);
    const unit = codec === 'vorbis' ? VORBIS_UNIT : numberOfFrames;
    const exact = Math.round(origin * sampleRate) + unit * Math.round(((timestamp - origin) * sampleRate) / unit);
    return isRounded && Math.abs(exact - stated) < sampleRate / 500 ? exact : stated;
  };
}

/** The same arrays are used again and again, since megabytes of garbage a second would swell the page. */
function excerptsOf(
  sink: AudioSampleSink,
  startOf: (sample: AudioSample) => number,
  channelCount: number,
): SoundSource['excerpt'] {
  let channels: Float32Array[] = [];
  let rate = RATE;
  return async (from, seconds) => {
    for (const channel of channels) channel.fill(0);
    for await (const sample of sink.samples(Math.max(0, from), from + seconds)) {
      rate = sample.sampleRate;
      const length = Math.round(seconds * rate);
      if (channels[0]?.length !== length)
        channels = Array.from({ length: channelCount }, () => new Float32Array(length));
      const start = startOf(sample) - Math.round(from * rate);
      const frameOffset = Math.max(0, -start);
      const frameCount = Math.min(sample.numberOfFrames, length - start) - frameOffset;
      for (const [planeIndex, channel] of frameCount > 0 ? channels.slice(0, sample.numberOfChannels).entries() : [])
        sample.copyTo(channel.subarray(start + frameOffset), {
          planeIndex,
          frameOffset,
          frameCount,
          format: 'f32-planar',
        });
      sample.close();
    }
    return { channels, rate };
  };
}

async function chunkOf({ channels, rate }: Excerpt): Promise<Chunk> {
  const first = Math.round(MARGIN_SECONDS * RATE);
  return (rate === RATE ? channels : await resampled(channels, rate)).map((channel) =>
    channel.slice(first, first + CHUNK_SECONDS * RATE),
  );
}

let decoder: OfflineAudioContext | undefined;

/** By way of a WAV file, since a browser resamples well only as it decodes. A buffer's source interpolates linearly. */
async function resampled(channels: Chunk, rate: number): Promise<Float32Array[]> {
  const count = channels.length;
  const dataBytes = 4 * count * (channels[0]?.length ?? 0);
  const wav = new ArrayBuffer(WAV_HEADER_BYTES + dataBytes);
  const tag = (text: string): number => new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  const format = [16, 3 | (count << 16), rate, 4 * count * rate, (4 * count) | (32 << 16)];
  new Uint32Array(wav).set([
    tag('RIFF'),
    wav.byteLength - 8,
    tag('WAVE'),
    tag('fmt '),
    ...format,
    tag('data'),
    dataBytes,
  ]);
  const interleaved = new Float32Array(wav, WAV_HEADER_BYTES);
  for (const [channel, samples] of channels.entries())
    for (let at = 0; at < samples.length; at++) interleaved[at * count + channel] = samples[at] as number;
  const buffer = await (decoder ??= new OfflineAudioContext(1, 1, RATE)).decodeAudioData(wav);
  return channels.map((_, channel) => buffer.getChannelData(channel));
}
