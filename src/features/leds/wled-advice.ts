// From a WLED controller's set-up to the settings that suit it, and to what in it will dim or override us.
import type { LedSettings } from './devices';
import { PORTS } from './stream';
import type { WledSetup } from './wled-setup';

export interface Advice {
  /** For the LED output. */
  output: Partial<Pick<LedSettings, 'order' | 'white' | 'gamma' | 'universe' | 'packing'>>;
  count: number;
  /** For a Matrix node, if WLED is set up as one. */
  matrix?: { columns: number; rows: number; serpentine: boolean; start: string; along: string };
  cautions: string[];
}

/** WLED's numbers for its settings. */
const WHITE = { manual: 0, dual: 3, eachOutputsOwn: 255 };
const DMX = { rgb: 4, rgbw: 6 };
const NEVER_TIMES_OUT = 650;

export function adviceFor(setup: WledSetup, protocol: string): Advice {
  const { info, config } = setup;
  const live = config?.if.live;
  const overDmx = protocol === 'artnet' || protocol === 'sacn';
  const appliesGamma = live?.['no-gc'] === false && config?.light.gc?.col !== 1;
  // Where WLED works the white out, it throws ours away, and what is left of white is black.
  const sendsWhite = overDmx ? live?.dmx?.mode === DMX.rgbw : Boolean(info.leds.rgbw) && takesWhite(setup);
  return {
    output: {
      order: 'RGB',
      white: sendsWhite ? 'last' : 'none',
      ...(appliesGamma && { gamma: 1 }),
      ...(overDmx && live?.dmx && { universe: live.dmx.uni, packing: 'whole pixels' }),
    },
    count: info.leds.count,
    matrix: matrixOf(setup),
    cautions: [...dimming(setup), ...overriding(setup), ...(overDmx ? dmxFaults(setup, protocol) : [])],
  };
}

function takesWhite({ config }: WledSetup): boolean {
  const { rgbwm = WHITE.eachOutputsOwn, ins = [] } = config?.hw.led ?? {};
  const modes = rgbwm === WHITE.eachOutputsOwn ? ins.map((bus) => bus.rgbwm ?? WHITE.manual) : [rgbwm];
  return config !== undefined && modes.every((mode) => mode === WHITE.manual || mode === WHITE.dual);
}

/** Unless it is told to ignore its maps, WLED undoes the wiring itself, and takes plain rows from the top left. */
function matrixOf({ info, config }: WledSetup): Advice['matrix'] {
  if (!info.leds.matrix) return undefined;
  const [panel] = config?.if.live.rlm === false ? (config.hw.led.matrix?.panels ?? []) : [];
  return {
    columns: info.leds.matrix.w,
    rows: info.leds.matrix.h,
    serpentine: panel?.s ?? false,
    start: `${panel?.b ? 'bottom' : 'top'} ${panel?.r ? 'right' : 'left'}`,
    along: panel?.v ? 'columns' : 'rows',
  };
}

function dimming({ state, config }: WledSetup): string[] {
  const { maxpwr = 0, ins = [] } = config?.hw.led ?? {};
  const milliamps = maxpwr || ins.reduce((sum, bus) => sum + (bus.maxpwr ?? 0), 0);
  const factor = config?.light['scale-bri'] ?? 100;
  const forced = config?.if.live.maxbri;
  return those(
    !forced &&
      state.bri < 255 &&
      `Its own brightness dims everything to ${Math.round(state.bri / 2.55)}%. Raise it, or tick “Force max brightness” in its Sync Interfaces.`,
    !forced && factor < 100 && `Its brightness factor dims everything to ${factor}%. That is in its LED Preferences.`,
    milliamps > 0 &&
      `Its limiter holds the LEDs to ${milliamps} mA. Give it your supply’s rating, in its LED Preferences.`,
    !config && 'Its settings could not be read, perhaps for a PIN, so its limiter, white and universe are not known.',
  );
}

function overriding({ state, config }: WledSetup): string[] {
  const { timeout = 25, mso, offset, dmx, rlm } = config?.if.live ?? {};
  return those(
    Boolean(state.lor) && 'It is told to override live data, and will ignore us. End that on its own page.',
    state.on &&
      timeout !== NEVER_TIMES_OUT &&
      `It lights up with its own effect ${timeout / 10} s after we stop. Switch it off on its own page, and it stays dark instead.`,
    mso && 'It shows live data on its main segment only.',
    Boolean(offset) && `It shifts live data by ${offset} LEDs.`,
    (dmx?.addr ?? 1) > 1 && `Its DMX start address is ${dmx?.addr}, which shifts what we send. Set it to 1.`,
    rlm === false &&
      (config?.hw.led.matrix?.panels.length ?? 0) > 1 &&
      'It has several panels, and ignores their wiring for live data. Tick “Respect LED maps” in its Sync Interfaces.',
  );
}

function dmxFaults(setup: WledSetup, protocol: 'artnet' | 'sacn'): string[] {
  const { port = PORTS[protocol], dmx } = setup.config?.if.live ?? {};
  const name = protocol === 'artnet' ? 'Art-Net' : 'E1.31 (sACN)';
  return those(
    port !== PORTS[protocol] &&
      `It listens on port ${port}, and not for ${name}. Choose that in its Sync Interfaces, and ask again.`,
    dmx &&
      dmx.mode !== DMX.rgb &&
      dmx.mode !== DMX.rgbw &&
      'Its DMX mode does not give each LED a colour. Choose “Multi RGB”.',
    dmx?.mode === DMX.rgbw &&
      !takesWhite(setup) &&
      'It works out white by itself, which turns our white black. Choose the DMX mode “Multi RGB”, and ask again.',
  );
}

function those(...sentences: (string | false | undefined)[]): string[] {
  return sentences.filter((sentence) => typeof sentence === 'string');
}
