// The people or hands of one node, as they are in each step: filtered, carried forward, and fading in and out.
import { NO_EVENTS, STEP_SECONDS, clamp, type Events } from '../../core/node/values';
import { SEEN_SCORE } from './detection';
import type { Figure } from './devices';
import type { Identity } from './identities';
import type { Xy } from './image';
import { JointFilter } from './joint-filter';

/** For a joint that is found again. */
const FADE_IN_SECONDS = 0.1;
/** Two texels of the table. */
const FLOATS_A_JOINT = 8;

class ShownJoint extends JointFilter {
  isSeen = false;
  opacity = 0;
  /** How long it has been visible. */
  age = 0;
}

interface ShownFigure extends Figure {
  joints: ShownJoint[];
  size: number;
  appearance: readonly number[];
  entrance: number;
}

export class Figures {
  /** In the order in which they came. */
  present: readonly ShownFigure[] = [];
  /** By number. Someone who has left stays until they have faded. */
  readonly #shown = new Map<number, ShownFigure>();

  /** Takes in the picture of the time `picturedAt`, and returns the numbers of those who came and went. */
  see(
    tracks: readonly Identity[],
    picturedAt: number,
    now: number,
    steadiness: number,
  ): { enter: Events; leave: Events } {
    const gone = this.present.filter(({ entrance }) => !tracks.some((track) => track.entrance === entrance));
    const enter: number[] = [];
    for (const joint of gone.flatMap(({ joints }) => joints)) lose(joint);
    this.present = tracks.map(({ number, entrance, detection: { places, scores }, seenAt, size, appearance }) => {
      let figure = this.present.find((known) => known.entrance === entrance);
      if (!figure) {
        figure = { number, entrance, size, appearance, joints: places.map((place) => new ShownJoint(place)) };
        this.#shown.set(number, figure);
        enter.push(number);
      }
      Object.assign(figure, { size, appearance });
      for (const [index, joint] of figure.joints.entries()) {
        // A joint that is seen has a margin, so that it does not flicker at the threshold.
        const isSeen = seenAt === picturedAt && (scores[index] as number) > (joint.isSeen ? 0.7 : 1) * SEEN_SCORE;
        if (isSeen) joint.see(places[index] as Xy, picturedAt, now, size, steadiness);
        else lose(joint);
        joint.isSeen = isSeen;
        if (isSeen && enter.includes(number)) joint.opacity = 1;
      }
      return figure;
    });
    return {
      enter: enter.length > 0 ? enter : NO_EVENTS,
      leave: gone.length > 0 ? gone.map(({ number }) => number) : NO_EVENTS,
    };
  }

  get isEmpty(): boolean {
    return this.#shown.size === 0;
  }

  /** Moves every joint on, and writes the table. */
  step(now: number, fadeSeconds: number, table: Float32Array): void {
    table.fill(0);
    for (const figure of this.#shown.values()) {
      let at = (figure.number - 1) * figure.joints.length * FLOATS_A_JOINT;
      let isVisible = false;
      for (const joint of figure.joints) {
        joint.step(now);
        joint.opacity = clamp(joint.opacity + STEP_SECONDS / (joint.isSeen ? FADE_IN_SECONDS : -fadeSeconds), 0, 1);
        // It goes unseen, so that it draws no trail on the way.
        if (joint.isGliding) joint.opacity = 0;
        joint.age = joint.opacity > 0 ? joint.age + STEP_SECONDS : 0;
        isVisible ||= joint.opacity > 0;
        table[at++] = joint.x;
        table[at++] = joint.y;
        table[at++] = joint.opacity;
        table[at++] = joint.age;
        table[at++] = joint.velocityX;
        table[at++] = joint.velocityY;
        table[at++] = joint.x - joint.pictured[0];
        table[at++] = joint.y - joint.pictured[1];
      }
      if (!isVisible && !this.present.includes(figure)) this.#shown.delete(figure.number);
    }
  }
}

function lose(joint: ShownJoint): void {
  joint.isSeen = false;
  joint.lose();
}
