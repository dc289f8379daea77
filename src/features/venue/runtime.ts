// The venue in a page that runs a patch, and what other features may use of it.
import type { Projector } from './browser/projector';

export type { PictureSource } from './browser/feeds';
export type { Projector, PictureTap } from './browser/projector';

/** Call this inside a click. */
export async function openWindows({ displays, venue }: Projector): Promise<void> {
  await (await import('./browser/open-windows')).openWindows(displays.windows, venue);
}
