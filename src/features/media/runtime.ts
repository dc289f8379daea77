// Cameras, the screen, pictures, videos and lettering, for nodes.
import type { AssetSource, PendingLoads } from '../../core/browser/assets';
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';
import { LiveCamera } from './browser/camera';
import { ImageFile } from './browser/image';
import { SharedScreen } from './browser/screen';
import { StandIn } from './browser/stand-in';
import { TextCanvas } from './browser/text';
import { VideoFile } from './browser/video';
import type { CameraFeed, MediaFeeds } from './devices';

/** Without `camera`, each camera node gets a live camera, which the user chooses. */
export function startMedia(
  { assets, pending, exact, memoryOf }: RuntimeContext,
  camera?: MediaFeeds['camera'],
): RuntimeFeature<MediaFeeds> {
  return {
    devices: {
      camera: camera ?? ((node) => new LiveCamera(memoryOf(node))),
      screen: () => new SharedScreen(),
      image: () => new ImageFile(assets, pending),
      video: () => new VideoFile(assets, pending, exact),
      text: () => new TextCanvas((loading) => pending.add(loading)),
    },
  };
}

/** A camera for offline rendering that is always the stand-in. */
export function standInCamera(): CameraFeed {
  const standIn = new StandIn();
  return {
    update: (seconds) => standIn.moveTo(seconds),
    picture: () => standIn.picture(),
    notice: () => undefined,
    dispose: () => {},
  };
}

/** A camera that shows an image file, or a looping video. */
export function fileCamera(
  asset: string,
  name: string,
  assets: AssetSource,
  pending: PendingLoads,
  exact: boolean,
): CameraFeed {
  const still = /\.(png|jpe?g|webp|avif|gif|svg)$/i.test(name);
  const file = still ? new ImageFile(assets, pending) : new VideoFile(assets, pending, exact);
  file.load(asset);
  return {
    update: (seconds) => file instanceof VideoFile && file.follow(seconds, 1, true),
    picture: () => file.picture(),
    notice: () => file.notice(),
    dispose: () => file.dispose(),
  };
}
