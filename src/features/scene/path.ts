// A smooth path through some points, measured by its length.
import { vec3 } from 'gl-matrix';
import { parseNumber, quote } from '../../core/node/params';
import { clamp, type Vector } from '../../core/node/values';
import { Refusal } from '../../core/patch/refusal';

const SAMPLES_PER_SPAN = 32;

/** One point a line, or between semicolons. */
export function readPoints(text: string): Vector[] {
  const points = text.split(/[\n\r;]/).flatMap((line): Vector[] => {
    if (line.trim() === '') return [];
    const words = line.replace(/[()[\]]/g, ' ').split(/[\s,]+/);
    const numbers = words.filter(Boolean).map(parseNumber);
    if (numbers.length < 2 || numbers.length > 3 || !numbers.every((part) => Math.abs(part ?? NaN) <= 1e6))
      throw new Refusal(`A point is two or three numbers, such as 1 0.5 -2, not ${quote(line.trim())}.`);
    const [x = 0, y = 0, z = 0] = numbers;
    return [[x, y, z]];
  });
  if (points.length < 2) throw new Refusal('A path needs at least two points, one on each line.');
  return points;
}

/** Returns a Catmull-Rom spline, as a function from a fraction of its length to a position. */
export function pathThrough(points: readonly Vector[], closed: boolean): (share: number) => Vector {
  const { length } = points;
  const spans = closed ? length : length - 1;
  const point = (index: number): Vector =>
    points[closed ? (index + length) % length : clamp(index, 0, length - 1)] as Vector;
  const at = (parameter: number): Vector => {
    const span = Math.min(spans - 1, Math.floor(parameter));
    const tangent = (index: number): vec3 => {
      const inner = closed || (index > 0 && index < spans);
      return vec3.scale([], vec3.subtract([], point(index + 1), point(index - 1)), inner ? 0.5 : 1);
    };
    return vec3.hermite([], point(span), tangent(span), tangent(span + 1), point(span + 1), parameter - span) as never;
  };
  const lengths = [0];
  for (let sample = 1; sample <= spans * SAMPLES_PER_SPAN; sample++)
    lengths.push(
      (lengths.at(-1) as number) + vec3.distance(at((sample - 1) / SAMPLES_PER_SPAN), at(sample / SAMPLES_PER_SPAN)),
    );
  return (share) => {
    const wanted = (lengths.at(-1) as number) * (closed ? share - Math.floor(share) : clamp(share, 0, 1));
    const next = Math.max(
      1,
      lengths.findIndex((reached) => reached >= wanted),
    );
    const before = lengths[next - 1] as number;
    const after = lengths[next] as number;
    return at((next - 1 + ((wanted - before) / (after - before) || 0)) / SAMPLES_PER_SPAN);
  };
}
