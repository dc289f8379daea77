// Structure from motion: begins with two views, adds the others one by one, and then refines everything together.
import { append } from '../../../core/collections';
import { counted } from '../../../core/node/names';
import { clamp } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import { median, quantile } from '../../../core/statistics';
import { adjust, costOf, type Adjustment } from './adjust';
import { parallaxOf, type Reconstruction, type ScanCamera, type SightedLed, type LedSighting } from './camera';
import { ROUGH_TOLERANCE, cameraPairs, evenSample, resect, isTurnOnly } from './first-cameras';
import { missesOf, scoreOf, triangulate } from './triangulate';
import type { ScanView } from './view';
import { spacingsOf } from './wire';

const FEWEST_SHARED = 10;
const FEWEST_TO_RESECT = 6;
const LEAST_DEGREES = 4;
const PAIRS_TRIED = 6;
const GUESSES_GROWN = 3;
/** While the cameras are sought, each pair of views gives this many of its LEDs. */
const SAMPLE_PER_PAIR = 60;
const LARGEST_SAMPLE = 1200;
/** In widths of the picture. */
const FINE_TOLERANCE = 0.004;
/**
 * A lens with more terms always fits a little better, by bending the sculpture to suit the errors. It is believed only
 * if it lowers the cost to this share.
 */
const RICHER_LENS_COST = 0.7;

interface ViewPair {
  views: readonly [number, number];
  shared: SightedLed[];
}

export function sightedLeds(views: readonly ScanView[]): SightedLed[] {
  const byIndex = new Map<number, LedSighting[]>();
  for (const [view, { leds }] of views.entries())
    for (const [index, u, v] of leds) append(byIndex, index, { view, u, v });
  return Array.from(byIndex, ([index, sightings]) => ({ index, sightings })).toSorted((a, b) => a.index - b.index);
}

/** Those that share the most come first. */
function pairsOf(leds: readonly SightedLed[], count: number): ViewPair[] {
  const shared = new Map<number, SightedLed[]>();
  for (const led of leds)
    for (const [at, first] of led.sightings.entries())
      for (const second of led.sightings.slice(at + 1)) append(shared, first.view * count + second.view, led);
  return Array.from(shared, ([key, own]): ViewPair => ({
    views: [Math.floor(key / count), key % count],
    shared: own,
  })).toSorted((a, b) => b.shared.length - a.shared.length);
}

/** Whether more fit than chance allows, given that `free` of them can always be made to. */
function isConvincing(fitting: number, all: number, free: number): boolean {
  return fitting >= free + 0.35 * (all - free);
}

function isLine({ views, shared }: ViewPair): boolean {
  return views.every((own) => {
    const seen = shared.flatMap(({ sightings }) => sightings.filter(({ view }) => view === own));
    const [first, last] = [seen[seen.length >> 2], seen[(3 * seen.length) >> 2]] as [LedSighting, LedSighting];
    const across = seen.map(({ u, v }) =>
      Math.abs((u - first.u) * (last.v - first.v) - (v - first.v) * (last.u - first.u)),
    );
    return quantile(across, 0.75) <= 0.01 * ((last.u - first.u) ** 2 + (last.v - first.v) ** 2);
  });
}

/** Returns the ways in which the pair may have stood, or why there are none. */
function beginnings(pair: ViewPair, views: readonly ScanView[]): Reconstruction[] | string {
  const names = pair.views.map((view) => views[view]?.name).join(' and ');
  if (isLine(pair))
    return `The LEDs that ${names} share lie in a straight line, which gives no depth. One view is enough for them.`;
  const sample = evenSample(pair.shared, 300);
  const refit = ({ cameras }: Reconstruction): Reconstruction => triangulate(cameras, sample, ROUGH_TOLERANCE);
  const scenes = cameraPairs(pair.views, pair.shared)
    .map((scene) => adjust(refit(scene), { scale: ROUGH_TOLERANCE / 4, rounds: 15, lenses: 'fixed' }))
    .map((scene) => ({ scene, score: scoreOf(scene, ROUGH_TOLERANCE) }))
    .toSorted((a, b) => b.score - a.score)
    .filter(
      ({ scene, score }, _, [best]) =>
        score > 0.8 * (best?.score ?? 0) && isConvincing(scene.leds.length, sample.length, 8),
    )
    .map(({ scene }) => scene);
  const hasDepth = ({ cameras, leds }: Reconstruction): boolean =>
    median(leds.map((led) => parallaxOf(cameras, led))) > LEAST_DEGREES;

  if (isTurnOnly(pair.views, sample) || (scenes[0] && !hasDepth(scenes[0])))
    return `${names} were taken from nearly one place, which gives no depth. Walk further round between views.`;
  if (!scenes[0])
    return `${names} do not show one shape. The sculpture may have moved, or its LEDs may be numbered differently in each.`;
  return scenes.filter(hasDepth).slice(0, GUESSES_GROWN);
}

/** Adds every view that fits, beginning with those that see the most of what has been placed. */
function grown(start: Reconstruction, leds: readonly SightedLed[], viewCount: number): Reconstruction {
  const byIndex = new Map(leds.map((led) => [led.index, led]));
  const refined = ({ cameras }: Reconstruction, lenses: Adjustment['lenses']): Reconstruction =>
    adjust(triangulate(cameras, leds, 2 * ROUGH_TOLERANCE), { scale: ROUGH_TOLERANCE / 4, rounds: 20, lenses });
  let scene = refined(start, 'shared');
  /** How many LEDs each view had to go by when it did not fit. */
  const failedWith = new Map<number, number>();
  for (;;) {
    const { cameras, leds: placed } = scene;
    const [next] = Array.from({ length: viewCount }, (_, own) => ({
      view: own,
      known: placed.flatMap(({ index, at }) => {
        const sightings = byIndex.get(index)?.sightings.filter(({ view }) => view === own) ?? [];
        return sightings.length > 0 ? { index, at, sightings } : [];
      }),
    }))
      .filter(
        ({ view, known }) =>
          !cameras.has(view) && known.length >= Math.max(FEWEST_TO_RESECT, 1.3 * (failedWith.get(view) ?? 0)),
      )
      .toSorted((a, b) => b.known.length - a.known.length);
    if (!next) return triangulate(cameras, leds, ROUGH_TOLERANCE);
    const found = resect(next.view, next.known, ([...cameras.values()][0] as ScanCamera).lens);
    const fitting = missesOf(found).filter((miss) => miss < 2 * ROUGH_TOLERANCE).length;
    if (!isConvincing(fitting, next.known.length, 5)) failedWith.set(next.view, next.known.length);
    else scene = refined({ cameras: new Map([...cameras, ...found.cameras]), leds: [] }, 'separate');
  }
}

/** Two views of a flat sculpture fit two shapes alike. In the true one, LEDs are evenly spaced along the wire. */
function unevennessOf({ cameras }: Reconstruction, leds: readonly SightedLed[]): number {
  const spacings = spacingsOf(triangulate(cameras, leds, ROUGH_TOLERANCE).leds);
  return quantile(spacings, 0.85) / quantile(spacings, 0.15);
}

function polished(rough: Reconstruction, sample: readonly SightedLed[], leds: readonly SightedLed[]): Reconstruction {
  const noiseOf = (scene: Reconstruction): number => clamp(3 * median(missesOf(scene)), 1e-4, FINE_TOLERANCE);
  const start = adjust(rough, { scale: ROUGH_TOLERANCE / 4, rounds: 10, lenses: 'separate' });
  const scale = noiseOf(start);
  const fits = (['pinhole', 'shared', 'separate'] as const).map((lenses) => {
    const adjustment = { scale, rounds: 40, lenses };
    const scene = adjust(triangulate(start.cameras, sample, ROUGH_TOLERANCE), adjustment);
    return { scene, adjustment, cost: costOf(scene, adjustment) };
  });
  const { scene, adjustment } = fits.reduce((best, fit) => (fit.cost < RICHER_LENS_COST * best.cost ? fit : best));
  const all = triangulate(scene.cameras, leds, Math.max(FINE_TOLERANCE, 3 * scale));
  return adjust(all, { ...adjustment, rounds: 10 });
}

/** A view that does not fit has no camera in the result. */
export function reconstruct(
  views: readonly ScanView[],
  leds: readonly SightedLed[],
  progress: (done: number) => void,
): Reconstruction {
  const pairs = pairsOf(leds, views.length);
  const perPair = Math.max(SAMPLE_PER_PAIR, Math.ceil(LARGEST_SAMPLE / Math.max(1, pairs.length)));
  const sample = [
    ...new Set(pairs.slice(0, 4 * views.length).flatMap(({ shared }) => evenSample(shared, perPair))),
  ].toSorted((a, b) => a.index - b.index);
  const candidates: Reconstruction[] = [];
  const faults: string[] = [];
  const usable = pairs.filter(({ shared }) => shared.length >= FEWEST_SHARED);
  // If the best pairs stand too close, the later ones stand further apart.
  for (const pair of new Set([...usable.slice(0, PAIRS_TRIED / 2), ...evenSample(usable, PAIRS_TRIED)])) {
    const starts = beginnings(pair, views);
    if (typeof starts === 'string') faults.push(starts);
    for (const start of typeof starts === 'string' ? [] : starts) {
      progress(0.8 - 0.7 / (1 + candidates.length));
      candidates.push(grown(start, sample, views.length));
    }
    if (candidates.some(({ cameras }) => cameras.size === views.length) || candidates.length >= 2 * GUESSES_GROWN)
      break;
  }
  if (candidates.length === 0)
    throw new Refusal(
      faults[0] ??
        `No two views share more than ${counted(pairs[0]?.shared.length ?? 0, 'LED')}, and it takes ${FEWEST_SHARED}. Add a view from between them.`,
    );
  progress(0.8);
  const scores = candidates.map((scene) => scoreOf(scene, FINE_TOLERANCE));
  const [best] = candidates
    .filter((_, at) => (scores[at] as number) >= 0.99 * Math.max(...scores))
    .map((scene, _, tied) => ({ scene, unevenness: tied.length > 1 ? unevennessOf(scene, leds) : 0 }))
    .toSorted((a, b) => a.unevenness - b.unevenness);
  return polished(best?.scene as Reconstruction, sample, leds);
}
