// Keeps the previews of the cards in view, and of the large view, and says when they are worth painting again.
import type { Size } from '../../core/node/definition';
import { clamp, hasPicturePreview, type WireKind } from '../../core/node/values';
import type { Previews } from '../../core/runtime/previews';
import { Thumbnail } from './thumbnail';

interface PreviewSubject {
  wire: string;
  kind: WireKind;
}

const SMALL_PIXELS = 176 * 88;
const LARGE_PIXELS = 512 * 256;
const MAX_SHOWN = 60;
const MAX_CACHED = 200;
/** The shortest time between repaints of the previews. */
const PAINT_SECONDS = 1 / 32;
/** Frames count as late while they take longer than this on average. */
const LATE_SECONDS = 1 / 45;
/** While frames are late, previews are repainted once in this many frames, or once a second if that is sooner. */
const FRAMES_WHILE_LATE = 12;

export class Thumbnails {
  /** Called when there is something new to paint. */
  onChange: () => void = () => {};
  large: Thumbnail | undefined;
  readonly previews: Previews;
  readonly #small = new Map<string, Thumbnail>();
  #shown: readonly Thumbnail[] = [];
  /** The previews that draw the cards in view, which differ from `previews` inside a held patch. */
  #serving: Previews;
  #aspect = 2;
  #lastPaint = { updates: 0, seconds: 0, frames: 0 };
  #meanFrameSeconds = 0;

  constructor(previews: Previews) {
    this.previews = this.#serving = previews;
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

  /** Sets the outputs to preview: those whose cards are in view. */
  setVisible(subjects: readonly PreviewSubject[]): void {
    const shown = subjects.slice(0, MAX_SHOWN).map(({ wire, kind }) => {
      const cached = this.#small.get(wire);
      const thumbnail =
        cached?.kind === kind ? cached : new Thumbnail(wire, kind, this.#sizeWithArea(SMALL_PIXELS), 'byte');
      this.#small.delete(wire);
      this.#small.set(wire, thumbnail);
      return thumbnail;
    });
    for (const wire of [...this.#small.keys()].slice(0, -MAX_CACHED)) this.#small.delete(wire);
    const before = new Set(this.#shown);
    if (shown.length === before.size && shown.every((thumbnail) => before.has(thumbnail))) return;
    this.#shown = shown;
    this.#requestPreviews();
  }

  /** Sets the large view's output. A field is read as floats, so that the value under the pointer is exact. */
  enlarge(subject: PreviewSubject | undefined): void {
    const precision = subject?.kind === 'field' ? 'float' : 'byte';
    this.large = subject && new Thumbnail(subject.wire, subject.kind, this.#sizeWithArea(LARGE_PIXELS), precision);
    this.#requestPreviews();
  }

  /** Called after every frame. `elapsed` is how far the clock moved. */
  tick(seconds: number, elapsed: number, locked: boolean): void {
    const serving = this.previews.forWire((this.large ?? this.#shown[0])?.wire ?? '');
    if (serving !== this.#serving) {
      this.#serving.setRequests([]);
      this.#serving = serving;
      this.#requestPreviews();
    }
    for (const previews of new Set([this.previews, serving])) {
      previews.mayCompile = !locked;
      previews.tick(seconds, elapsed);
    }
    let updates = 0;
    for (const thumbnail of this.large ? [this.large, ...this.#shown] : this.#shown) {
      const isStill = elapsed === 0 && thumbnail.history.length > 0;
      if (!hasPicturePreview(thumbnail.kind) && !isStill) thumbnail.record(serving.valueOn(thumbnail.wire));
      updates += thumbnail.updates;
    }
    const lastPaint = this.#lastPaint;
    this.#meanFrameSeconds += 0.2 * (seconds - this.#meanFrameSeconds);
    lastPaint.seconds += seconds;
    lastPaint.frames++;
    const due =
      this.#meanFrameSeconds > LATE_SECONDS
        ? lastPaint.frames >= FRAMES_WHILE_LATE || lastPaint.seconds >= 1
        : lastPaint.seconds >= PAINT_SECONDS;
    if (!due || updates === lastPaint.updates) return;
    this.#lastPaint = { updates, seconds: 0, frames: 0 };
    this.onChange();
  }

  /**
   * Previews are drawn in rotation. The large view is queued again after every fourth small one, so it updates more
   * often.
   */
  #requestPreviews(): void {
    const { large } = this;
    const queue = this.#shown.flatMap((thumbnail, index) =>
      large && index % 4 === 3 ? [thumbnail, large] : thumbnail,
    );
    this.#serving.setRequests(large ? [large, ...queue] : queue);
  }

  #sizeWithArea(pixels: number): Size {
    const aspect = clamp(this.#aspect, 1 / 16, 16);
    return [Math.round(Math.sqrt(pixels * aspect)), Math.round(Math.sqrt(pixels / aspect))];
  }
}
