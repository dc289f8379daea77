// A row of lamps of one kind, on consecutive channels. Its state is a list of floats, so that Freeze can hold it whole.
import { clamp, type Layout, type Vector } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { streamFault } from '../check-stream';
import { destinationOf, streamTo } from '../destination';
import { layoutOf } from '../layouts/layout';
import { type Stream, UNIVERSE_CHANNELS } from '../stream';
import type { Wiring, Beam } from '../wired-strips';
import { directionOf, type Mounting, type HeadPose, aimAt } from './aim';
import { writeLight, writeChannel, type CellLight } from './encode';
import { darkOf, type Rig, type LampCell } from './rig';

export const MOST_LAMPS = 1024;
/** The travel that a head is taken to have if its list does not say. */
const USUAL_TRAVEL: Pair = [540, 270];

export interface LampSettings {
  protocol: string;
  address: string;
  universe: number;
  firstChannel: number;
  priority: number;
}

export interface Aiming extends Omit<Mounting, 'travel'> {
  target: Vector;
  reversePan: boolean;
  reverseTilt: boolean;
}

/** Where each lamp's channels begin in the stream. A lamp that would run past the end of a universe starts the next. */
export function startsOf(count: number, { length }: Rig['channels'], firstChannel: number): number[] {
  if (count > MOST_LAMPS)
    throw new Refusal(`Its layout has ${count} places, and one node drives ${MOST_LAMPS} lamps at most.`);
  if (firstChannel - 1 + length > UNIVERSE_CHANNELS)
    throw new Refusal(
      `A lamp of ${length} channels does not fit from channel ${firstChannel}. A universe ends at ${UNIVERSE_CHANNELS}.`,
    );
  let next = firstChannel - 1;
  return Array.from({ length: count }, () => {
    const room = UNIVERSE_CHANNELS - (next % UNIVERSE_CHANNELS);
    next += length + (room < length ? room : 0);
    return next - length;
  });
}

export function lampStream(settings: LampSettings, rig: Rig, starts: readonly number[]): Stream {
  const { length } = rig.channels;
  const dark = darkOf(rig);
  const stream: Stream = {
    ...streamTo(settings.address, { ...settings, white: 'only', packing: 'all 512', sync: false, channel: 0, baud: 0 }),
    bytes: (starts.at(-1) ?? 0) + length,
    spans: starts.map((start) => [start, start + length]),
    dark: starts.flatMap((start) => dark.map(([offset, value]): Pair => [start + offset, value])),
  };
  const fault = destinationOf(stream) && streamFault(stream);
  if (fault) throw new Refusal(fault);
  return stream;
}

export class Lamps {
  readonly #rig: Rig;
  readonly #travel: Pair;
  #places: readonly Vector[] = [];
  #poses: HeadPose[] = [];
  /** For each cell, its last colour that was not black, so that a wheel rests in the dark. */
  readonly #hues: Vector[] = [];
  #aiming: Aiming = { target: [0, 0, 0], hangs: true, facing: 0, reversePan: false, reverseTilt: false };
  #knobs: readonly number[] = [];

  constructor(rig: Rig) {
    this.#rig = rig;
    this.#travel = [rig.pans, rig.tilts].map(([first], axis) =>
      first ? (first.degrees ?? USUAL_TRAVEL[axis]) : 0,
    ) as unknown as Pair;
  }

  /** The lamps' cells, lamp after lamp. `width` is the length of a bar. */
  cellsAt(places: readonly Vector[], width: number, facing: number): Layout {
    const { cells } = this.#rig;
    const turn = (facing * Math.PI) / 180;
    this.#places = places;
    return layoutOf(places.length * cells.length, (index) => {
      const [x, y, z] = places[Math.floor(index / cells.length)] as Vector;
      const [along, up] = (cells[index % cells.length] as LampCell).place;
      return [x + width * along * Math.cos(turn), y + width * up, z - width * along * Math.sin(turn)];
    });
  }

  /** Called in every step, so that a head follows its target's whole way. */
  follow(aiming: Aiming, knobs: readonly number[]): void {
    const mounting = { ...aiming, travel: this.#travel };
    this.#aiming = aiming;
    this.#knobs = knobs;
    this.#poses = this.#places.map((place, lamp) =>
      aimAt(this.#towardsTarget(place), this.#poses[lamp] ?? [0, 0], mounting),
    );
  }

  /** `colours` has red, green, blue and a spare for each cell, as linear power. */
  stateOf(colours: Float32Array): Uint8Array {
    const count = 4 * this.#places.length * this.#rig.cells.length;
    const own = [...this.#poses.flat(), ...this.#knobs, 1];
    const state = new Float32Array(count + own.length);
    state.set(colours.subarray(0, count));
    state.set(own, count);
    return new Uint8Array(state.buffer);
  }

  wiringFor(settings: LampSettings): Wiring {
    const rig = this.#rig;
    const starts = startsOf(Math.max(1, this.#places.length), rig.channels, settings.firstChannel);
    const beams: Beam[] = [];
    return {
      strips: [],
      streams: [lampStream(settings, rig, starts)],
      slots: Int32Array.from({ length: this.#places.length * rig.cells.length }, (_, slot) => slot),
      unwired: 0,
      lamps: {
        beams,
        write: (state, level, frame, pixels) =>
          this.#write(new Float32Array(state.buffer), level, starts, { frame, pixels, beams }),
      },
    };
  }

  #towardsTarget(place: Vector): Vector {
    return this.#aiming.target.map((part, axis) => part - (place[axis] as number)) as unknown as Vector;
  }

  #write(
    state: Float32Array,
    level: number,
    starts: readonly number[],
    out: { frame: Uint8Array; pixels: Uint32Array; beams: Beam[] },
  ): void {
    const rig = this.#rig;
    const places = this.#places;
    const { reversePan, reverseTilt } = this.#aiming;
    const count = places.length * rig.cells.length;
    // Lamps that first run during Freeze are given zeros, which must not swing them.
    const own = state.at(-1) === 1 ? state.subarray(4 * count) : [...this.#poses.flat(), ...this.#knobs];
    for (const [lamp, start] of starts.slice(0, places.length).entries()) {
      const bytes = out.frame.subarray(start, start + rig.channels.length);
      const pose: HeadPose = [own[2 * lamp] ?? 0, own[2 * lamp + 1] ?? 0];
      const lights = rig.cells.map((_, cell): CellLight => {
        const slot = lamp * rig.cells.length + cell;
        const colour = [0, 1, 2].map((part) => clamp(state[4 * slot + part] || 0, 0, 1));
        const power = Math.max(...colour);
        if (power > 1e-6) this.#hues[slot] = colour.map((part) => part / power) as unknown as Vector;
        out.pixels[slot] = colour.reduce((word, part, at) => word | (Math.round(255 * part * level) << (8 * at)), 0);
        return { hue: this.#hues[slot] ?? [1, 1, 1], power };
      });
      bytes.set(rig.channels.map(({ at = 0 }) => at));
      for (const [at, { offset, role }] of [...rig.knobs.values()].entries()) {
        const share = role === 'uv' && rig.masters.length === 0 ? level : role === 'fog' ? Math.ceil(level) : 1;
        bytes[offset] = Math.round(share * (own[2 * places.length + at] ?? 0));
      }
      for (const pan of rig.pans) writeChannel(bytes, pan, 0.5 + ((reversePan ? -1 : 1) * pose[0]) / this.#travel[0]);
      for (const tilt of rig.tilts)
        writeChannel(bytes, tilt, 0.5 + ((reverseTilt ? -1 : 1) * pose[1]) / this.#travel[1]);
      writeLight(bytes, rig, lights, level);
      const from = places[lamp] as Vector;
      const direction = this.#travel.some(Boolean)
        ? directionOf(pose, { ...this.#aiming, travel: this.#travel })
        : this.#towardsTarget(from);
      const colour = ([0, 1, 2] as const).map(
        (part) => (level * lights.reduce((sum, { hue, power }) => sum + hue[part] * power, 0)) / lights.length,
      );
      out.beams[lamp] = { from, direction, colour: colour as unknown as Vector };
    }
  }
}
