// The outside world as a node sees it. `src/io` implements these; a node file never touches the DOM.
import type { MidiDevices } from '../../features/midi/messages';
import type { OscDevices } from '../../features/osc/devices';
import type { SceneDevices } from './scene';
import type { SoundDevices } from '../../features/sound/devices';
import type { Layout } from './values';

/** Something for the user to read on a node, and perhaps to act on. */
export interface Notice {
  severity: 'info' | 'warning' | 'error';
  message: string;
  /** Where it lies in the node's own code. */
  at?: { input: string; line: number | undefined };
  /** Shown on the node as a button. It runs inside the user's click, as permission prompts require. */
  action?: { label: string; run(): void };
  /** A choice that belongs to this machine, not to the patch. */
  menu?: { label: string; options: readonly { id: string; label: string }[]; chosen: string; choose(id: string): void };
}

/** Four floats a pixel, from the bottom row up. */
export interface Floats {
  floats: Float32Array;
  width: number;
  height: number;
}

export interface Picture {
  source: TexImageSource | Floats;
  /** It seldom changes, so it is worth preparing smaller copies for when it is shown small. */
  still: boolean;
  /** Changes whenever the content does, so that an unchanged picture is not uploaded again. */
  version: number;
}

/** A source of pictures. While it has none, the last one stays. */
export interface Feed {
  picture(): Picture | undefined;
  notice(): Notice | undefined;
  dispose(): void;
}

export interface CameraFeed extends Feed {
  /** `seconds` moves whatever stands in for the camera. */
  update(seconds: number, idealHeight: number, locked: boolean): void;
}

export interface ImageFeed extends Feed {
  load(asset: string): void;
}

export interface VideoFeed extends ImageFeed {
  /** In seconds; 0 until the file has loaded. */
  readonly duration: number;
  /** Asks for the frame at `seconds`. `speed` says how that will move on, so that the file can play freely. */
  follow(seconds: number, speed: number, loop: boolean): void;
}

export interface Lettering {
  text: string;
  font: 'sans' | 'serif' | 'mono';
  weight: number;
  italic: boolean;
  align: 'left' | 'centre' | 'right';
  /** From one line to the next, as a multiple of the letter size. */
  leading: number;
}

export interface TextFeed extends Feed {
  /** Draws white letters on nothing, and returns the picture's height in letter sizes. */
  set(lettering: Lettering): number;
}

/** What a hand did since the last reading. A press and release between two readings still counts. */
export interface Presses {
  held: boolean;
  presses: number;
  releases: number;
}

export interface Pointer {
  /** `x` and `y` run from -1 to 1 across the picture, y up. */
  read(): Presses & { x: number; y: number };
  dispose(): void;
}

export interface Keyboard {
  read(key: string): Presses;
  dispose(): void;
}

export interface DataFeed<Data> extends ImageFeed {
  /** From the last file that could be read. */
  readonly data: Data | undefined;
}

/** What an LED output does with its colours, once the GPU has worked them out. */
export interface LedSettings {
  protocol: string;
  address: string;
  universe: number;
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
  supply: number;
  draw: number;
  rate: number;
  latency: number;
}

export interface Leds {
  /** `placed` is the layout where it stands in the field. */
  configure(settings: LedSettings, placed: Layout): void;
  /** Red, green, blue and white for each slot of the layout. */
  show(colours: Uint8Array): void;
  notice(): Notice | undefined;
  dispose(): void;
}

/** The performance, as a node sees it. */
export interface ShowDevice {
  readonly tempo: { readonly bpm: number; readonly beat: number };
  /** The number of the present cue, from 1. */
  readonly cue: number;
  press(target: string, value: number): void;
}

export interface Devices extends PageDevices, MidiDevices, OscDevices, SoundDevices, SceneDevices {
  show: ShowDevice;
}

export interface PageDevices {
  leds(node: string): Leds;
  file<Data>(read: (bytes: Uint8Array, name: string) => Promise<Data>): DataFeed<Data>;
  camera(node: string): CameraFeed;
  screen(): Feed;
  image(): ImageFeed;
  video(): VideoFeed;
  text(): TextFeed;
  pointer(): Pointer;
  keyboard(): Keyboard;
  /** In local time, from the start of Monday. An offline render has none. */
  minuteOfWeek?(): number;
}
