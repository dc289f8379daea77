// Splits a plan's passes between a step and a frame, leaving out the branches that are being skipped.
import type { Pass, Plan } from '../../compile/plan';
import { Memo } from '../../node/memo';
import type { PassRenderer } from '../pass-renderer';

interface PassLists {
  step: readonly Pass[];
  frame: readonly Pass[];
  /** For a frame that follows an edit with no step in between, so that what the step left for it is out of date. */
  frameAfterEdit: readonly Pass[];
  /** The nodes that keep state and are not skipped, in the order of their passes. */
  simulations: readonly string[];
}

export class PassSchedule {
  readonly #buildLists: () => PassLists;
  readonly #gated: readonly Pass[];
  readonly #renderer: PassRenderer;
  readonly #memo = new Memo<PassLists>();

  constructor(plan: Plan, simulations: ReadonlySet<string>, renderer: PassRenderer) {
    this.#renderer = renderer;
    this.#gated = plan.passes.filter(({ gate }) => gate);
    this.#buildLists = () => {
      const passes = renderer.neededPasses(plan);
      const step = passes.filter(({ schedule }) => schedule !== 'frame');
      return {
        step,
        frame: passes.filter(({ schedule }) => schedule === 'frame'),
        frameAfterEdit: passes.filter(
          ({ schedule, node, showsFeedback }) =>
            schedule === 'frame' || showsFeedback || (schedule === 'step' && !simulations.has(node)),
        ),
        simulations: [...new Set(step.flatMap(({ node }) => (simulations.has(node) ? node : [])))],
      };
    };
  }

  /** Returns the same object until a branch starts or stops being skipped. */
  current(): PassLists {
    return this.#memo.get(
      this.#gated.map((pass) => this.#renderer.isGateOpen(pass)),
      this.#buildLists,
    );
  }
}
