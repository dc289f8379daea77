// An LED output as its node sees it.
import type { Traits } from '../../core/node/definition';
import type { Notice } from '../../core/node/devices';
import type { Layout } from '../../core/node/values';
import type { Wiring } from './wired-strips';

export const LEDS_NODE = 'output/leds';
export const LAYOUT_NODE = 'layout/file';

export function isLedOutput(definition: Traits | undefined): boolean {
  return definition?.shows === 'layout';
}

/** What an LED output does with its colours, once the GPU has worked them out. */
export interface LedSettings {
  protocol: string;
  address: string;
  universe: number;
  /** For lamps. */
  firstChannel?: number;
  packing: string;
  sync: boolean;
  priority: number;
  channel: number;
  baud: number;
  ledmap: string;
  strips: string;
  table: string;
  order: string;
  white: string;
  brightness: number;
  gamma: number;
  /** In amps. 0 means no limit. */
  supply: number;
  /** The milliamps that one channel of one LED draws at full brightness. */
  draw: number;
  rate: number;
  latency: number;
}

export interface Leds {
  /** `placed` is the layout after it has been moved and scaled into field space. */
  configure(settings: LedSettings, placed: Layout): void;
  /** Red, green, blue and white for each slot of the layout. For lamps, it is the state that their wiring takes. */
  show(colours: Uint8Array): void;
  notice(): Notice | undefined;
  dispose(): void;
}

export type BuildWiring = (settings: LedSettings, layout: Layout) => Wiring;

export interface LedDevices {
  /** The node brings `buildWiring`, so that a patch without LEDs does not download the reader of wiring tables. */
  leds(node: string, buildWiring: BuildWiring): Leds;
}

declare module '../../core/node/devices' {
  interface Devices extends LedDevices {}
}
