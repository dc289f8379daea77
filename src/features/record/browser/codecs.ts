// Chooses the codecs that come nearest to a wish, among those that this browser has.
import { Quality, canEncodeVideo, getFirstEncodableAudioCodec, type VideoEncodingConfig } from 'mediabunny';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { RATE } from '../../sound';
import type { Container, VideoFormat, FormatRequest } from '../video-format';

const VIDEO: Record<Container, VideoFormat['video'][]> = { mp4: ['avc', 'vp9', 'av1'], webm: ['vp9', 'av1', 'vp8'] };
const AUDIO: Record<Container, ('aac' | 'opus')[]> = { mp4: ['aac', 'opus'], webm: ['opus'] };
const NAMES: Record<VideoFormat['video'], string> = { avc: 'H.264', vp9: 'VP9', av1: 'AV1', vp8: 'VP8' };
/** Particles and noise need far more than a camera's picture does. */
const BITS_PER_PIXEL = { live: 0.15, offline: 0.3 };
const BITRATES = { least: 2e6, most: 2e8 };
/** Nobody records live at more pixels than this: it is 4K. */
const MOST_LIVE_PIXELS = 4096 * 2160;

export const SOUND = { numberOfChannels: 2, sampleRate: RATE, quality: new Quality({ bitrate: 192_000 }) };

export function encodingOf({ size: [width, height], fps, live }: FormatRequest): Omit<VideoEncodingConfig, 'codec'> {
  const wanted = width * height * fps * BITS_PER_PIXEL[live ? 'live' : 'offline'];
  const bitrate = Math.round(Math.min(BITRATES.most, Math.max(BITRATES.least, wanted)));
  return { quality: new Quality({ bitrate }), latencyMode: live ? 'realtime' : 'quality' };
}

export async function chooseFilm(wish: FormatRequest, sound: boolean): Promise<VideoFormat> {
  const { container, size, fps, live } = wish;
  if (typeof VideoEncoder === 'undefined')
    throw new Refusal('This browser offers no video encoder here. It needs WebCodecs, on localhost or over HTTPS.');
  const shrink = live ? Math.min(1, Math.sqrt(MOST_LIVE_PIXELS / (size[0] * size[1]))) : 1;
  for (const video of VIDEO[container]) {
    // H.264 holds colour for pairs of pixels, and cannot hold half a pair.
    const grain = video === 'avc' ? 2 : 1;
    const side = (pixels: number): number => grain * Math.ceil((pixels * shrink) / grain);
    const fitted: Pair = [side(size[0]), side(size[1])];
    const [width, height] = fitted;
    if (!(await canEncodeVideo(video, { ...encodingOf({ ...wish, size: fitted }), width, height, frameRate: fps })))
      continue;

    const audio = sound
      ? ((await getFirstEncodableAudioCodec(AUDIO[container], SOUND)) as VideoFormat['audio'])
      : undefined;
    const [usual = video] = VIDEO[container];
    const notes = [
      shrink < 1 && `A live recording is at most 4K, so this one is ${width} × ${height}.`,
      shrink === 1 &&
        String(fitted) !== String(size) &&
        `H.264 needs even sides, so the video is ${width} × ${height}.`,
      video !== usual &&
        `This browser cannot encode ${NAMES[usual]} at ${size.join(' × ')}, so the video is ${NAMES[video]}, which fewer programs open.`,
      sound && !audio && 'This browser cannot encode sound, so the video has none.',
      container === 'mp4' &&
        audio === 'opus' &&
        'This browser cannot encode AAC, so the sound is Opus, which some players leave silent.',
    ];
    return { ...wish, size: fitted, video, audio: audio ?? undefined, notes: notes.filter((note) => note !== false) };
  }
  throw new Refusal(`This browser cannot encode ${size.join(' × ')} as .${container}. Choose a smaller size.`);
}
