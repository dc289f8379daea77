// Keeps the previews of the cards in view, and of the large view, and says when they are worth painting again.
import type { Size } from '../../core/node/definition';
import { clamp, isPictured, type WireKind } from '../../core/node/values';
import type { Previews } from '../../core/runtime/previews';
import { Thumbnail } from './thumbnail';

export interface PreviewSubject {
  wire: string;
  kind: WireKind;
}

const SMALL_PIXELS = 176 * 88;
const LARGE_PIXELS = 512 * 256;
const MOST_SHOWN = 60;
const MOST_KEPT = 200;
/** The graph is painted again at most this often, and while frames are late, once in this many, or once a second. */
const PAINT_SECONDS = 1 / 32;
const LATE_SECONDS = 1 / 45;
const FRAMES_WHILE_LATE = 12;

export class Thumbnails {
  /** Called when there is something new to paint. */
  changed: () => void = () => {};
  large: Thumbnail | undefined;
  readonly previews: Previews;
  readonly #small = new Map<string, Thumbnail>();
  #shown: readonly Thumbnail[] = [];
  #aspect = 2;
  #painted = { updates: 0, seconds: 0, frames: 0 };
  #frameSeconds = 0;

  constructor(previews: Previews) {
    this.previews = previews;
  }

  /** Forgets every picture, for another patch or another stage. */
  reset([width, height]: Size): void {
    this.#aspect = width / height;
    this.#shown = [];
    this.large = undefined;
    this.#small.clear();
    this.previews.clear();
  }

  of(wire: string): Thumbnail | undefined {
    return this.#small.get(wire);
  }

  /** The outputs whose cards are in view. */
  watch(subjects: readonly PreviewSubject[]): void {
    const shown = subjects.slice(0, MOST_SHOWN).map(({ wire, kind }) => {
      const known = this.#small.get(wire);
      const thumbnail = known?.kind === kind ? known : new Thumbnail(wire, kind, this.#sized(SMALL_PIXELS), 'byte');
      this.#small.delete(wire);
      this.#small.set(wire, thumbnail);
      return thumbnail;
    });
    for (const wire of [...this.#small.keys()].slice(0, -MOST_KEPT)) this.#small.delete(wire);
    const before = new Set(this.#shown);
    if (shown.length === before.size && shown.every((thumbnail) => before.has(thumbnail))) return;
    this.#shown = shown;
    this.#wish();
  }

  /** Floats, so that the value under the pointer is the true one. */
  enlarge(subject: PreviewSubject | undefined): void {
    const precision = subject?.kind === 'field' ? 'float' : 'byte';
    this.large = subject && new Thumbnail(subject.wire, subject.kind, this.#sized(LARGE_PIXELS), precision);
    this.#wish();
  }

  /** Called after every frame. `elapsed` is how far the clock moved. */
  tick(seconds: number, elapsed: number, locked: boolean): void {
    this.previews.mayCompile = !locked;
    this.previews.tick(seconds, elapsed);
    let updates = 0;
    for (const thumbnail of this.large ? [this.large, ...this.#shown] : this.#shown) {
      const isStill = elapsed === 0 && thumbnail.history.length > 0;
      if (!isPictured(thumbnail.kind) && !isStill) thumbnail.record(this.previews.valueOn(thumbnail.wire));
      updates += thumbnail.updates;
    }
    const painted = this.#painted;
    this.#frameSeconds += 0.2 * (seconds - this.#frameSeconds);
    painted.seconds = painted.seconds + seconds;
    painted.frames = painted.frames + 1;
    const due =
      this.#frameSeconds > LATE_SECONDS
        ? painted.frames >= FRAMES_WHILE_LATE || painted.seconds >= 1
        : painted.seconds >= PAINT_SECONDS;
    if (!due || updates === painted.updates) return;
    this.#painted = { updates, seconds: 0, frames: 0 };
    this.changed();
  }

  /** The large view gets more turns than a small one. */
  #wish(): void {
    const { large } = this;
    const turns = this.#shown.flatMap((thumbnail, index) =>
      large && index % 4 === 3 ? [thumbnail, large] : thumbnail,
    );
    this.previews.want(large ? [large, ...turns] : turns);
  }

  #sized(pixels: number): Size {
    const aspect = clamp(this.#aspect, 1 / 16, 16);
    return [Math.round(Math.sqrt(pixels * aspect)), Math.round(Math.sqrt(pixels / aspect))];
  }
}
