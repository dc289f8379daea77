// Chooses, among this browser's codecs, those that come nearest to the requested format.
import { Quality, canEncodeVideo, getFirstEncodableAudioCodec, type VideoEncodingConfig } from 'mediabunny';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { RATE } from '../../sound';
import { isVideo, type VideoFormat, type FormatRequest, type VideoContainer, type VideoCodec } from '../video-format';

const VIDEO_CODECS: Record<VideoContainer, VideoCodec[]> = {
  mp4: ['avc', 'vp9', 'av1'],
  webm: ['vp9', 'av1', 'vp8'],
};
const AUDIO_CODECS: Record<VideoContainer, ('aac' | 'opus')[]> = { mp4: ['aac', 'opus'], webm: ['opus'] };
const CODEC_NAMES: Record<VideoCodec, string> = { avc: 'H.264', vp9: 'VP9', av1: 'AV1', vp8: 'VP8' };
/** Particles and noise need far more than a camera's picture does. */
const BITS_PER_PIXEL = { live: 0.15, offline: 0.3 };
const BITRATES = { least: 2e6, most: 2e8 };
/** A live recording is scaled down to 4K. */
const MOST_LIVE_PIXELS = 4096 * 2160;

export const AUDIO_CONFIG = { numberOfChannels: 2, sampleRate: RATE, quality: new Quality({ bitrate: 192_000 }) };

export function encodingOf({
  size: [width, height],
  fps,
  live,
  alpha,
}: FormatRequest): Omit<VideoEncodingConfig, 'codec'> {
  const wanted = width * height * fps * BITS_PER_PIXEL[live ? 'live' : 'offline'];
  const bitrate = Math.round(Math.min(BITRATES.most, Math.max(BITRATES.least, wanted)));
  return {
    quality: new Quality({ bitrate }),
    latencyMode: live ? 'realtime' : 'quality',
    alpha: alpha ? 'keep' : 'discard',
  };
}

export async function chooseFormat(request: FormatRequest, sound: boolean): Promise<VideoFormat> {
  const { container, size, fps, live } = request;
  if (!isVideo(container)) {
    const notes = sound ? ['Such a file holds no sound, so that is left out.'] : [];
    return { ...request, video: undefined, audio: undefined, notes };
  }
  if (typeof VideoEncoder === 'undefined')
    throw new Refusal('This browser offers no video encoder here. It needs WebCodecs, on localhost or over HTTPS.');
  const shrink = live ? Math.min(1, Math.sqrt(MOST_LIVE_PIXELS / (size[0] * size[1]))) : 1;
  for (const video of VIDEO_CODECS[container]) {
    // WebM keeps alpha as a second stream, which players read only beside these two.
    if (request.alpha && video !== 'vp9' && video !== 'vp8') continue;
    // H.264 holds colour for pairs of pixels, and cannot hold half a pair.
    const multiple = video === 'avc' ? 2 : 1;
    const side = (pixels: number): number => multiple * Math.ceil((pixels * shrink) / multiple);
    const fitted: Pair = [side(size[0]), side(size[1])];
    const [width, height] = fitted;
    if (
      !(await canEncodeVideo(video, {
        ...encodingOf({ ...request, size: fitted, alpha: false }),
        width,
        height,
        frameRate: fps,
      }))
    )
      continue;

    const audio = sound
      ? ((await getFirstEncodableAudioCodec(AUDIO_CODECS[container], AUDIO_CONFIG)) as VideoFormat['audio'])
      : undefined;
    const [preferred = video] = VIDEO_CODECS[container];
    const notes = [
      shrink < 1 && `A live recording is at most 4K, so this one is ${width} × ${height}.`,
      shrink === 1 &&
        String(fitted) !== String(size) &&
        `H.264 needs even sides, so the video is ${width} × ${height}.`,
      video !== preferred &&
        `This browser cannot encode ${CODEC_NAMES[preferred]} at ${size.join(' × ')}, so the video is ${CODEC_NAMES[video]}, which fewer programs open.`,
      sound && !audio && 'This browser cannot encode sound, so the video has none.',
      container === 'mp4' &&
        audio === 'opus' &&
        'This browser cannot encode AAC, so the sound is Opus, which some players leave silent.',
    ];
    return {
      ...request,
      size: fitted,
      video,
      audio: audio ?? undefined,
      notes: notes.filter((note) => note !== false),
    };
  }
  throw new Refusal(`This browser cannot encode ${size.join(' × ')} as .${container}. Choose a smaller size.`);
}
