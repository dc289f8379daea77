// What the Body and Hands nodes have in common on the CPU: their tracker, and the feeds that it fills.
import { FloatsFeed, NO_EVENTS, type InputValues, type Notice, type Vector } from '../../core/node';
import type { Context, Process } from '../../core/node/definition';
import type { Feed, Picture } from '../../core/node/devices';
import type { Events } from '../../core/node/values';
import type { Subject } from './detection';
import type { Figure, TrackedJoint, Tracker } from './devices';
import { pictureSize, type trackingPorts } from './node-parts';

const LOAD_FAILED: Notice = {
  severity: 'error',
  message: 'Tracking could not be loaded. Check the connection to Fieldwork, and reload the page.',
};
const NO_MASK: Picture = { source: { floats: new Float32Array(4), width: 1, height: 1 }, still: false, version: 0 };
/** A preview reads the mask without a wire, and does so at least once in this many steps. */
const PREVIEW_STEPS = 120;
/** The most joints that any figure has, times the most figures. */
const TABLE_ROWS = 90;

type Inputs = InputValues<typeof trackingPorts> & { most: number };
type Common = { captures: boolean; count: number; enter: Events; leave: Events };

export function placeOf({ x, y }: TrackedJoint): Vector {
  return [x, y, 0];
}

export function speedOf({ velocityX, velocityY }: TrackedJoint): number {
  return Math.sqrt(velocityX ** 2 + velocityY ** 2);
}

/**
 * `valuesOf` gives the node's own outputs, from who is present and from those outputs in the last step. `hasPlaces` says
 * whether their places have ever been someone's.
 */
export function trackingProcess<Own extends Inputs, Results>(
  subject: Subject,
  context: Context,
  valuesOf: (figures: readonly Figure[], inputs: Own, last: Results | undefined) => Results,
  hasPlaces: (results: Results) => boolean,
): Process<Own, Results & Common> {
  const { id, devices, wiring } = context;
  const table = new FloatsFeed(2, TABLE_ROWS);
  let mask = NO_MASK;
  let stepsSinceMaskShown = Infinity;
  const showMask = (): Picture => {
    stepsSinceMaskShown = 0;
    return mask;
  };
  const maskFeed: Feed = { picture: showMask, notice: () => undefined, dispose: () => {} };
  let state: 'new' | 'loading' | 'failed' | 'disposed' = 'new';
  let tracker: Tracker | undefined;
  let last: (Results & Common) | undefined;
  let isAsleep = false;
  let swapsSides = false;
  const load = async (): Promise<void> => {
    state = 'loading';
    tracker = await devices.tracker(subject).catch(() => void (state = 'failed'));
    if ((state as string) === 'disposed') tracker?.dispose();
  };

  return {
    feeds: { table, mask: maskFeed },
    needsTrialStep: true,
    step: (inputs) => {
      // A paused patch steps the node after each edit, and nothing may move then.
      if (isAsleep && last) {
        isAsleep = false;
        return { ...last, captures: false, enter: NO_EVENTS, leave: NO_EVENTS };
      }
      const { most, swapSides, rate, steadiness, fade, renumber } = inputs;
      const source = wiring.sourceOf('source');
      if (state === 'new' && source) devices.waitFor(load());
      swapsSides = swapSides;
      const wantsMask = wiring.isRead('mask') || stepsSinceMaskShown++ < PREVIEW_STEPS;
      const found = tracker?.step(
        { source, most, swapSides, rate, steadiness, fade, wantsMask, renumbers: renumber.length > 0 },
        table,
      );
      const {
        captures = false,
        figures = [],
        enter = NO_EVENTS,
        leave = NO_EVENTS,
        mask: weights = NO_MASK.source,
      } = found ?? {};
      if (weights !== mask.source) mask = { ...NO_MASK, source: weights };
      const results = valuesOf(figures, inputs, last);
      if (hasPlaces(results)) devices.unseen?.delete(id);
      else devices.unseen?.add(id);
      return (last = Object.assign(results as Results & object, {
        captures,
        count: figures.length,
        enter,
        leave,
      }));
    },
    receive: (_, bytes) => {
      const [width, height] = pictureSize(context.stage);
      const origin = wiring.originOf('source');
      tracker?.receive(
        { bytes: bytes as Uint8Array, width, height },
        { ...origin, isMirrored: origin.isMirrored !== swapsSides },
      );
    },
    recompiled: () => tracker?.dropReadback(),
    notice: () => (state === 'failed' ? LOAD_FAILED : tracker?.notice()),
    sleep: () => void (isAsleep = true),
    reset: () => {
      tracker?.reset();
      table.write().fill(0);
      isAsleep = false;
    },
    dispose: () => {
      state = 'disposed';
      devices.unseen?.delete(id);
      tracker?.dispose();
    },
  };
}
