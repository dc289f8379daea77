// The pointer, the keyboard and gamepads, as a node sees them.

/** What a button or key did since the last reading. A press and release between two readings still counts. */
export interface Presses {
  held: boolean;
  presses: number;
  releases: number;
}

export interface Pointer {
  /** `x` and `y` run from -1 to 1 across the picture, y up. `fingers` counts those that are on it. */
  read(): Presses & { x: number; y: number; fingers: number };
  dispose(): void;
}

export interface Keyboard {
  read(key: string): Presses;
  /** By their old numeric codes: the keys that are down, and those that were pressed since the last call. */
  readCodes(): { held: number[]; pressed: number[] };
  dispose(): void;
}

/** Axes run from -1 to 1, and buttons from 0 to 1. */
export interface GamepadState {
  name: string;
  /** Whether the browser knows which of its axes and buttons is which. */
  isStandard: boolean;
  axes: readonly number[];
  buttons: readonly number[];
}

export interface InputDevices {
  pointer(): Pointer;
  keyboard(): Keyboard;
  /** Absent in an offline render. Returns the gamepads that are connected, in the order of their ports. */
  gamepads?(): readonly GamepadState[];
}

declare module '../../core/node/devices' {
  interface Devices extends InputDevices {}
}
