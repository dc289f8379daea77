// The keys, the drag and the touch by which a viewer is steered.
import { STEP_SECONDS, type Vector } from '../../core/node/values';
import type { InputDevices } from '../input/devices';

const KEYS = ['w', 's', 'a', 'd', 'e', 'q', 'up', 'down', 'left', 'right', 'shift'] as const;
const SHIFT_SPEEDUP = 2.5;
/** A finger that has stayed this near to where it landed, for this long, walks until it is lifted. */
const HOLD_DISTANCE = 0.08;
const HOLD_SECONDS = 0.25;

interface Steering {
  /** To the right, up and backwards. */
  move: Vector;
  /** To the left, from -1 to 1. */
  turn: number;
  /** How far the pointer has been dragged since the last reading, in units in which the picture is 2 by 2. */
  drag: readonly [number, number];
}

export const NO_STEERING: Steering = { move: [0, 0, 0], turn: 0, drag: [0, 0] };

export function watchSteering(devices: InputDevices): { read(): Steering; dispose(): void } {
  const keyboards = new Map(KEYS.map((key) => [key, devices.keyboard()]));
  const pointer = devices.pointer();
  let last: { x: number; y: number } | undefined;
  let touch = { seconds: 0, strayed: 0 };
  /** Returns 1 for backwards, as two fingers go, and -1 for forwards. */
  const walkByTouch = (fingers: number, drag: Steering['drag']): number => {
    if (!fingers) touch = { seconds: 0, strayed: 0 };
    else if (touch.seconds < HOLD_SECONDS) {
      touch.strayed += Math.hypot(...drag);
      if (touch.strayed < HOLD_DISTANCE) touch.seconds += STEP_SECONDS;
    }
    return fingers > 1 ? 1 : -Number(touch.seconds >= HOLD_SECONDS);
  };
  return {
    read: () => {
      const down = new Set(KEYS.filter((key) => keyboards.get(key)?.read(key).held));
      const any = (...keys: (typeof KEYS)[number][]): number => Number(keys.some((key) => down.has(key)));

      const now = pointer.read();
      const drag =
        last && now.held && now.presses === 0 ? ([now.x - last.x, now.y - last.y] as const) : NO_STEERING.drag;
      last = now.held ? now : undefined;
      const back = any('s', 'down') - any('w', 'up') + walkByTouch(now.fingers, drag);
      const move = [any('d') - any('a'), any('e') - any('q'), back];
      const pace = (down.has('shift') ? SHIFT_SPEEDUP : 1) / (Math.hypot(...move) || 1);
      return { move: move.map((part) => part * pace) as never, turn: any('left') - any('right'), drag };
    },
    dispose: () => {
      for (const device of [pointer, ...keyboards.values()]) device.dispose();
    },
  };
}
