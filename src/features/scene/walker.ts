// Someone who moves through a world: over its ground, up to its walls, and through its portals.
import type { Matrix } from '../../core/node/scene';
import { STEP_SECONDS, clamp, type Vector } from '../../core/node/values';
import { NEAREST } from './cameras';
import { RADIANS, carried, column, placing, plus } from './matrices';
import { firstHit } from './rays';
import { worldWithin, type World } from './world';

const GRAVITY = 9.8;
/** How far up and down the ground is looked for. */
const SOUNDING = 500;
/** As shares of the height of the eye: the tallest step that is climbed, and how near a wall lets it come. */
const STEP_UP = 0.4;
const ELBOW = 0.2;
/** The share of a step's height that is climbed in one step of time. */
const CLIMB = 0.3;

export class Walker {
  /** Of the eye. */
  position: Vector = [0, 0, 0];
  /** In degrees: anticlockwise from -z as seen from above, and up. */
  heading = 0;
  pitch = 0;
  within: readonly string[] = [];
  #falling = 0;
  /** Where the glass of the camera last was. Nothing after a leap, which crosses no portal. */
  #glass: Vector | undefined;

  get matrix(): Matrix {
    return placing(this.position, [this.pitch, this.heading, 0]);
  }

  leap(position: Vector, heading: number): void {
    this.position = position;
    this.heading = heading;
    this.pitch = 0;
    this.#falling = 0;
    this.#glass = undefined;
  }

  /** Takes the place and the gaze of a camera. */
  follow(matrix: Matrix): void {
    const [x, y, z] = column(matrix, 2);
    this.position = column(matrix, 3);
    this.heading = Math.atan2(x, z) / RADIANS;
    this.pitch = Math.atan2(-y, Math.hypot(x, z)) / RADIANS;
  }

  turn(left: number, up: number): void {
    this.heading += left;
    this.pitch = clamp(this.pitch + up, -89, 89);
  }

  /** `step` is to the right, up and backwards, along the gaze. */
  fly(step: Vector): void {
    this.position = plus(carried(this.matrix, [step[0], 0, step[2]]), [0, step[1], 0]);
  }

  /** On the level, sliding along whatever is too tall to step onto. */
  walk(outer: World, step: Vector, eye: number): void {
    const { solids } = worldWithin(outer, this.within).world;
    const walls = solids.filter(({ part }) => !part.relief);
    const [x, , z] = carried(placing([0, 0, 0], [0, this.heading, 0]), step);
    const ways: Vector[] = [[x, 0, z], [x, 0, 0], [0, 0, z]]; // prettier-ignore
    const isClear = (way: Vector): boolean =>
      [0, (STEP_UP - 1) * eye].every((drop) => {
        const from = plus(this.position, [0, drop, 0]);
        return firstHit(walls, from, plus(from, way, 1 + (ELBOW * eye) / Math.hypot(...way))) === undefined;
      });
    const way = ways.find((candidate) => Math.hypot(...candidate) > 0 && isClear(candidate));
    if (way) this.position = plus(this.position, way);
  }

  /** Rises onto the ground or falls to it, unless it is put there `atOnce`. Over nothing it keeps its height. */
  stand(outer: World, eye: number, atOnce: boolean): void {
    const { solids } = worldWithin(outer, this.within).world;
    const [x, y, z] = this.position;
    const sound = (reliefs: boolean, top: number): number => {
      const among = solids.filter(({ part }) => Boolean(part.relief) === reliefs);
      return top - 2 * SOUNDING * (firstHit(among, [x, top, z], [x, top - 2 * SOUNDING, z]) ?? Infinity);
    };
    // A surface can rise past the head, and nobody should be left beneath it.
    const level = Math.max(sound(true, y + SOUNDING), sound(false, y + (STEP_UP - 1) * eye)) + eye;
    if (level === -Infinity) return;
    this.#falling = y > level && !atOnce ? this.#falling + GRAVITY * STEP_SECONDS : 0;
    const eased = y + CLIMB * (level - y);
    const next = y - level < STEP_UP * eye ? Math.max(eased, level - STEP_UP * eye) : y - this.#falling * STEP_SECONDS;
    this.position = [x, atOnce ? level : y > level ? Math.max(level, next) : next, z];
  }

  /** Goes through a portal if the camera's glass has, since that is when the mask stops being drawn. True if it did. */
  cross(outer: World): boolean {
    const { world, within } = worldWithin(outer, this.within);
    const from = this.#glass;
    const to = carried(this.matrix, [0, 0, -NEAREST]);
    const portal = from && world.portals.find(({ mask }) => firstHit(mask, from, to) !== undefined);
    this.#glass = to;
    this.within = !portal ? within : portal.key === within.at(-1) ? within.slice(0, -1) : [...within, portal.key];
    return portal !== undefined;
  }
}
