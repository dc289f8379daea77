// From a WLED controller's set-up to the settings that suit it, and to cautions about what will alter our frames.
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

// The numbers by which WLED stores these settings.
const WHITE_MODES = { manual: 0, dual: 3, perOutput: 255 };
const DMX_MODES = { rgb: 4, rgbw: 6 };
const NEVER_TIMES_OUT = 650;

export function adviceFor(setup: WledSetup, protocol: string): Advice {
  const { info, config } = setup;
  const live = config?.if.live;
  const overDmx = protocol === 'artnet' || protocol === 'sacn';
  const appliesGamma = live?.['no-gc'] === false && config?.light.gc?.col !== 1;
  // If WLED derives white itself, it discards our white channel, so white would come out black.
  const sendsWhite = overDmx ? live?.dmx?.mode === DMX_MODES.rgbw : Boolean(info.leds.rgbw) && takesWhite(setup);
  return {
    output: {
      order: 'RGB',
      white: sendsWhite ? 'last' : 'none',
      ...(appliesGamma && { gamma: 1 }),
      ...(overDmx && live?.dmx && { universe: live.dmx.uni, packing: 'whole pixels' }),
    },
    count: info.leds.count,
    matrix: matrixOf(setup),
    cautions: [...dimmingCautions(setup), ...overrideCautions(setup), ...(overDmx ? dmxCautions(setup, protocol) : [])],
  };
}

function takesWhite({ config }: WledSetup): boolean {
  const { rgbwm = WHITE_MODES.perOutput, ins = [] } = config?.hw.led ?? {};
  const modes = rgbwm === WHITE_MODES.perOutput ? ins.map((bus) => bus.rgbwm ?? WHITE_MODES.manual) : [rgbwm];
  return config !== undefined && modes.every((mode) => mode === WHITE_MODES.manual || mode === WHITE_MODES.dual);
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

function dimmingCautions({ state, config }: WledSetup): string[] {
  const { maxpwr = 0, ins = [] } = config?.hw.led ?? {};
  const milliamps = maxpwr || ins.reduce((sum, bus) => sum + (bus.maxpwr ?? 0), 0);
  const factor = config?.light['scale-bri'] ?? 100;
  const forced = config?.if.live.maxbri;
  return applicable(
    !forced &&
      state.bri < 255 &&
      `Its own brightness dims everything to ${Math.round(state.bri / 2.55)}%. Raise it, or tick “Force max brightness” in its Sync Interfaces.`,
    !forced && factor < 100 && `Its brightness factor dims everything to ${factor}%. That is in its LED Preferences.`,
    milliamps > 0 &&
      `Its limiter holds the LEDs to ${milliamps} mA. Give it your supply’s rating, in its LED Preferences.`,
    !config && 'Its settings could not be read, perhaps for a PIN, so its limiter, white and universe are not known.',
  );
}

function overrideCautions({ state, config }: WledSetup): string[] {
  const { timeout = 25, mso, offset, dmx, rlm } = config?.if.live ?? {};
  return applicable(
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

function dmxCautions(setup: WledSetup, protocol: 'artnet' | 'sacn'): string[] {
  const { port = PORTS[protocol], dmx } = setup.config?.if.live ?? {};
  const name = protocol === 'artnet' ? 'Art-Net' : 'E1.31 (sACN)';
  return applicable(
    port !== PORTS[protocol] &&
      `It listens on port ${port}, and not for ${name}. Choose that in its Sync Interfaces, and ask again.`,
    dmx &&
      dmx.mode !== DMX_MODES.rgb &&
      dmx.mode !== DMX_MODES.rgbw &&
      'Its DMX mode does not give each LED a colour. Choose “Multi RGB”.',
    dmx?.mode === DMX_MODES.rgbw &&
      !takesWhite(setup) &&
      'It works out white by itself, which turns our white black. Choose the DMX mode “Multi RGB”, and ask again.',
  );
}

function applicable(...sentences: (string | false | undefined)[]): string[] {
  return sentences.filter((sentence) => typeof sentence === 'string');
}
