// The sections of a patch that a performance is made from: presets, cues and the tempo.

type Pair = readonly [number, number];

export interface Preset {
  name: string;
  /** Its place in the list. */
  order: number;
  /** As parameters are stored, by `nodeId.param`. */
  values: Record<string, unknown>;
  /** Where it lies on each metasurface, by that node's id. */
  places?: Record<string, Pair>;
}

export interface Cue {
  order: number;
  name?: string;
  /** The id of a preset to fade to. */
  preset?: string;
  /** A metasurface or terrain, and where its cursor goes. */
  glide?: { node: string; to: Pair };
  /** A trigger, as `nodeId.param`. */
  fire?: string;
  /** From go until it begins. */
  wait?: number;
  /** How long its fade and its glide take. */
  fade?: number;
  /** From its beginning until the next cue goes by itself. */
  follow?: number;
  /** Those three times are in beats rather than seconds. */
  beats?: boolean;
  /** The second of the list's clock at which it goes. */
  at?: number;
  key?: string;
}

export interface CueList {
  loop?: boolean;
  /** The first cue goes when the patch opens or restarts. */
  start?: boolean;
  /** An output that gives seconds, such as a sound file's `position`. */
  clock?: string;
}

/** With their ids, in the order of their list. */
export function inOrder<Entry extends { order: number }>(
  section: Readonly<Record<string, Entry>> = {},
): [string, Entry][] {
  return Object.entries(section).toSorted(([a, first], [b, second]) => first.order - second.order || (a < b ? -1 : 1));
}

/** The id of the cue that a key goes to. */
export function cueWithKey(cues: Readonly<Record<string, Cue>> = {}, key: string): string | undefined {
  const pressed = key === ' ' ? 'space' : key.toLowerCase();
  return inOrder(cues).find(([, cue]) => cue.key?.trim().toLowerCase() === pressed)?.[0];
}

export function splitAddress(address: string): { node: string; param: string; part: string | undefined } {
  const [node = '', param = '', part] = address.split('.');
  return { node, param, part };
}
