// What a value wire carries, and how one kind of value stands in for another.
import type { Scene } from './scene';

export type Vector = readonly [number, number, number];
/** Red, green and blue as a display shows them (sRGB, 0 to 1), and straight alpha. */
export type Colour = readonly [number, number, number, number];
/** The values of the triggers that fired in this step, in order. Usually empty. */
export type Events = readonly number[];
export type PlainValue = number | boolean | string | readonly number[];
export type Value = PlainValue | Layout | Scene;

/** LED positions by wire index. It is never changed, so a new one can be told from the last by identity. */
export interface Layout {
  /** The highest index plus one. */
  readonly slots: number;
  /** How many of the slots hold an LED. */
  readonly count: number;
  /** For each slot: x, y, z, and 1 if it holds an LED. */
  readonly positions: Float32Array;
  /** From a WLED ledmap: each slot's cell in the device's own grid, and the number of cells. */
  readonly ledmap?: { readonly cells: Int32Array; readonly size: number };
}

export type Values = Record<string, Value>;

/** `any` is for the inlets and outlets of a subpatch, which take the kind of what they are wired to. */
export type WireKind = 'any' | 'number' | 'boolean' | 'vector' | 'colour' | 'event' | 'layout' | 'scene' | GpuKind;
/** What never reaches the CPU: a function of position, a population, or a function that changes a point. */
export type GpuKind = 'field' | 'points' | 'rule';

export function onGpu(kind: string | undefined): kind is GpuKind {
  return kind === 'field' || kind === 'points' || kind === 'rule';
}

/** Returns whether a wire of this kind is previewed as a picture, rather than as values. */
export function hasPicturePreview(kind: string | undefined): boolean {
  return onGpu(kind) || kind === 'scene';
}

/** Simulations advance by this much, whatever the display's rate. */
export const STEP_SECONDS = 1 / 60;
export const NO_LEDS: Layout = { slots: 0, count: 0, positions: new Float32Array() };
export const NO_EVENTS: Events = [];

/** Rec. 709 weights, applied to display values. */
const LUMA: Vector = [0.2126, 0.7152, 0.0722];

/** A value as a number. A colour counts by how bright it looks over black, and a vector by its x. */
export function toNumber(value: PlainValue): number {
  if (typeof value !== 'object') return Number(value);
  const [x = 0, y = 0, z = 0, alpha] = value;
  return alpha === undefined ? x : (LUMA[0] * x + LUMA[1] * y + LUMA[2] * z) * alpha;
}

export function toBoolean(value: PlainValue): boolean {
  return toNumber(value) > 0.5;
}

export function toVector(value: PlainValue): Vector {
  const [x = 0, y = 0, z = 0] = typeof value === 'object' ? value : Array<number>(3).fill(Number(value));
  return [x, y, z];
}

export function toColour(value: PlainValue): Colour {
  return [...toVector(value), typeof value === 'object' ? (value[3] ?? 1) : 1];
}

/** Reads #rgb, #rgba, #rrggbb or #rrggbbaa, in either case and with or without the #. */
export function parseColour(text: string): Colour | undefined {
  const digits = /^#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/i.exec(text.trim())?.[1];
  if (!digits) return undefined;
  const pairs = (digits.length > 4 ? digits : digits.replace(/./g, '$&$&')).match(/../g) ?? [];
  return toColour(pairs.map((pair) => Number.parseInt(pair, 16) / 255));
}

export function formatColour(colour: Colour): string {
  const pairs = colour.map((channel) =>
    Math.round(clamp(channel, 0, 1) * 255)
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${pairs.slice(0, pairs[3] === 'ff' ? 3 : 4).join('')}`;
}

export function clamp(value: number, min = -Infinity, max = Infinity): number {
  return Math.min(max, Math.max(min, value));
}

/** The remainder that is never negative. */
export function wrap(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}

/** Smoothstep: goes from 0 to 1 as `share` does, with no jolt at either end. */
export function eased(share: number): number {
  const clamped = clamp(share, 0, 1);
  return clamped * clamped * (3 - 2 * clamped);
}

/** Returns the form in which a patch stores a colour: hex where that loses nothing, and otherwise the four numbers. */
export function storedColour(colour: Colour): string | Colour {
  const hex = formatColour(colour);
  return parseColour(hex)?.every((channel, at) => Math.abs(channel - (colour[at] ?? 0)) < 1e-6) ? hex : colour;
}

/** The red, green and blue of a hue, where `max` is the largest of the three and `chroma` the largest less the least. */
export function hueToRgb(degrees: number, max: number, chroma: number): number[] {
  return [0, 2, 4].map((peak) => max - chroma * clamp(Math.abs(wrap(degrees / 60 - peak + 3, 6) - 3) - 1, 0, 1));
}
