// OSC on the command line and the bridge.
import { portNumber } from '../../../core/host/arguments';
import type { HostFeature } from '../../../core/host/feature';

export const oscHost: HostFeature<{ oscHost?: string }> = {
  extend({ serve, play }) {
    play.option('--osc-port <port>', 'listen for OSC on this UDP port', portNumber);
    for (const command of [serve, play])
      command.option('--osc-host <address>', 'the interface on which OSC is heard, instead of loopback');
  },
  route: async ({ oscHost: host = '127.0.0.1' }) => (await import('./route')).oscRoute(host),
  async serve({ oscHost: host }) {
    if (host === undefined) return undefined;
    (await import('./osc-in')).checkOscHost(host);
    return { announcement: `Once OSC is switched on, whoever can reach ${host} can control the patch.` };
  },
};
