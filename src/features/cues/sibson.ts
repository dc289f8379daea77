// Natural-neighbour weights (Sibson, 1981): the shares that a cursor's Voronoi cell would take from the points' cells.
import { clamp } from '../../core/node/values';
import type { Pair } from '../../core/patch/schema';

/** Sites are scaled to within 1 of the first. Closer than this they coincide, or lie on an edge of the hull. */
const NEAR = 1e-7;

/** An edge of the hull, with the sites that lie on it in order of their distance from its start. */
interface Edge {
  from: Pair;
  direction: Pair;
  length: number;
  stops: { site: number; along: number }[];
}

const minus = (a: Pair, b: Pair): Pair => [a[0] - b[0], a[1] - b[1]];
const dot = (a: Pair, b: Pair): number => a[0] * b[0] + a[1] * b[1];
const cross = (a: Pair, b: Pair): number => a[0] * b[1] - a[1] * b[0];
const distance = (a: Pair, b: Pair): number => Math.hypot(...minus(a, b));
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * Returns a function from a cursor to a weight for each point. The weights sum to 1, and points that coincide share
 * theirs equally. A cursor outside the hull counts as at the nearest place on it, where Sibson's weights are linear
 * between the two points on either side.
 */
export function sibson(points: readonly Pair[]): (cursor: Pair) => number[] {
  const [origin = [0, 0]] = points;
  const size = Math.max(0, ...points.map((point) => distance(point, origin)));
  if (size === 0) return () => points.map(() => 1 / points.length);
  const scaled = ([x, y]: Pair): Pair => [(x - origin[0]) / size, (y - origin[1]) / size];

  const sites: Pair[] = [];
  const siteOf = points.map(scaled).map((point) => {
    const known = sites.findIndex((site) => distance(site, point) < NEAR);
    return known >= 0 ? known : sites.push(point) - 1;
  });
  const pointsPerSite = sites.map((_, site) => siteOf.filter((other) => other === site).length);
  const edges = edgesOf(sites);

  return (cursor) => {
    const weights = weigh(sites, edges, scaled(cursor));
    return siteOf.map((site) => (weights.get(site) ?? 0) / (pointsPerSite[site] as number));
  };
}

function weigh(sites: Pair[], edges: Edge[], cursor: Pair): Map<number, number> {
  const under = sites.findIndex((site) => distance(site, cursor) < NEAR / 2);
  if (under >= 0) return new Map([[under, 1]]);
  const depth = Math.min(...edges.map(({ from, direction }) => cross(direction, minus(cursor, from))));
  return depth > NEAR ? stolenShares(sites, cursor, depth) : hullShares(edges, cursor);
}

/** Half of the hull, anticlockwise and without its last corner, by Andrew's monotone chain. */
function halfHull(ordered: Pair[]): Pair[] {
  const corners: Pair[] = [];
  for (const site of ordered) {
    while (corners.length > 1) {
      const [before, last] = corners.slice(-2) as [Pair, Pair];
      if (cross(minus(last, before), minus(site, before)) > 0) break;
      corners.pop();
    }
    corners.push(site);
  }
  return corners.slice(0, -1);
}

/** Sites in a line give an edge each way. */
function edgesOf(sites: Pair[]): Edge[] {
  const ordered = sites.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const corners = [...halfHull(ordered), ...halfHull(ordered.toReversed())];
  return corners.map((from, index) => {
    const span = minus(corners[(index + 1) % corners.length] as Pair, from);
    const length = Math.hypot(...span);
    const direction: Pair = [span[0] / length, span[1] / length];
    const stops = sites
      .map((at, site) => ({ site, along: dot(direction, minus(at, from)), off: cross(direction, minus(at, from)) }))
      .filter(({ off }) => off <= NEAR)
      .toSorted((a, b) => a.along - b.along);
    return { from, direction, length, stops };
  });
}

function hullShares(edges: Edge[], cursor: Pair): Map<number, number> {
  const { stops, along } = edges
    .map((edge) => {
      const offset = minus(cursor, edge.from);
      const ahead = dot(edge.direction, offset);
      const clamped = clamp(ahead, 0, edge.length);
      return { stops: edge.stops, along: clamped, gap: Math.hypot(ahead - clamped, cross(edge.direction, offset)) };
    })
    .reduce((nearest, other) => (other.gap < nearest.gap ? other : nearest));
  const before = stops.findLast((stop) => stop.along <= along);
  const after = stops.find((stop) => stop.along > along);
  if (!before || !after) return new Map([[(before ?? after)?.site ?? 0, 1]]);
  const share = (along - before.along) / (after.along - before.along);
  return new Map([
    [before.site, 1 - share],
    [after.site, share],
  ]);
}

/** Cutting polygons needs no triangulation, so points on one circle, as in a grid, are no special case. */
function stolenShares(sites: Pair[], cursor: Pair, depth: number): Map<number, number> {
  // With the nearest first, a far site's share is cut to nothing in a few steps.
  const around = sites
    .map((at, site) => ({ site, at: minus(at, cursor) }))
    .toSorted((a, b) => dot(a.at, a.at) - dot(b.at, b.at));
  // In every direction some site lies at least `depth` ahead and at most 2 away, so the cell ends before this.
  const reach = 2 / depth;
  let cell: Pair[] = [
    [-reach, -reach],
    [reach, -reach],
    [reach, reach],
    [-reach, reach],
  ];
  for (const { at } of around) cell = nearerTo([0, 0], at, cell);
  const areas = around.map(({ at }) => {
    let share = cell;
    for (const rival of around) {
      if (rival.at !== at) share = nearerTo(at, rival.at, share);
      if (share.length === 0) break;
    }
    return area(share);
  });
  const total = sum(areas);
  return new Map(around.map(({ site }, index) => [site, (areas[index] as number) / total]));
}

/** The part of a convex polygon that is nearer to one place than to its rival. */
function nearerTo(place: Pair, rival: Pair, polygon: Pair[]): Pair[] {
  const towards = minus(rival, place);
  const middle = [(place[0] + rival[0]) / 2, (place[1] + rival[1]) / 2] as Pair;
  const beyond = (corner: Pair): number => dot(towards, minus(corner, middle));
  const kept: Pair[] = [];
  polygon.forEach((corner, index) => {
    const next = polygon[(index + 1) % polygon.length] as Pair;
    const here = beyond(corner);
    const there = beyond(next);
    if (here <= 0) kept.push(corner);
    if (here <= 0 === there <= 0) return;
    // Measured from the nearer end, since the other may be millions of units away.
    const [near, far, share] =
      Math.abs(here) < Math.abs(there) ? [corner, next, here / (here - there)] : [next, corner, there / (there - here)];
    kept.push([near[0] + share * (far[0] - near[0]), near[1] + share * (far[1] - near[1])]);
  });
  return kept;
}

function area([first, ...rest]: Pair[]): number {
  if (!first) return 0;
  const offsets = rest.map((corner) => minus(corner, first));
  return Math.max(0, sum(offsets.slice(1).map((offset, index) => cross(offsets[index] as Pair, offset))) / 2);
}
