// Which stretch of the timeline is in view, and the lines of its ruler.
import { clamp } from '../../../core/node/values';
import type { Bars } from '../bars';
import { LONGEST_SECONDS } from '../sections';
import { formatTime } from '../time-text';

/** Time 0 lies this far in, so that a key there can be reached. */
const MARGIN_PIXELS = 12;
const MOST_PIXELS_PER_SECOND = 4000;
const LEAST_LINE_PIXELS = 12;
const LEAST_LABEL_PIXELS = 64;
const TIME_STEPS = [0.01, 0.05, 0.1, 0.5, 1, 5, 10, 30, 60, 300, 600, 1800, 3600, 18_000];

export interface GridLine {
  seconds: number;
  label?: string;
}

export class TimeView {
  readonly from: number;
  readonly pixelsPerSecond: number;
  readonly width: number;

  constructor(from: number, pixelsPerSecond: number, width: number) {
    this.width = width;
    this.pixelsPerSecond = clamp(pixelsPerSecond, width / LONGEST_SECONDS, MOST_PIXELS_PER_SECOND);
    this.from = clamp(from, 0, LONGEST_SECONDS);
  }

  xOf(seconds: number): number {
    return MARGIN_PIXELS + (seconds - this.from) * this.pixelsPerSecond;
  }

  secondsAt(x: number): number {
    return this.from + (x - MARGIN_PIXELS) / this.pixelsPerSecond;
  }

  /** Keeps the time under `x` where it is. */
  zoomed(factor: number, x: number): TimeView {
    const { pixelsPerSecond } = new TimeView(0, this.pixelsPerSecond * factor, this.width);
    return new TimeView(this.secondsAt(x) - (x - MARGIN_PIXELS) / pixelsPerSecond, pixelsPerSecond, this.width);
  }

  panned(pixels: number): TimeView {
    return new TimeView(this.from + pixels / this.pixelsPerSecond, this.pixelsPerSecond, this.width);
  }

  fitting(from: number, to: number): TimeView {
    return new TimeView(from, (this.width - 4 * MARGIN_PIXELS) / Math.max(to - from, 0.1), this.width);
  }

  /** Turns the page if that time is out of view. */
  showing(seconds: number): TimeView {
    const x = this.xOf(seconds);
    return x >= 0 && x <= this.width - MARGIN_PIXELS ? this : this.panned(x - 4 * MARGIN_PIXELS);
  }

  /** In bars if `bars` is given, and otherwise in time. */
  grid(bars: Bars | undefined): GridLine[] {
    const [from, to] = [this.secondsAt(0), this.secondsAt(this.width)].map((seconds) => Math.max(0, seconds)) as [
      number,
      number,
    ];
    const [first, last] = bars ? [bars.beatAt(from), bars.beatAt(to)] : [from, to];
    const pixelsPerUnit = ((to - from) * this.pixelsPerSecond) / (last - first);
    const bar = bars?.beatsPerBar ?? 1;
    const steps = bars
      ? [1 / 8, 1 / 4, 1 / 2, 1, ...Array.from({ length: 18 }, (_, power) => bar * 2 ** power)]
      : TIME_STEPS;
    const step = steps.find((each) => each * pixelsPerUnit >= LEAST_LINE_PIXELS) ?? Infinity;
    const labelStep = steps.find((each) => each * pixelsPerUnit >= LEAST_LABEL_PIXELS && !(bars && each < 1)) ?? step;
    const lines: GridLine[] = [];
    for (let count = Math.ceil(first / step - 1e-9); count * step <= last; count++) {
      const place = count * step;
      const hasLabel = Math.abs(place / labelStep - Math.round(place / labelStep)) < 1e-6;
      const label = bars
        ? formatBar(place, bar, labelStep < bar)
        : formatTime(place, labelStep < 0.1 ? 2 : labelStep < 1 ? 1 : 0);
      lines.push({ seconds: bars ? bars.secondsAt(place) : place, label: hasLabel ? label : undefined });
    }
    return lines;
  }
}

/** As "5" or "5.3", both counted from 1. */
export function formatBar(beat: number, beatsPerBar: number, withBeat: boolean): string {
  const bar = Math.floor(beat / beatsPerBar + 1e-6);
  return withBeat ? `${bar + 1}.${Math.floor(beat - bar * beatsPerBar + 1e-6) + 1}` : `${bar + 1}`;
}
