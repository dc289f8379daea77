// Presets laid out as points, and blended by where a cursor lies among them.
import type { Pair, Patch } from '../../core/patch/schema';
import { among, between, shareDone } from '../../core/show/blend';
import { lookOf, type Look } from '../../core/show/fades';
import type { Holder, LiveValues } from '../../core/show/live-values';
import { inOrder } from './sections';
import { sibson } from './sibson';

/** A cursor that has been still for this long begins a new gesture when it moves. */
const REST_SECONDS = 0.4;

interface Laid {
  presets: Patch['presets'];
  looks: Look[];
  weigh(cursor: Pair): number[];
}

export class Metasurface {
  readonly #live: LiveValues;
  #node: string;
  #holder: Holder = { name: 'Surface', isDerived: true };
  #built: Laid | undefined;
  #cursor: Pair | undefined;
  /** It has been grabbed, and has yet to write. */
  #grabbed = false;
  #still = Infinity;
  #byCue = false;
  /** Who held its cursor in the last frame. */
  #mover: Holder | undefined;
  /** The values that were astray when a glide took them, and how far they have come towards the surface. */
  #joining: { from: Look; seconds: number; elapsed: number } | undefined;
  /** What it last wrote to. */
  #written: string[] = [];

  constructor(live: LiveValues, node: string) {
    this.#live = live;
    this.#node = node;
  }

  /** Where its cursor was in the last frame. */
  get cursor(): Pair | undefined {
    return this.#cursor;
  }

  /** Its node has been given another id. */
  moveTo(node: string): void {
    this.#node = node;
  }

  /** The parameters of its presets that something else has set, or that have been released, since it last took them. */
  unheld(): string[] {
    const addresses = new Set(this.#build().looks.flatMap((look) => [...look.keys()]));
    return [...addresses].filter(
      (address) => !address.startsWith(`${this.#node}.`) && !this.#live.holder(address)?.isDerived,
    );
  }

  /** Where a preset leaves a parameter out, its stored value stands in. */
  lookAt(cursor: Pair): Look {
    const { looks, weigh } = this.#build();
    const weights = weigh(cursor);
    const look: Look = new Map();
    for (const address of new Set(looks.flatMap((each) => [...each.keys()]))) {
      const port = this.#live.port(address);
      const values = looks.map(
        (each, index) => [each.get(address) ?? this.#live.stored(address), weights[index] ?? 0] as const,
      );
      if (port && !address.startsWith(`${this.#node}.`)) look.set(address, among(port, values));
    }
    return look;
  }

  /** Begins a gesture, which takes every parameter of its presets. Those that lie elsewhere come over in `seconds`. */
  grab(seconds = 0): void {
    const live = this.#live;
    const from: Look = new Map();
    this.#holder = { name: 'Surface', isDerived: true };
    for (const [address, value] of this.lookAt(this.#cursor ?? [0, 0])) {
      if (String(live.value(address)) !== String(value)) from.set(address, live.value(address));
      live.claim(address, this.#holder);
    }
    this.#joining = seconds > 0 ? { from, seconds, elapsed: 0 } : undefined;
    this.#grabbed = true;
    this.#still = 0;
  }

  /** A cue that moves the cursor says for itself whether the surface takes hold. */
  advance(seconds: number, cursor: Pair, byCue: boolean): void {
    const changed = this.#built?.presets !== this.#live.patch.presets;
    const mover = this.#live.holder(`${this.#node}.x`);
    // A message that puts the cursor where it already is still asks for the look that lies there.
    const moved = String(cursor) !== String(this.#cursor) || (mover?.name === 'OSC' && mover !== this.#mover);
    // A hand that takes the cursor from a cue starts a gesture, even though the cursor never rested.
    if (moved && !byCue && (this.#byCue || this.#still > REST_SECONDS)) this.grab();
    this.#still = moved ? 0 : this.#still + seconds;
    this.#cursor = cursor;
    this.#byCue = byCue;
    this.#mover = mover;
    if (moved || changed || this.#grabbed || this.#joining) this.#write(this.#join(this.lookAt(cursor), seconds));
    this.#grabbed = false;
  }

  #join(look: Look, seconds: number): Look {
    const joining = this.#joining;
    if (!joining) return look;
    const share = shareDone((joining.elapsed += seconds), joining.seconds);
    for (const [address, from] of joining.from) {
      const port = this.#live.port(address);
      const to = look.get(address);
      if (port && to !== undefined) look.set(address, between(port, from, to, share));
    }
    if (share === 1) this.#joining = undefined;
    return look;
  }

  #write(look: Look): void {
    const live = this.#live;
    // The last preset to have it has left the surface.
    for (const address of this.#written)
      if (!look.has(address) && live.holder(address)?.isDerived) live.release(address);
    for (const [address, value] of look) live.write(address, this.#holder, value);
    this.#written = [...look.keys()];
  }

  #build(): Laid {
    const { presets } = this.#live.patch;
    if (this.#built && this.#built.presets === presets) return this.#built;
    const placed = inOrder(presets).flatMap(([, preset]) => (preset.places?.[this.#node] ? preset : []));
    const weigh = sibson(placed.map(({ places }) => places?.[this.#node] as Pair));
    return (this.#built = { presets, weigh, looks: placed.map((preset) => lookOf(this.#live, preset)) });
  }
}
