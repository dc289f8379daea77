// The features of the command line.
import type { BridgeRoute } from '../../core/host/bridge';
import type { HostFeature } from '../../core/host/feature';
import { ledsHost } from '../../features/leds/host';
import { midiHost } from '../../features/midi/host';
import { oscHost } from '../../features/osc/host';
import { roomsHost } from '../../features/rooms/host';

export const FEATURES: readonly HostFeature[] = [ledsHost, midiHost, oscHost, roomsHost];

/** `options` are a command's, from which each feature reads its own. */
export function bridgeRoutes(options: object = {}): Promise<BridgeRoute[]> {
  return Promise.all(FEATURES.flatMap((feature) => feature.route?.(options as never) ?? []));
}
