import {
  NO_LEDS,
  choice,
  colour,
  count,
  defineProcess,
  field,
  layout,
  number,
  text,
  toggle,
  vector,
  Memo,
  type InputValues,
  type Layout,
  type Size,
} from '../../src/core/node';
import { boundsOf, mapPositions } from '../../src/features/leds/layouts/layout';
import { rowsFor, LEDS_PER_ROW, positionsPicture } from '../../src/features/leds/layouts/positions';
import { addressPort, outputPorts, ratePort, uniform } from '../../src/features/leds/ports';
import { buildWiring } from '../../src/features/leds/wiring';

const universesOnly = { protocol: ['artnet', 'sacn'] };

const ports = {
  source: field('What to show: it is sampled at each LED’s own place in space.'),
  layout: layout('Where the LEDs are.'),
  protocol: choice('How to reach them. WLED takes ddp, or without the bridge, wled from version 16.', [
    'ddp',
    'artnet',
    'sacn',
    'opc',
    'wled',
    'adalight',
    'bitmap',
  ]),
  address: {
    ...addressPort(
      'The controller’s name or IP address, with :port if it is not the usual one. sACN also takes “multicast”.',
    ),
    only: { protocol: ['ddp', 'artnet', 'sacn', 'opc', 'wled'] },
  },
  brightness: outputPorts.brightness,
  order: choice('The order in which the controller expects colours. The test pattern finds it.', [
    'RGB',
    'GRB',
    'BRG',
    'RBG',
    'GBR',
    'BGR',
  ]),
  white: choice(
    'For RGBW LEDs: where the white channel goes. It takes over what red, green and blue have in common. White LEDs have only that.',
    ['none', 'last', 'first', 'only'],
  ),
  gamma: outputPorts.gamma,
  balance: colour('What white is sent as, to take the blue out of cold LEDs.', { default: '#ffffff', ...uniform }),
  supply: number('What the power supply can give. All LEDs dim alike to stay under it; 0 is no limit.', {
    default: 0,
    initial: 2,
    unit: 'A',
    min: 0,
    slider: [0, 60],
    ...uniform,
  }),
  draw: number('What one colour of one LED draws at full power.', {
    default: 20,
    unit: 'mA',
    min: 0,
    slider: [1, 60],
    ...uniform,
  }),
  fit: choice('Whether the layout stays in the cube from -1 to 1, or grows to the width of the picture.', [
    'cube',
    'picture width',
  ]),
  centre: vector('Where the layout stands. You can also drag it over the picture.', { default: [0, 0, 0], ...uniform }),
  scale: outputPorts.scale,
  strips: text(
    'One strip a line: its length, then any of reversed, skip N, to ADDRESS, universe N, at PIXEL, channel N, times N. Empty is one strip.',
    {
      default: '',
      multiline: true,
      commitsOnFinish: true,
    },
  ),
  table: text('The strip and offset of each LED. Without it, the LEDs fill the strips in order.', {
    default: '',
    table: true,
  }),
  ledmap: choice(
    'Who applies a layout that is a WLED ledmap. WLED applies its own unless you have switched that off.',
    ['on the device', 'here'],
  ),
  universe: { ...outputPorts.universe, only: universesOnly },
  packing: choice(
    '170 RGB pixels to a universe, or all 512 channels with pixels split between universes.',
    ['whole pixels', 'all 512'],
    { only: universesOnly },
  ),
  sync: toggle('Tells the controller when all the universes of a frame have come.', {
    default: false,
    only: universesOnly,
  }),
  priority: outputPorts.priority,
  channel: count('Which strand; 0 is all of them.', {
    default: 0,
    min: 0,
    max: 255,
    slider: [0, 16],
    only: { protocol: ['opc'] },
  }),
  baud: count('The speed of the serial port, as its firmware expects.', {
    default: 115_200,
    min: 300,
    max: 12_000_000,
    slider: [9600, 2_000_000],
    curve: 'log',
    only: { protocol: ['adalight'] },
  }),
  rate: ratePort(60),
  latency: outputPorts.latency,
};

function placeOnStage({ layout: given, fit, centre, scale }: InputValues<typeof ports>, [width, height]: Size): Layout {
  const { low, high } = boundsOf(given);
  const size = scale * (fit === 'cube' ? 1 : width / height / (Math.max(-low[0], high[0]) || 1));
  return mapPositions(given, ([x, y, z]) => [x * size + centre[0], y * size + centre[1], z * size + centre[2]]);
}

export default defineProcess({
  doc: 'Lights LEDs from a field, shows them in a 3D twin, and sends them to a controller once you arm it.',
  aliases: ['wled', 'artnet', 'art-net', 'sacn', 'e1.31', 'ddp', 'opc', 'dmx', 'adalight', 'pixel mapping', 'lights'],
  shows: 'layout',
  sink: true,
  sends: true,
  inputs: ports,
  outputs: {},
  check: (values) => {
    try {
      return void buildWiring(values, NO_LEDS);
    } catch (error) {
      return (error as Error).message;
    }
  },
  buffers: (_settings, _stage, { rows = 1 }) => ({
    bytes: { size: [LEDS_PER_ROW, Number(rows)], precision: 'byte', filter: 'nearest', readBack: true },
  }),
  kernels: [
    {
      writes: 'bytes',
      at: 'positions',
      glsl: ({ source, gamma, balance, brightness, white }) => `
        vec3 shown = clamp(${source('p')}.rgb * clamp(${source('p')}.a, 0.0, 1.0), 0.0, 1.0);
        vec3 power = pow(max(shown * ${balance}.rgb, 1e-30), vec3(${gamma})) * ${brightness};
        float white = ${{ none: '0.0', only: 'luma(power)' }[white as string] ?? 'min(power.r, min(power.g, power.b))'};
        return vec4(${white === 'only' ? 'vec3(0.0)' : 'power - white'}, white);`,
    },
  ],
  create: (context) => {
    const leds = context.devices.leds(context.id, buildWiring);
    const memo = new Memo<Layout>();
    let placed = NO_LEDS;
    let picture = positionsPicture(placed);
    return {
      feeds: {
        positions: { picture: () => picture, notice: leds.notice.bind(leds), dispose: () => leds.dispose() },
      },
      step: (inputs) => {
        const next = memo.get([inputs.layout, inputs.fit, inputs.centre, inputs.scale, context.stage], () =>
          placeOnStage(inputs, context.stage),
        );
        if (next !== placed) picture = positionsPicture(next);
        placed = next;
        leds.configure(inputs, placed);
        return {};
      },
      needs: () => ({ rows: rowsFor(placed) }),
      receive: (_, bytes) => leds.show(bytes as Uint8Array),
    };
  },
});
