// The features of the command line.
import type { BridgeRoute } from '../../core/host/bridge';
import type { HostFeature } from '../../core/host/feature';
import { folder } from '../../core/host/server';
import { ledsHost } from '../../features/leds/host';
import { midiHost } from '../../features/midi/host';
import { oscHost } from '../../features/osc/host';
import { remoteHost } from '../../features/remote/host';
import { roomsHost } from '../../features/rooms/host';
import { APP_FOLDER } from './folders';

export const FEATURES: readonly HostFeature[] = [ledsHost, midiHost, oscHost, roomsHost, remoteHost];

/** `options` are a command's, from which each feature reads its own. */
export async function bridgeRoutes(options: object = {}): Promise<BridgeRoute[]> {
  const routes = await Promise.all(FEATURES.map((feature) => feature.route?.(options as never, folder(APP_FOLDER))));
  return routes.filter((route) => route !== undefined);
}
