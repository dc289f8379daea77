// A video's track: what it says of itself, and its frames if they are HAP, Photo-JPEG or PNG, which no browser plays.
import { EncodedPacketSink, type EncodedPacket, type InputVideoTrack } from 'mediabunny';
import type { AssetFile } from '../../../core/browser/asset-file';
import { openContainer } from '../../../core/files/container';
import type { WebGLRenderer } from '../../../core/gpu/three';
import type { Size } from '../../../core/node/definition';
import { quote } from '../../../core/node/params';
import { STEP_SECONDS } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import type { PictureTexture } from '../../../core/runtime/gpu';
import { unpackHap } from '../hap';
import { checkClip, bitmapOf, CLIP_LIMITS, type FrameSource } from './clip';
import { hapTexture, BPTC, type HapPicture } from './hap-texture';

export interface VideoTrackInfo {
  /** As people know it. */
  codec: string;
  /** Whether the browser says that it has the codec. */
  isDecodable?: boolean;
  /** The size at which it is to be shown, if its pixels are not square. */
  stretchedSize?: Size;
  frames?: FrameSource;
}

const CODECS: readonly (readonly [id: RegExp, name: string])[] = [
  [/^Hap[15YM7]$/, 'HAP'],
  [/^(jpeg|mjpa|MJPG|V_MJPEG)$/, 'Photo-JPEG'],
  [/^png $/, 'PNG'],
  [/^HapA$/, 'HAP Alpha-Only'],
  [/^HapH$/, 'HAP HDR'],
  [/^ap(c[hnso]|4[hx])$|PRORES/, 'ProRes'],
  [/^(hvc1|hev1|dvh[1e])$|HEVC/, 'HEVC (H.265)'],
  [/^avc[13]$|AVC$/, 'H.264'],
  [/^av01$|AV1$/, 'AV1'],
  [/^vp09$|VP9$/, 'VP9'],
  [/^DX[DT][I1-5]$|^DXV/, 'Resolume DXV'],
  [/^nclc$/, 'NotchLC'],
  [/^AVd[hn]$/, 'DNxHD'],
  [/^CFHD$/, 'CineForm'],
  [/^rle $/, 'QuickTime Animation'],
  [/^mp4v$/, 'MPEG-4 Part 2'],
];

/**
 * Returns nothing for a container that is not known here, which the browser may still play. `otherFrames` decodes the
 * codecs that the browser has, where their frames are wanted too.
 */
export async function readVideoTrack(
  file: AssetFile,
  renderer: WebGLRenderer,
  keepsShape: boolean,
  otherFrames?: (track: InputVideoTrack) => Promise<FrameSource | undefined>,
): Promise<VideoTrackInfo | undefined> {
  const input = openContainer(file.content ?? file.url);
  let info: VideoTrackInfo | undefined;
  try {
    const track = await input.getPrimaryVideoTrack().catch(() => null);
    if (!track) return undefined;
    const id = String(await track.getInternalCodecId());
    const codec = CODECS.find(([ids]) => ids.test(id))?.[1] ?? quote(id);
    const { num, den } = await track.getPixelAspectRatio();
    const shown: Size = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    const codecString = await track.getCodecParameterString();
    const isDecodable =
      codecString !== null && document.createElement('video').canPlayType(`video/mp4; codecs="${codecString}"`) !== '';
    info = { codec, isDecodable, stretchedSize: num !== den && !keepsShape ? shown : undefined };
    if (id === 'Hap7' && !renderer.extensions.has(BPTC)) return { codec: 'HAP R' };
    const isOwnCodec = /^(HAP|Photo-JPEG|PNG)$/.test(codec);
    const frames = await (isOwnCodec ? framesOf(track, file.name, info, renderer) : otherFrames?.(track));
    const close = (): void => {
      frames?.close?.();
      input.dispose();
    };
    if (frames) info.frames = { ...frames, close };
    return info;
  } finally {
    if (!info?.frames) input.dispose();
  }
}

async function framesOf(
  track: InputVideoTrack,
  name: string,
  { codec, stretchedSize }: VideoTrackInfo,
  renderer: WebGLRenderer,
): Promise<FrameSource> {
  const sink = new EncodedPacketSink(track);
  const size: Size = [await track.getCodedWidth(), await track.getCodedHeight()];
  const shownSize = stretchedSize ?? size;
  const packets: EncodedPacket[] = [];
  for await (const packet of sink.packets(undefined, undefined, { metadataOnly: true })) {
    if (packets.push(packet) > CLIP_LIMITS.frames) break;
  }
  for (const each of [size, shownSize]) checkClip(name, each, packets.length);
  const [first] = packets as [EncodedPacket];
  const last = packets.at(-1) as EncodedPacket;
  const createTexture = (): PictureTexture => hapTexture(renderer, size, shownSize);
  return {
    size: shownSize,
    starts: packets.map(({ timestamp }) => timestamp - first.timestamp),
    duration: last.timestamp + (last.duration || first.duration || STEP_SECONDS) - first.timestamp,
    async decode(index) {
      const { timestamp, duration } = packets[index] as EncodedPacket;
      const data = (await sink.getPacket(timestamp + duration / 2))?.data as Uint8Array<ArrayBuffer> | undefined;
      if (!data) throw new Refusal('the file is cut short');
      if (codec === 'HAP') return { createTexture, planes: unpackHap(data, size) } satisfies HapPicture;
      return bitmapOf(new Blob([data]), { resizeWidth: shownSize[0], resizeHeight: shownSize[1] });
    },
  };
}
