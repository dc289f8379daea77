// LEDs on the command line and the bridge.
import { Option } from 'commander';
import { repeated } from '../../../core/host/arguments';
import type { HostFeature } from '../../../core/host/feature';

export const ledsHost: HostFeature = {
  extend({ program, play }, fileKinds) {
    program
      .command('layout')
      .description('read an LED layout file')
      .argument('<file>', 'a layout file, or the folder of an xLights show')
      .option('--json', 'print every LED as JSON')
      .addOption(
        new Option('--as <reading>', 'how to read a table that could be either').choices(['grid', 'coordinates']),
      )
      .option(
        '--model <name>',
        'a model of an xLights show to use, or with - in front, to leave out; may be given many times',
        repeated,
      )
      .action(async (path, options) => (await import('./layout-command')).showLayout(path, options, await fileKinds()));
    program
      .command('fixture')
      .description('read a lamp’s profile')
      .argument('<file>', 'a profile of the Open Fixture Library or of QLC+')
      .option('--json', 'print JSON')
      .action(async (path, options) => (await import('./fixture-command')).showFixture(path, options));
    program
      .command('scan')
      .description('find where LEDs are from several views of them')
      .argument('<view...>', 'tables of index, u, v: one for each place that the camera stood')
      .requiredOption('--out <file>', 'the layout to write, as a table of index, x, y, z')
      .action(async (paths, options) => (await import('./scan-command')).scan(paths, options));
    play
      .option(
        '--send <url>',
        'where to send, such as ddp://192.168.1.50; id=URL where there are several outputs',
        repeated,
      )
      .option('--arm', 'send to the addresses that are in the patch')
      .option('--network <interface>', 'the network for sACN multicast, by its name or this machine’s address on it')
      .option('--layout <file>', 'replaces the layout; id=FILE where there are several outputs', repeated)
      .addOption(
        new Option('--layout-as <reading>', 'how to read a table that could be either').choices([
          'grid',
          'coordinates',
        ]),
      );
  },
  checkingDevices: async () => ({ leds: (await import('./checking')).checkingOutputs() }),
  route: async () => new (await import('./route')).LedRoute(),
};
