// What to send to a pad so that its light shows whether its slot is empty, loaded, waiting or playing.
import { LAUNCH_STATES, type LaunchState } from '../../../core/show/control-api';

interface Palette {
  /** Velocities, in the order of `LAUNCH_STATES`. */
  velocities: readonly [number, number, number, number];
  /** For a controller that takes a pad's brightness from the channel. */
  channel?: number;
}

/** Off, dim blue, yellow and green, in the table of colours that most RGB pads share. */
const RGB = [0, 47, 13, 21] as const;

/** By the name of the port. The first that matches counts. */
const PALETTES: readonly (readonly [RegExp, Palette])[] = [
  [/apc ?(mini|key).*mk ?(2|ii)/i, { velocities: RGB, channel: 7 }],
  [/apc.*mk ?(2|ii)|launchpad.*(mk ?3|pro|x\b)|launchpad mk ?2|lp(x|mini|pro)|launchkey/i, { velocities: RGB }],
  // Off, yellow, blinking green and green.
  [/apc/i, { velocities: [0, 5, 2, 1] }],
  // Off, dim amber, yellow and green, from two bits each of red and green.
  [/launchpad/i, { velocities: [12, 29, 62, 60] }],
];

const BLINK_MILLISECONDS = 200;
const DIM = 16;

/** A pad of any other make is off, dim, blinking or fully on. */
export function lampMessage(device: string, state: LaunchState, now: number): { velocity: number; channel?: number } {
  const blinking = Math.floor(now / BLINK_MILLISECONDS) % 2 ? 127 : 0;
  const { velocities, channel } = PALETTES.find(([name]) => name.test(device))?.[1] ?? {
    velocities: [0, DIM, blinking, 127],
  };
  return { velocity: velocities[LAUNCH_STATES.indexOf(state)] ?? 0, channel };
}
