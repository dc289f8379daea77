// LEDs on the command line and the bridge.
import { repeated } from '../../../core/host/arguments';
import type { HostFeature } from '../../../core/host/feature';

export const ledsHost: HostFeature = {
  extend({ program, play }) {
    program
      .command('layout')
      .description('read an LED layout file')
      .argument('<file>', 'CSV or text, Pixelblaze, OPC, WLED ledmap, xLights model, OBJ or PLY')
      .option('--json', 'print every LED as JSON')
      .action(async (path, options) => (await import('./layout-command')).showLayout(path, options));
    play
      .option(
        '--send <url>',
        'where to send, such as ddp://192.168.1.50; id=URL where there are several outputs',
        repeated,
      )
      .option('--arm', 'send to the addresses that are in the patch')
      .option('--network <interface>', 'the network for sACN multicast, by its name or this machine’s address on it')
      .option('--layout <file>', 'replaces the layout; id=FILE where there are several outputs', repeated);
  },
  route: async () => new (await import('./route')).LedRoute(),
};
