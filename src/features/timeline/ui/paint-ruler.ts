// Draws what stands above the tracks: the ruler with its range, the markers, and the waveform.
import { COLOURS, FONT } from '../../../editor/theme';
import type { Waveform } from '../../sound/runtime';
import type { Timeline } from '../sections';
import type { Marker } from './markers';
import { INKS } from './paint-lanes';
import type { GridLine, TimeView } from './view';

export const RULER_PIXELS = 22;
export const MARKER_PIXELS = 20;
export const WAVEFORM_PIXELS = 44;
/** Onsets are shown once a second is at least this wide. */
const ONSET_PIXELS_PER_SECOND = 40;

interface RulerPicture {
  view: TimeView;
  grid: readonly GridLine[];
  timeline: Timeline;
  markers: readonly Marker[];
  waveform: Waveform | undefined;
}

export function paintRuler(
  context: CanvasRenderingContext2D,
  { view, grid, timeline, markers, waveform }: RulerPicture,
): void {
  const fill = (ink: string, x: number, y: number, width: number, height: number): void =>
    Object.assign(context, { fillStyle: ink }).fillRect(x, y, width, height);
  const write = (ink: string, text: string, x: number, y: number): void =>
    Object.assign(context, { fillStyle: ink }).fillText(text, x, y);
  const { range, loop, length } = timeline;
  const waveTop = RULER_PIXELS + MARKER_PIXELS;
  context.font = `11.5px ${FONT}`;
  context.textBaseline = 'middle';
  fill(COLOURS.card, 0, 0, view.width, RULER_PIXELS);
  if (range) {
    const [from, to] = range.map((seconds) => Math.round(view.xOf(seconds))) as [number, number];
    const ink = loop ? INKS.line : COLOURS.faint;
    fill(`${ink}40`, from, 0, to - from, RULER_PIXELS);
    for (const x of [from, to]) fill(ink, x - 1, 0, 3, RULER_PIXELS);
  }
  for (const { seconds, label } of grid) {
    const x = Math.round(view.xOf(seconds));
    fill(label ? COLOURS.faint : COLOURS.line, x, label ? 6 : RULER_PIXELS - 5, 1, label ? RULER_PIXELS - 6 : 5);
    if (label) write(COLOURS.soft, label, x + 5, RULER_PIXELS / 2);
  }
  if (waveform) {
    const middle = waveTop + WAVEFORM_PIXELS / 2;
    for (let x = Math.max(0, Math.floor(view.xOf(0))); x < view.width; x++) {
      const half = waveform.peakBetween(view.secondsAt(x), view.secondsAt(x + 1)) * (WAVEFORM_PIXELS / 2 - 2);
      if (half > 0) fill('#56637a', x, middle - half, 1, 2 * half);
    }
    for (const onset of view.pixelsPerSecond >= ONSET_PIXELS_PER_SECOND
      ? waveform.onsetsBetween(view.secondsAt(0), view.secondsAt(view.width))
      : [])
      fill(COLOURS.soft, Math.round(view.xOf(onset)), waveTop + WAVEFORM_PIXELS - 5, 1, 4);
  }
  for (const [index, { at, name, waits }] of markers.entries()) {
    const x = Math.round(view.xOf(at));
    const room = Math.min(view.width, view.xOf(markers[index + 1]?.at ?? Infinity)) - x;
    if (x > view.width || x + room < 0) continue;
    fill(INKS.marker, x - 1, RULER_PIXELS + 3, 3, MARKER_PIXELS - 6);
    if (waits) fill(INKS.marker, x + 4, RULER_PIXELS + 3, 3, MARKER_PIXELS - 6);
    fill(`${INKS.marker}60`, x, waveTop - 3, 1, WAVEFORM_PIXELS + 3);
    write(
      INKS.marker,
      name.slice(0, Math.max(0, (room - 16) / 6.5)),
      x + (waits ? 12 : 7),
      RULER_PIXELS + MARKER_PIXELS / 2,
    );
  }
  if (length !== undefined) fill('#000000a0', view.xOf(length), 0, view.width, waveTop + WAVEFORM_PIXELS);
}
