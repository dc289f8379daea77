// The pointer and the keyboard, as a node sees them.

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

export interface InputDevices {
  pointer(): Pointer;
  keyboard(): Keyboard;
}

declare module '../../core/node/devices' {
  interface Devices extends InputDevices {}
}
