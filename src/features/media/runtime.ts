// Cameras, the screen, pictures, videos and lettering, for nodes.
import type { AssetFile } from '../../core/browser/asset-file';
import type { AssetSource, PendingLoads } from '../../core/browser/assets';
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import type { ThreeGpu } from '../../core/gpu/three-gpu';
import { LiveCamera } from './browser/camera';
import type { FrameSource } from './browser/clip';
import { decodeFont } from './browser/font';
import { ImageFile, checkImage } from './browser/image';
import { decodeLut, LutFile } from './browser/lut-file';
import type { FrameMemory } from './browser/open-frames';
import type { VideoOptions } from './browser/open-video';
import { SharedScreen } from './browser/screen';
import { StandIn } from './browser/stand-in';
import { TextCanvas } from './browser/text';
import { VideoFile } from './browser/video';
import type { CameraFeed, MediaFeeds } from './devices';

export { frameAt, type FrameSource } from './browser/clip';
export type { FrameMemory } from './browser/open-frames';

export async function openFrames(
  file: AssetFile,
  renderer: ThreeGpu['renderer'],
  memory: FrameMemory,
): Promise<FrameSource> {
  return (await import('./browser/open-frames')).openFrames(file, renderer, memory);
}

/** Without `camera`, each camera node gets a live camera, which the user chooses. */
export function startMedia(
  { assets, pending, exact, memoryOf, gpu: { renderer } }: RuntimeContext,
  camera?: MediaFeeds['camera'],
): RuntimeFeature<MediaFeeds> {
  return {
    devices: {
      camera: camera ?? ((node) => new LiveCamera(memoryOf(node), pending)),
      screen: () => new SharedScreen(),
      image: () => new ImageFile(assets, pending),
      video: () => new VideoFile(assets, { renderer, pending, exact }),
      text: () => new TextCanvas(assets, pending),
      lut: () => new LutFile(assets, pending),
    },
    fileChecks: {
      image: checkImage,
      font: decodeFont,
      lut: decodeLut,
      video: async (file) =>
        (await (await import('./browser/open-video')).openVideo(file, { renderer, pending, exact })).close(),
    },
  };
}

/** A camera for offline rendering that is always the stand-in. */
export function standInCamera(pending: PendingLoads): CameraFeed {
  const standIn = new StandIn(pending);
  return {
    update: (seconds, _height, _locked, kind) => standIn.moveTo(seconds, kind),
    picture: () => standIn.picture(),
    notice: () => undefined,
    dispose: () => {},
  };
}

/** A camera that shows a picture, or a clip in a loop. */
export function fileCamera(asset: string, isStill: boolean, assets: AssetSource, options: VideoOptions): CameraFeed {
  const file = isStill ? new ImageFile(assets, options.pending) : new VideoFile(assets, options);
  file.load(asset);
  return {
    update: (seconds) => file instanceof VideoFile && file.follow(seconds, 1, true),
    picture: () => file.picture(),
    notice: () => file.notice(),
    dispose: () => file.dispose(),
  };
}
