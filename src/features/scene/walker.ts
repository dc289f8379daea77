// A first-person viewer that moves through a world: over its ground, up to its walls, and through its portals.
import type { Matrix } from '../../core/node/scene';
import { STEP_SECONDS, clamp, type Vector } from '../../core/node/values';
import { NEAR_PLANE } from './cameras';
import { RADIANS, transformPoint, column, transformMatrix, addScaled } from './matrices';
import { firstHit } from './rays';
import { worldWithin, type World } from './world';

const GRAVITY = 9.8;
/** How far up and down the ground is looked for. */
const PROBE_DISTANCE = 500;
/** The tallest step that can be climbed, as a share of the eye's height. */
const MAX_STEP = 0.4;
/** The least distance from a wall, as a share of the eye's height. */
const WALL_CLEARANCE = 0.2;
/** The share of a step's height that is climbed in one step of time. */
const CLIMB_RATE = 0.3;

export class Walker {
  /** The position of the eye. */
  position: Vector = [0, 0, 0];
  /** In degrees, anticlockwise from -z as seen from above. */
  heading = 0;
  /** In degrees, upwards. */
  pitch = 0;
  /** The keys of the portals that the walker has gone through, in order. */
  within: readonly string[] = [];
  #fallSpeed = 0;
  /** Where the centre of the near plane last was. Undefined after a teleport, which crosses no portal. */
  #nearPoint: Vector | undefined;

  get matrix(): Matrix {
    return transformMatrix(this.position, [this.pitch, this.heading, 0]);
  }

  teleport(position: Vector, heading: number): void {
    this.position = position;
    this.heading = heading;
    this.pitch = 0;
    this.#fallSpeed = 0;
    this.#nearPoint = undefined;
  }

  /** Takes the position and the direction of a camera. */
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
    this.position = addScaled(transformPoint(this.matrix, [step[0], 0, step[2]]), [0, step[1], 0]);
  }

  /** Moves horizontally, sliding along whatever is too tall to step onto. */
  walk(outer: World, step: Vector, eyeHeight: number): void {
    const { solids } = worldWithin(outer, this.within).world;
    const walls = solids.filter(({ part }) => !part.relief);
    const [x, , z] = transformPoint(transformMatrix([0, 0, 0], [0, this.heading, 0]), step);
    const moves: Vector[] = [[x, 0, z], [x, 0, 0], [0, 0, z]]; // prettier-ignore
    const isClear = (move: Vector): boolean =>
      [0, (MAX_STEP - 1) * eyeHeight].every((drop) => {
        const from = addScaled(this.position, [0, drop, 0]);
        return (
          firstHit(walls, from, addScaled(from, move, 1 + (WALL_CLEARANCE * eyeHeight) / Math.hypot(...move))) ===
          undefined
        );
      });
    const move = moves.find((candidate) => Math.hypot(...candidate) > 0 && isClear(candidate));
    if (move) this.position = addScaled(this.position, move);
  }

  /** Climbs or falls towards the ground, or with `atOnce` snaps to it. With no ground below, the height stays. */
  followGround(outer: World, eyeHeight: number, atOnce: boolean): void {
    const { solids } = worldWithin(outer, this.within).world;
    const [x, y, z] = this.position;
    const groundBelow = (reliefs: boolean, top: number): number => {
      const among = solids.filter(({ part }) => Boolean(part.relief) === reliefs);
      return top - 2 * PROBE_DISTANCE * (firstHit(among, [x, top, z], [x, top - 2 * PROBE_DISTANCE, z]) ?? Infinity);
    };
    // A surface can rise past the head, and nobody should be left beneath it.
    const targetY =
      Math.max(groundBelow(true, y + PROBE_DISTANCE), groundBelow(false, y + (MAX_STEP - 1) * eyeHeight)) + eyeHeight;
    if (targetY === -Infinity) return;
    this.#fallSpeed = y > targetY && !atOnce ? this.#fallSpeed + GRAVITY * STEP_SECONDS : 0;
    const eased = y + CLIMB_RATE * (targetY - y);
    const next =
      y - targetY < MAX_STEP * eyeHeight
        ? Math.max(eased, targetY - MAX_STEP * eyeHeight)
        : y - this.#fallSpeed * STEP_SECONDS;
    this.position = [x, atOnce ? targetY : y > targetY ? Math.max(targetY, next) : next, z];
  }

  /** Goes through a portal when the near plane does, since its mask is clipped from then on. Returns whether it did. */
  crossPortal(outer: World): boolean {
    const { world, within } = worldWithin(outer, this.within);
    const from = this.#nearPoint;
    const to = transformPoint(this.matrix, [0, 0, -NEAR_PLANE]);
    const portal = from && world.portals.find(({ mask }) => firstHit(mask, from, to) !== undefined);
    this.#nearPoint = to;
    this.within = !portal ? within : portal.key === within.at(-1) ? within.slice(0, -1) : [...within, portal.key];
    return portal !== undefined;
  }
}
