// What every reader gives, and the limits that they share. docs/layout-files.md states the same figures.
import type { Vector } from '../../../../core/node/values';
import { megabytes } from '../../../../core/patch/limits';
import { Refusal } from '../../../../core/patch/refusal';
import { MOST_LEDS } from '../layout';
import type { Format } from './formats';
import type { Up } from './options';

export const MOST_LAYOUT_BYTES = 64 * 1024 * 1024;

/** One of the models of an xLights show. */
export interface ShowModel {
  readonly name: string;
  readonly kind: string;
  /** Whether it is made of pixels, rather than of strings that light as one. */
  readonly hasPixels: boolean;
  /** How many LEDs it has, or would have if it were chosen. */
  readonly count: number;
  /** The index of its first LED, if it is chosen. */
  readonly first?: number;
  /** Its start channel, where the files tell that. */
  readonly channel?: number;
  /** The extent of its lights along its own axes. */
  readonly size: Vector;
}

export interface Led {
  readonly index: number;
  readonly position: Vector;
}

export interface LayoutReading {
  readonly format: Format;
  /** In the file's own units and axes. No index comes twice. */
  readonly leds: readonly Led[];
  /** The axis that points up, as far as the format and the shape tell. */
  readonly up: Exclude<Up, 'auto'>;
  /** A WLED ledmap's grid: the cells in a row, and the cells in all. */
  readonly grid?: { readonly width: number; readonly size: number };
  readonly models?: readonly ShowModel[];
  /** What was left out or could have been meant otherwise, as sentences for the user. */
  readonly notes?: readonly string[];
}

/** A reading that has been checked, with its LEDs sorted by index. */
export interface LayoutFile extends LayoutReading {
  /** How many LEDs have a position. */
  readonly count: number;
  /** The highest index plus one. */
  readonly slots: number;
}

export function checkSize(bytes: number, name: string): void {
  if (bytes <= MOST_LAYOUT_BYTES) return;
  throw new Refusal(`${name} is ${megabytes(bytes)}; the limit for a layout is ${megabytes(MOST_LAYOUT_BYTES)}.`);
}

export function checkSlots(slots: number, name: string): void {
  if (slots <= MOST_LEDS) return;
  throw new Refusal(`${name} goes past the limit of ${MOST_LEDS.toLocaleString('en')} LEDs, gaps included.`);
}

/** A finite number as a program writes it, or NaN. `Number` alone takes "" for 0 and "0x1F" for 31. */
export function decimal(text: string | undefined): number {
  const value = text && /^[-+.\de]+$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** The line, counted from 1, that holds this character. */
export function lineAt(text: string, offset: number): number {
  const ends = /\r\n?|\n/g;
  let line = 1;
  while (ends.test(text) && ends.lastIndex <= offset) line++;
  return line;
}
