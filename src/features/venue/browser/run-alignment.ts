// Shows the patterns on each open display in turn, while the camera watches.
import { transfer } from 'comlink';
import type { MeasuringCamera } from '../../../core/browser/measuring-camera';
import { WorkerClient } from '../../../core/browser/worker-client';
import { quote } from '../../../core/node/params';
import { Refusal } from '../../../core/patch/refusal';
import type { findDots } from '../alignment/find-dots';
import {
  SAMPLES_PER_PATTERN,
  PATTERNS,
  PATTERN_MILLISECONDS,
  dotsOn,
  isLit,
  TRAILING_PATTERNS,
} from '../alignment/patterns';
import { type Alignment, solveAlignment, type DisplaySighting, checkSighting } from '../alignment/solve';
import type { OpenDisplay } from './displays';
import type { Projector } from './projector';

interface Options {
  projector: Projector;
  camera: MeasuringCamera;
  /** Called before each pattern, with the display's name and the share of the whole that is done. It may throw, to stop. */
  progress(name: string, done: number): void;
}

/** Without a `pattern`, the display is black. */
function drawPattern({ canvases, pixels }: OpenDisplay, pattern = PATTERNS): void {
  const [width, height] = pixels;
  const { places, radius } = dotsOn(pixels);
  for (const canvas of canvases) {
    const context = Object.assign(canvas, { width, height }).getContext('2d', {
      alpha: false,
    }) as CanvasRenderingContext2D;
    context.fillRect(0, 0, width, height);
    context.fillStyle = '#fff';
    for (const [x, y] of places.filter((_, dot) => isLit(dot, pattern))) {
      context.beginPath();
      context.arc(((1 + x) * width) / 2, ((1 - y) * height) / 2, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

function until(time: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, time - performance.now()));
}

/** Rejects with a `Refusal` if the camera could not see one of them. */
export async function runAlignment({ projector, camera, progress }: Options): Promise<Alignment> {
  const displays = projector.displays.open;
  const { size } = camera;
  const slots = PATTERNS + TRAILING_PATTERNS;
  const worker = new WorkerClient<typeof findDots>(
    new Worker(new URL('./dots-worker.ts', import.meta.url), { type: 'module' }),
  );
  const broken = worker.failure.then(() =>
    Promise.reject(new Refusal('The search for the dots could not be loaded. Reload, and try again.')),
  );
  const sightings: DisplaySighting[] = [];
  const searches: Promise<unknown>[] = [];
  projector.isSuspended = true;
  try {
    for (const display of displays) drawPattern(display);
    for (const [turn, display] of displays.entries()) {
      const { index, pixels } = display;
      const name = projector.venue.displays[index]?.name ?? '';
      const frames: Uint8Array[] = [];
      for (let pattern = 0; pattern < slots; pattern++) {
        progress(name, (turn + pattern / slots) / displays.length);
        sightings.forEach(checkSighting);
        if (String(projector.displays.find(index)?.pixels) !== String(pixels))
          throw new Refusal(`The window of ${quote(name)} was closed or resized. Nothing has changed.`);
        drawPattern(display, pattern);
        // Each pattern is timed from its own start, so a late one never hurries the next.
        const start = performance.now();
        for (let sample = 1; sample <= SAMPLES_PER_PATTERN; sample++) {
          await until(start + ((sample - 0.5) * PATTERN_MILLISECONDS) / SAMPLES_PER_PATTERN);
          frames.push(camera.grab(size));
        }
        await until(start + PATTERN_MILLISECONDS);
      }
      const found = worker.remote(
        transfer(
          { size, frames },
          frames.map(({ buffer }) => buffer as ArrayBuffer),
        ),
      );
      searches.push(found.then((sighting) => sightings.push({ ...sighting, index, name, size: pixels })));
    }
    await Promise.race([Promise.all(searches), broken]);
    return solveAlignment(sightings, size);
  } finally {
    projector.isSuspended = false;
    broken.catch(() => {});
    worker.terminate();
  }
}
