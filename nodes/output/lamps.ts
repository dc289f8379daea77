import {
  Memo,
  angle,
  asset,
  choice,
  count,
  defineProcess,
  field,
  layout,
  number,
  text,
  toggle,
  vector,
  type Picture,
} from '../../src/core/node';
import type { Definition } from '../../src/core/node/definition';
import { readParam } from '../../src/core/node/params';
import { specialised } from '../../src/core/node/specialised';
import { NO_LEDS, type Values, type Layout } from '../../src/core/node/values';
import { messageOf } from '../../src/core/patch/refusal';
import { GENERIC_LAMPS, readChannels } from '../../src/features/leds/lamps/channels';
import { startsOf, type LampSettings, lampStream, MOST_LAMPS, Lamps } from '../../src/features/leds/lamps/lamps';
import { rigOf, type Rig } from '../../src/features/leds/lamps/rig';
import { positionOf, mapPositions } from '../../src/features/leds/layouts/layout';
import { LEDS_PER_ROW, positionsPicture, rowsFor } from '../../src/features/leds/layouts/positions';
import { addressPort, outputPorts, ratePort, uniform } from '../../src/features/leds/ports';
import { UNIVERSE_CHANNELS } from '../../src/features/leds/stream';

const ports = {
  source: field('What to show: each lamp takes the colour at its own place.'),
  layout: layout('Places many lamps, on consecutive channels. Without it, there is one.'),
  aim: vector('The point that moving heads turn to.', {
    default: [0, 0, 0],
    slider: [-2, 2],
    socket: true,
    ...uniform,
  }),
  channels: text('What each channel does, in order: such as dimmer, red, green, blue. Any other name becomes a knob.', {
    default: GENERIC_LAMPS.RGB as string,
    multiline: true,
    commitsOnFinish: true,
    rate: 'structural',
  }),
  file: asset('A profile of the Open Fixture Library or of QLC+, from which a mode fills in Channels.', 'fixture', [
    'channels',
  ]),
  protocol: choice('How to reach the DMX node.', ['artnet', 'sacn']),
  address: addressPort('The DMX node’s name or IP address. sACN also takes “multicast”.'),
  universe: outputPorts.universe,
  firstChannel: count('The first lamp’s DMX address.', { default: 1, min: 1, max: UNIVERSE_CHANNELS }),
  brightness: outputPorts.brightness,
  centre: vector('Where the lamp stands, or the middle of the layout.', {
    default: [0, 1, 0],
    slider: [-2, 2],
    ...uniform,
  }),
  scale: { ...outputPorts.scale, with: 'layout' },
  width: number('How long a bar of cells is.', { default: 1, min: 0, slider: [0, 4], ...uniform }),
  mounting: choice('Whether a head hangs under its base, or stands on it.', ['hanging', 'standing']),
  facing: angle(
    'Where a head tilts to at half pan: 0 is towards the audience, and 90 to the right. It also turns a bar.',
    uniform,
  ),
  reversePan: toggle('For a head that pans the other way from its twin.', { default: false }),
  reverseTilt: toggle('For a head that tilts the other way from its twin.', { default: false }),
  gamma: outputPorts.gamma,
  priority: outputPorts.priority,
  rate: ratePort(44),
  latency: outputPorts.latency,
};

/** What an LED output has, and lamps have no use for. */
const NO_STRIPS = {
  packing: '',
  sync: false,
  channel: 0,
  baud: 0,
  ledmap: '',
  strips: '',
  table: '',
  order: '',
  white: '',
  supply: Infinity,
  draw: 0,
};

function defineLamps(rig: Rig): Definition {
  const knobs = Array.from(rig.knobs, ([name, { offset, at = 0, name: title, fine }]) => [
    name,
    {
      ...number(`The lamp’s channel ${offset + 1}.`, { default: at, min: 0, max: 255, integer: true, ...uniform }),
      title: fine ? `${title} fine` : title,
    },
  ]);
  return defineProcess({
    doc: 'Lights DMX lamps from a field, and aims moving heads at a point. It sends once you arm it.',
    aliases: ['fixture', 'dmx', 'moving head', 'par', 'spot', 'wash', 'dimmer', 'artnet', 'sacn', 'light'],
    shows: 'layout',
    sink: true,
    sends: true,
    inputs: { ...ports, ...Object.fromEntries(knobs) } as typeof ports,
    outputs: {},
    check: (values) => {
      try {
        return void lampStream(
          values as unknown as LampSettings,
          rig,
          startsOf(1, rig.channels, Number(values.firstChannel)),
        );
      } catch (error) {
        return messageOf(error);
      }
    },
    buffers: (_settings, _stage, { rows = 1 }) => ({
      power: { size: [LEDS_PER_ROW, Number(rows)], precision: 'float', filter: 'nearest', readBack: true },
    }),
    kernels: [
      {
        writes: 'power',
        at: 'positions',
        glsl: ({ source, gamma, brightness }) => `
          vec3 shown = clamp(${source('p')}.rgb * clamp(${source('p')}.a, 0.0, 1.0), 0.0, 1.0);
          return vec4(pow(max(shown, 1e-30), vec3(${gamma})) * ${brightness}, 1.0);`,
      },
    ],
    create: ({ id, devices }) => {
      const lamps = new Lamps(rig);
      const output = devices.leds(id, (settings) => lamps.wiringFor(settings as unknown as LampSettings));
      const memo = new Memo<Layout>();
      let cells = NO_LEDS;
      let picture: Picture = positionsPicture(cells);
      return {
        feeds: {
          positions: { picture: () => picture, notice: () => output.notice(), dispose: () => output.dispose() },
        },
        step: (inputs) => {
          const { layout: given, centre, scale, width, facing } = inputs;
          const next = memo.get([given, centre, scale, width, facing], () => {
            if (given.count > MOST_LAMPS) startsOf(given.count, rig.channels, 1);
            const placed = mapPositions(given, ([x, y, z]) => [
              x * scale + centre[0],
              y * scale + centre[1],
              z * scale + centre[2],
            ]);
            const places = Array.from({ length: placed.slots }, (_, slot) => positionOf(placed, slot)).filter(
              (place) => place !== undefined,
            );
            return lamps.cellsAt(given.count > 0 ? places : [[...centre]], width, facing);
          });
          if (next !== cells) picture = positionsPicture((cells = next));
          const knobValues = [...rig.knobs.keys()].map((name) => Number((inputs as Values)[name]));
          lamps.follow({ ...inputs, target: inputs.aim, hangs: inputs.mounting === 'hanging' }, knobValues);
          output.configure({ ...NO_STRIPS, ...inputs }, cells);
          return {};
        },
        needs: () => ({ rows: rowsFor(cells) }),
        receive: (_, power) =>
          void (power.length >= 4 * cells.slots && output.show(lamps.stateOf(power as Float32Array))),
      };
    },
  });
}

/** Its knobs come from its list of channels. */
export default specialised(
  (params) => readParam(ports.channels, params?.channels).value as string,
  (list) => {
    try {
      return defineLamps(rigOf(readChannels(list), Object.keys(ports)));
    } catch (error) {
      return {
        ...defineLamps(rigOf(readChannels('unused'))),
        fault: { input: 'channels', line: undefined, message: messageOf(error) },
      };
    }
  },
);
