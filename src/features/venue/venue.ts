// A venue: the displays of one place, and the surfaces that each of them lights. It is a document apart from any patch.
import type { Size } from '../../core/node/definition';
import type { Vector } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';

export type Corners<Point = Pair> = readonly [bottomLeft: Point, bottomRight: Point, topRight: Point, topLeft: Point];

/** Bends a surface smoothly through a grid of points. */
export interface SurfaceMesh {
  /** How many points it has each way. */
  columns: number;
  rows: number;
  /** Row by row from the bottom left. They run from 0 to 1 between the surface's corners, and so move with those. */
  points: readonly Pair[];
}

/** A **place** runs from -1 to 1 across a display, with y up. */
export interface Surface {
  name: string;
  /** The name of the screen that it shows. If the patch has no such screen, it shows the first. */
  screen: string;
  /** As places. Without them, the surface is fitted inside the display. */
  corners?: Corners;
  /** The part of the screen that it shows, from 0 to 1. */
  part: readonly [left: number, bottom: number, right: number, top: number];
  /** Where its corners stand in the field. It then samples the field there, and `part` does not apply. */
  field?: Corners<Vector>;
  mesh?: SurfaceMesh;
  /** A polygon of places. */
  mask: readonly Pair[];
  /** The mask hides what is inside it, instead of what is outside. */
  cutOut: boolean;
  /** The mask's, as a share of the display's height. */
  feather: number;
  /** The shares of the surface over which its sides fade. */
  edges: readonly [left: number, right: number, bottom: number, top: number];
  brightness: number;
  /** What red, green and blue are multiplied by. */
  colour: Vector;
  /** It shares its light with the surfaces of other displays that overlap it. */
  blends: boolean;
}

export interface Display {
  name: string;
  /** In pixels. An open window's own size takes its place. */
  size: Size;
  resolution: 'screen' | 'half' | 'stage';
  gamma: number;
  /** The light that the projector gives for black, as a share of that for white. */
  black: number;
  /** The number of its window, from 1. It stays the same when another display is deleted, as its projector does. */
  window: number;
  /** Later ones lie over earlier ones. */
  surfaces: readonly Surface[];
}

export interface Venue {
  name: string;
  /** Each display has its own window, or all share one, in one row or in two. */
  windows: 'separate' | 'one row' | 'two rows';
  /** Width over height of the wall that the flat surfaces divide. A stage of another shape is cropped to it. */
  aspect?: number;
  displays: readonly Display[];
  /** The camera that aligned the venue, and where the wall's corners lie in its picture, from 0 to 1 with y up. */
  camera?: { label: string; corners: Corners };
}

export const PLAIN_SURFACE: Surface = {
  name: 'Surface 1',
  screen: '',
  part: [0, 0, 1, 1],
  mask: [],
  cutOut: false,
  feather: 0,
  edges: [0, 0, 0, 0],
  brightness: 1,
  colour: [1, 1, 1],
  blends: true,
};

export const PLAIN_DISPLAY: Display = {
  name: 'Display 1',
  window: 1,
  size: [1920, 1080],
  resolution: 'screen',
  gamma: 2.2,
  black: 0,
  surfaces: [PLAIN_SURFACE],
};

export const PLAIN_VENUE: Venue = { name: 'My venue', windows: 'separate', displays: [PLAIN_DISPLAY] };

export function rectangle(left: number, bottom: number, right: number, top: number): Corners {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** The largest corners of an aspect that fit inside a display. */
export function fitted(aspect: number, [width, height]: Size): Corners {
  const ratio = aspect / (width / height);
  const x = Math.min(1, ratio);
  const y = Math.min(1, 1 / ratio);
  return rectangle(-x, -y, x, y);
}

/** The size at which a display is drawn, in a window of `pixels`. */
export function drawnSize({ resolution }: Display, stage: Size, pixels: Size): Size {
  const scale = { screen: 1, half: 0.5, stage: Math.max(stage[0] / pixels[0], stage[1] / pixels[1]) }[resolution];
  return [Math.max(1, Math.round(pixels[0] * scale)), Math.max(1, Math.round(pixels[1] * scale))];
}

/** Names are told apart as people do, without regard to letter case or the spaces around them. */
export function isSameName(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/** Returns the name, with a number after it if it is taken. */
export function freeName(name: string, taken: readonly string[]): string {
  const stem = name.replace(/ \d+$/, '').slice(0, 70);
  let free = name;
  for (let number = 2; taken.some((other) => isSameName(other, free)); number++) free = `${stem} ${number}`;
  return free;
}

/** What a render shows in place of the first screen: another by its name, or a display of a venue. */
export type Shown = { screen: string } | { venue: Venue; display: number };

/** The same, with a display drawn at another size. */
export function atSize(shown: Shown, size: Size): Shown {
  return 'screen' in shown ? shown : { ...shown, venue: withDisplaySize(shown.venue, shown.display, size) };
}

export function withDisplaySize(venue: Venue, display: number, size: Size): Venue {
  return {
    ...venue,
    displays: venue.displays.map((each, index) => (index === display ? { ...each, size, resolution: 'screen' } : each)),
  };
}
