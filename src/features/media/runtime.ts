// The devices of a page, gathered into what nodes are given.
import type { CameraFeed, Leds, PageDevices } from '../../core/node/devices';
import type { AssetSource, Pending } from '../../core/browser/assets';
import { DataFile } from '../../core/browser/data-file';
import { watchKeyboard, watchPointer } from '../input/runtime';
import { ImageFile } from './browser/image';
import { SharedScreen } from './browser/screen';
import { StandIn } from './browser/stand-in';
import { TextCanvas } from './browser/text';
import { VideoFile } from './browser/video';

export interface DeviceOptions {
  /** The element that shows the picture. */
  picture: HTMLElement;
  assets: AssetSource;
  pending: Pending;
  camera(node: string): CameraFeed;
  leds(node: string): Leds;
  /** For offline rendering: files are sought to every frame instead of playing. */
  exact: boolean;
  /** The keys that are pressed on this page are not meant for this patch. */
  deaf?: boolean;
}

export function createDevices({ picture, assets, pending, camera, leds, exact, deaf }: DeviceOptions): PageDevices {
  return {
    camera,
    leds,
    file: (read) => new DataFile(assets, pending, read),
    screen: () => new SharedScreen(),
    image: () => new ImageFile(assets, pending),
    video: () => new VideoFile(assets, pending, exact),
    text: () => new TextCanvas((loading) => pending.add(loading)),
    pointer: () => watchPointer(picture),
    keyboard: () => watchKeyboard(deaf),
    ...(!exact && { minuteOfWeek }),
  };
}

function minuteOfWeek(): number {
  const now = new Date();
  return (((now.getDay() + 6) % 7) * 24 + now.getHours()) * 60 + now.getMinutes();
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

/** A camera that sees an image, or a video over and over. */
export function fileCamera(
  asset: string,
  name: string,
  assets: AssetSource,
  pending: Pending,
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
