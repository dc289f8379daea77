// Which of a plan's passes belong to a step and which to a frame, less the branches that are closed just now.
import type { Pass, Plan } from '../../compile/plan';
import type { Painter } from '../pass-renderer';

interface Lists {
  step: readonly Pass[];
  frame: readonly Pass[];
  /** For a frame that follows an edit with no step in between, so that what the step left for it is out of date. */
  edited: readonly Pass[];
  /** The nodes that keep state and are not skipped, in the order of their passes. */
  simulations: readonly string[];
}

export class Rota {
  readonly #list: () => Lists;
  readonly #gated: readonly Pass[];
  readonly #painter: Painter;
  #last: { gates: string; lists: Lists } | undefined;

  constructor(plan: Plan, simulations: ReadonlySet<string>, painter: Painter) {
    this.#painter = painter;
    this.#gated = plan.passes.filter(({ gate }) => gate);
    this.#list = () => {
      const passes = painter.demanded(plan);
      const step = passes.filter(({ schedule }) => schedule !== 'frame');
      return {
        step,
        frame: passes.filter(({ schedule }) => schedule === 'frame'),
        edited: passes.filter(
          ({ schedule, node, echo }) => schedule === 'frame' || echo || (schedule === 'step' && !simulations.has(node)),
        ),
        simulations: [...new Set(step.flatMap(({ node }) => (simulations.has(node) ? node : [])))],
      };
    };
  }

  /** The same lists until a branch opens or closes. */
  now(): Lists {
    const gates = this.#gated.map((pass) => Number(this.#painter.isOpen(pass))).join('');
    if (gates !== this.#last?.gates) this.#last = { gates, lists: this.#list() };
    return this.#last.lists;
  }
}
