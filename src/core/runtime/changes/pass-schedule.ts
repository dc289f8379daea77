// Which of a plan's passes belong to a step and which to a frame, less the branches that are closed just now.
import type { Pass, Plan } from '../../compile/plan';
import { Memo } from '../../node/memo';
import type { PassRenderer } from '../pass-renderer';

interface Lists {
  step: readonly Pass[];
  frame: readonly Pass[];
  /** For a frame that follows an edit with no step in between, so that what the step left for it is out of date. */
  frameAfterEdit: readonly Pass[];
  /** The nodes that keep state and are not skipped, in the order of their passes. */
  simulations: readonly string[];
}

export class PassSchedule {
  readonly #list: () => Lists;
  readonly #gated: readonly Pass[];
  readonly #renderer: PassRenderer;
  readonly #memo = new Memo<Lists>();

  constructor(plan: Plan, simulations: ReadonlySet<string>, renderer: PassRenderer) {
    this.#renderer = renderer;
    this.#gated = plan.passes.filter(({ gate }) => gate);
    this.#list = () => {
      const passes = renderer.demanded(plan);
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

  /** The same lists until a branch opens or closes. */
  current(): Lists {
    return this.#memo.get(
      this.#gated.map((pass) => this.#renderer.isOpen(pass)),
      this.#list,
    );
  }
}
