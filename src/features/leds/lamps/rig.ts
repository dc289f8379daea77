// Sorts a lamp's channels into what the field drives, cell by cell, and what is left for knobs.
import type { Pair } from '../../../core/patch/schema';
import { isEmitter, type Role, type Channel } from './channels';

/** One byte, or two. Each is an offset from the lamp's first channel. */
export interface Driven extends Channel {
  offset: number;
  fineOffset?: number;
}

export interface LampCell {
  /** From -0.5 to 0.5 along the lamp's longer side. */
  place: Pair;
  dimmers: Driven[];
  colours: Driven[];
  /** Its cyan, magenta and yellow are filters in front of a white lamp. */
  isSubtractive: boolean;
}

export interface Rig {
  channels: readonly Channel[];
  cells: LampCell[];
  /** The dimmers that act on every cell. */
  masters: Driven[];
  pans: Driven[];
  tilts: Driven[];
  /** Those that shut out the light of a lamp that has nothing to dim it with. */
  shutters: Driven[];
  /** By the name of each one's input. */
  knobs: Map<string, Driven>;
}

const MOST_KNOBS = 64;
const FILTERS: readonly Role[] = ['cyan', 'magenta', 'yellow'];

/** Joins each fine channel to its coarse one: the first to the first, and so on. */
function paired(channels: readonly Channel[]): Driven[] {
  const driven: Driven[] = channels.map((channel, offset) => ({ ...channel, offset }));
  const coarse = driven.filter(({ fine }) => !fine);
  for (const { role, cell, offset } of driven.filter(({ fine }) => fine)) {
    const own = coarse.find(
      (each) => each.role === role && String(each.cell) === String(cell) && each.fineOffset === undefined,
    );
    if (own && role !== 'other') own.fineOffset = offset;
  }
  return coarse;
}

/** A colour that comes again without a cell begins the next cell. */
function withCells(colours: readonly Driven[]): Driven[] {
  if (colours.some(({ cell }) => cell)) return [...colours];
  return colours.map((channel, at) => ({
    ...channel,
    cell: [1 + colours.slice(0, at).filter(({ role }) => role === channel.role).length, 1],
  }));
}

export function rigOf(channels: readonly Channel[], takenNames: readonly string[] = []): Rig {
  const all = paired(channels);
  const withRole = (...roles: Role[]): Driven[] => all.filter(({ role }) => roles.includes(role));
  const mixing = all.filter(({ role }) => isEmitter(role) || role === 'hue' || role === 'saturation');
  // A wheel, or ultraviolet, follows the field only on a lamp that has nothing better.
  const wheels = withRole('wheel').filter(
    ({ slots, cell }, at, others) =>
      slots && !others.slice(0, at).some((other) => other.slots && String(other.cell) === String(cell)),
  );
  const colours = withCells([mixing, wheels, withRole('uv')].find(({ length }) => length > 0) ?? []);
  const dimmers = withRole('dimmer');
  const cellOf = new Map([...colours, ...dimmers.filter(({ cell }) => cell)].map(({ cell }) => [String(cell), cell]));
  const spots = cellOf.size > 0 ? [...cellOf.values()] : [undefined];
  const [columns, rows] = ([0, 1] as const).map((axis): Pair => {
    const known = spots.flatMap((cell) => cell?.[axis] ?? []);
    return known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 0];
  }) as [Pair, Pair];
  const span = Math.max(columns[1] - columns[0], rows[1] - rows[0]) || 1;
  const cells = spots.map((spot): LampCell => {
    const isOwn = ({ cell }: Driven): boolean => String(cell) === String(spot);
    const own = colours.filter(isOwn);
    return {
      place: spot
        ? [(spot[0] - (columns[0] + columns[1]) / 2) / span, ((rows[0] + rows[1]) / 2 - spot[1]) / span]
        : [0, 0],
      dimmers: spot ? dimmers.filter(isOwn) : [],
      colours: own,
      isSubtractive: own.length > 0 && own.every(({ role }) => FILTERS.includes(role)),
    };
  });
  const masters = dimmers.filter(({ cell }) => !cell);
  const canDim = masters.length > 0 || cells.every((cell) => cell.dimmers.length > 0 || dimsByColour(cell));
  const shutters = canDim ? [] : all.filter(({ closed }) => closed !== undefined);
  const pans = withRole('pan');
  const tilts = withRole('tilt');
  const worked = new Set([...colours, ...dimmers, ...pans, ...tilts].map(({ offset }) => offset));
  const knobs = new Map<string, Driven>();
  const left = [
    ...all,
    ...channels.flatMap((channel, offset) => (channel.fine && channel.role === 'other' ? { ...channel, offset } : [])),
  ];
  for (const channel of left
    .filter(({ offset, role }) => !worked.has(offset) && role !== 'unused')
    .slice(0, MOST_KNOBS)) {
    const words = `${channel.name}${channel.fine ? ' fine' : ''}`.toLowerCase().match(/[a-z\d]+/g) ?? [];
    const stem = words
      .map((word, at) => (at > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word))
      .join('')
      .slice(0, 32)
      .replace(/^(?![a-z])/, 'channel');
    let name = stem;
    for (
      let number = 2;
      knobs.has(name) || takenNames.includes(name) || name in Object.prototype || name === 'prototype';
      number++
    )
      name = stem + number;
    knobs.set(name, channel);
  }
  return { channels, cells, masters, pans, tilts, shutters, knobs };
}

/** Whether the cell goes dark when its colours do. */
export function dimsByColour({ colours, isSubtractive }: LampCell): boolean {
  return !isSubtractive && colours.some(({ role }) => isEmitter(role) || role === 'uv');
}

/** The offsets and values that put the lamp out. Every other channel is left as it is. */
export function darkOf({ cells, masters, shutters, knobs }: Rig): Pair[] {
  const own = cells.flatMap((cell) =>
    cell.dimmers.length > 0 ? cell.dimmers : dimsByColour(cell) ? cell.colours : [],
  );
  const emitting = [...knobs.values()].filter(({ role }) => role === 'fog' || role === 'uv');
  return [
    ...[...(masters.length > 0 ? masters : own), ...emitting].flatMap(({ offset, fineOffset, range }): Pair[] => [
      [offset, range?.[0] ?? 0],
      ...(fineOffset === undefined ? [] : [[fineOffset, range?.[0] === 255 ? 255 : 0] as const]),
    ]),
    ...shutters.map(({ offset, closed = 0 }): Pair => [offset, closed]),
  ];
}
