// Blinks a scan's code on an output's LEDs.
import { limitCurrent } from '../frame';
import { isLit, type BlinkCode } from '../scan/code';
import type { LedOutput } from './output';

/** A timer sends the frames, so that a heavy patch does not upset the code's timing. */
const FRAME_MILLISECONDS = 15;

/** The brightest byte at which all the LEDs can be lit at once, within the supply. */
export function brightestWithin({ settings, wiring }: LedOutput): number {
  const all = new Uint32Array(wiring.slots.length).fill(settings?.white === 'only' ? 0xff : 0xffffff);
  if (settings) limitCurrent(all, settings);
  return (all[0] ?? 0) & 0xff;
}

/** `brightness` gives a share of what the supply allows. Returns a function that stops the blinking. */
export function startBlinking(output: LedOutput, code: BlinkCode, brightness: () => number): () => void {
  const startedAt = performance.now();
  const blank = new Uint8Array(4 * output.layout.slots);
  const paint = (pixels: Uint32Array): void => {
    const level = Math.ceil(brightestWithin(output) * brightness());
    const lit = output.settings?.white === 'only' ? level << 24 : level * 0x010101;
    const now = performance.now() - startedAt;
    for (const [pixel, slot] of output.wiring.slots.entries())
      pixels[pixel] = slot >= 0 && isLit(code, slot, now) ? lit : 0;
  };
  output.test = paint;
  const timer = setInterval(() => output.test === paint && output.show(blank), FRAME_MILLISECONDS);
  return () => {
    clearInterval(timer);
    if (output.test === paint) output.test = undefined;
  };
}
