// Presets laid out as points, and blended by where a cursor lies among them.
import type { Pair, Patch } from '../../core/patch/schema';
import { blend, interpolate, shareDone } from '../../core/show/blend';
import { lookOf, type Look } from '../../core/show/fades';
import type { Holder, LiveValues } from '../../core/show/live-values';
import { inOrder } from './sections';
import { sibson } from './sibson';

/** A cursor that has been still for this long begins a new gesture when it moves. */
const REST_SECONDS = 0.4;

const SURFACE: Holder = { name: 'Surface', isDerived: true, yieldsToTracks: true };

interface PlacedPresets {
  presets: Patch['presets'];
  looks: Look[];
  weigh(cursor: Pair): number[];
}

export class Metasurface {
  readonly #live: LiveValues;
  #node: string;
  #holder: Holder = { ...SURFACE };
  #cache: PlacedPresets | undefined;
  #cursor: Pair | undefined;
  /** The surface has been grabbed, and has yet to write its values. */
  #grabbed = false;
  #stillSeconds = Infinity;
  #byCue = false;
  /** Who held the cursor in the last frame. */
  #cursorHolder: Holder | undefined;
  /** The values that differed from the surface's when a glide took them, and how far their fade to it has run. */
  #transition: { from: Look; seconds: number; elapsed: number } | undefined;
  /** The addresses that the surface last wrote to. */
  #written: string[] = [];

  constructor(live: LiveValues, node: string) {
    this.#live = live;
    this.#node = node;
  }

  /** Where its cursor was in the last frame. */
  get cursor(): Pair | undefined {
    return this.#cursor;
  }

  /** Call this when the surface's node has been given another id. */
  setNodeId(node: string): void {
    this.#node = node;
  }

  /** The presets' parameters that something else has set, or that were released, since the surface last took them. */
  unheldAddresses(): string[] {
    const addresses = new Set(this.#placedPresets().looks.flatMap((look) => [...look.keys()]));
    return [...addresses].filter(
      (address) => !address.startsWith(`${this.#node}.`) && !this.#live.holder(address)?.isDerived,
    );
  }

  /** Where a preset leaves a parameter out, its stored value stands in. */
  lookAt(cursor: Pair): Look {
    const { looks, weigh } = this.#placedPresets();
    const weights = weigh(cursor);
    const look: Look = new Map();
    for (const address of new Set(looks.flatMap((each) => [...each.keys()]))) {
      const port = this.#live.port(address);
      const values = looks.map(
        (each, index) => [each.get(address) ?? this.#live.stored(address), weights[index] ?? 0] as const,
      );
      if (port && !address.startsWith(`${this.#node}.`)) look.set(address, blend(port, values));
    }
    return look;
  }

  /** Begins a gesture, taking hold of every parameter of the presets. Values that differ fade over in `seconds`. */
  grab(seconds = 0): void {
    const live = this.#live;
    const from: Look = new Map();
    this.#holder = { ...SURFACE };
    for (const [address, value] of this.lookAt(this.#cursor ?? [0, 0])) {
      if (String(live.value(address)) !== String(value)) from.set(address, live.value(address));
      live.claim(address, this.#holder);
    }
    this.#transition = seconds > 0 ? { from, seconds, elapsed: 0 } : undefined;
    this.#grabbed = true;
    this.#stillSeconds = 0;
  }

  /** `byCue` says that a cue holds the cursor. The cue then decides whether to `grab`, and a move does not. */
  advance(seconds: number, cursor: Pair, byCue: boolean): void {
    const presetsChanged = this.#cache?.presets !== this.#live.patch.presets;
    const cursorHolder = this.#live.holder(`${this.#node}.x`);
    // A message that puts the cursor where it already is still asks for the look that lies there.
    const moved =
      String(cursor) !== String(this.#cursor) || (cursorHolder?.name === 'OSC' && cursorHolder !== this.#cursorHolder);
    // A hand that takes the cursor from a cue starts a gesture, even though the cursor never rested.
    if (moved && !byCue && (this.#byCue || this.#stillSeconds > REST_SECONDS)) this.grab();
    this.#stillSeconds = moved ? 0 : this.#stillSeconds + seconds;
    this.#cursor = cursor;
    this.#byCue = byCue;
    this.#cursorHolder = cursorHolder;
    if (moved || presetsChanged || this.#grabbed || this.#transition)
      this.#write(this.#applyTransition(this.lookAt(cursor), seconds));
    this.#grabbed = false;
  }

  #applyTransition(look: Look, seconds: number): Look {
    const transition = this.#transition;
    if (!transition) return look;
    const share = shareDone((transition.elapsed += seconds), transition.seconds);
    for (const [address, from] of transition.from) {
      const port = this.#live.port(address);
      const to = look.get(address);
      if (port && to !== undefined) look.set(address, interpolate(port, from, to, share));
    }
    if (share === 1) this.#transition = undefined;
    return look;
  }

  #write(look: Look): void {
    const live = this.#live;
    // Releases each parameter that no preset on the surface has any longer.
    for (const address of this.#written)
      if (!look.has(address) && live.holder(address)?.name === SURFACE.name) live.release(address);
    for (const [address, value] of look) live.write(address, this.#holder, value);
    this.#written = [...look.keys()];
  }

  #placedPresets(): PlacedPresets {
    const { presets } = this.#live.patch;
    if (this.#cache && this.#cache.presets === presets) return this.#cache;
    const placed = inOrder(presets).flatMap(([, preset]) => (preset.places?.[this.#node] ? preset : []));
    const weigh = sibson(placed.map(({ places }) => places?.[this.#node] as Pair));
    return (this.#cache = { presets, weigh, looks: placed.map((preset) => lookOf(this.#live, preset)) });
  }
}
