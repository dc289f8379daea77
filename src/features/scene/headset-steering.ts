// How a headset and its wands move a viewer.
import { vec3 } from 'gl-matrix';
import type { Matrix } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';
import type { ViewerState, Wand } from './description';
import type { Tracking } from './devices';
import {
  IDENTITY,
  RADIANS,
  addScaled,
  column,
  composeMatrix,
  headingOf,
  inverse,
  multiply,
  poseOf,
  transformMatrix,
  transformPoint,
} from './matrices';
import { firstHit } from './rays';
import type { Walker } from './walker';
import { worldWithin, type World } from './world';

/** A stick that is pushed less than this counts as resting. */
const DEAD_ZONE = 0.15;
/** A flick of a stick to the side, past this, turns by a fixed angle. A smooth turn makes many people sick. */
const FLICK = 0.7;
const FLICK_DEGREES = 30;
const TELEPORT_REACH = 30;
/** A teleport stops this far short of the place that is pointed at, in case that is a wall. */
const TELEPORT_CLEARANCE = 0.1;

const yaw = (degrees: number): Matrix => transformMatrix([0, 0, 0], [0, degrees, 0]);

export class HeadsetSteering {
  #last: Tracking;
  readonly #firstHeight: number;

  constructor(tracking: Tracking) {
    this.#last = tracking;
    this.#firstHeight = column(tracking.head, 3)[1];
  }

  /** How far the head has risen since it entered. */
  get rise(): number {
    return column(this.#last.head, 3)[1] - this.#firstHeight;
  }

  /**
   * Moves the walker as the head has moved, and turns or teleports it as the wands ask. Returns the way that they steer
   * it: to its right, up and backwards, with its gaze level.
   */
  steer(walker: Walker, tracking: Tracking, outer: World, eyeHeight: number, flies: boolean): Vector {
    const { head, wands } = tracking;
    const before = this.#last;
    this.#last = tracking;
    const moved = addScaled(column(head, 3), column(before.head, 3), -1);
    walker.position = addScaled(walker.position, transformPoint(yaw(walker.heading - headingOf(before.head)), moved));
    walker.heading += headingOf(head) - headingOf(before.head);
    walker.pitch = 0;

    let way: Vector = [0, 0, 0];
    for (const wand of wands) {
      const previous = before.wands.find(({ side }) => side === wand.side) ?? wand;
      const [aside, ahead] = wand.stick;
      if (Math.abs(aside) > FLICK && Math.abs(previous.stick[0]) <= FLICK)
        walker.heading -= Math.sign(aside) * FLICK_DEGREES;
      if (wand.held.lower && !previous.held.lower) this.#teleport(walker, wand, outer, eyeHeight + this.rise);
      const [x, y, z] = transformPoint(yaw(-headingOf(head)), column(wand.matrix, 2));
      const back = vec3.normalize([], [x, flies ? y : 0, z]) as unknown as Vector;
      if (Math.abs(ahead) > Math.max(DEAD_ZONE, Math.abs(aside))) way = addScaled(way, back, -ahead);
    }
    return way;
  }

  /** Gives the walker the head's pitch, and returns the viewer's camera with the head's roll as well. */
  look(walker: Walker): { matrix: Matrix } & Pick<ViewerState, 'tracking' | 'wands'> {
    const { head, wands } = this.#last;
    const tracking = inverse(head) ?? IDENTITY;
    walker.pitch = Math.asin(-column(head, 2)[1]) / RADIANS || 0;
    return {
      matrix: this.#headInWorld(walker),
      tracking,
      wands: wands.map((wand) => ({ ...wand, matrix: multiply(tracking, wand.matrix) })),
    };
  }

  #headInWorld({ position, heading }: Walker): Matrix {
    const { head } = this.#last;
    return multiply(
      transformMatrix(position, [0, heading - headingOf(head), 0]),
      composeMatrix([0, 0, 0], poseOf(head).rotation),
    );
  }

  #teleport(walker: Walker, wand: Wand, outer: World, eyeHeight: number): void {
    const matrix = multiply(this.#headInWorld(walker), multiply(inverse(this.#last.head) ?? IDENTITY, wand.matrix));
    const from = column(matrix, 3);
    const back = column(matrix, 2);
    const share = firstHit(
      worldWithin(outer, walker.within).world.solids,
      from,
      addScaled(from, back, -TELEPORT_REACH),
    );
    if (share === undefined) return;
    const foot = addScaled(from, back, TELEPORT_CLEARANCE - share * TELEPORT_REACH);
    walker.teleport(addScaled(foot, [0, eyeHeight, 0]), walker.heading);
  }
}
