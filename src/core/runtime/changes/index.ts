// Decides which nodes are evaluated and which passes are drawn. The scheduler reports what has happened, and asks what
// is due. It alone uses the other files of this folder.
import type { Plan, Pass } from '../../compile/plan';
import type { Instance } from '../instance';
import type { PassRenderer } from '../pass-renderer';
import { DirtyNodes } from './dirty-nodes';
import { PassCache } from './pass-cache';
import { PassSchedule } from './pass-schedule';

/** The passes of a step or a frame, and those of them that have to be drawn. */
interface DuePasses {
  listed: readonly Pass[];
  due: readonly Pass[];
}

/** A tracker lasts as long as the plan's passes do, so it is kept when only values change. */
export class ChangeTracker {
  /** The nodes that have state buffers. They step along with their passes, and pause while those are skipped. */
  readonly simulations: ReadonlySet<string>;
  readonly #nodes: DirtyNodes;
  readonly #schedule: PassSchedule;
  readonly #cache: PassCache;
  readonly #screen: string | undefined;
  /** The plan has changed since the last step, so what that step left for the display is out of date. */
  #isStepOutdated = true;
  /** The patch is paused, and nothing has happened since its nodes were last evaluated. */
  #isPausedFrameCurrent = false;

  constructor(plan: Plan, live: readonly Instance[], renderer: PassRenderer) {
    this.simulations = new Set([...plan.buffers.values()].flatMap(({ node, spec }) => (spec.state ? node : [])));
    this.#nodes = new DirtyNodes(live);
    this.#schedule = new PassSchedule(plan, this.simulations, renderer);
    this.#cache = new PassCache(plan, renderer);
    this.#screen = plan.passes.find(({ reason }) => reason === 'output')?.node;
  }

  /** The plan has new stored values, for these nodes. */
  planChanged(nodes: readonly string[]): void {
    this.#isStepOutdated = true;
    for (const node of nodes) this.#nodes.mark(node);
  }

  /** A live value or the phase of that node has changed. */
  nodeChanged(node: string): void {
    this.#nodes.mark(node);
  }

  /** Called once a node's inputs have been brought up to date, whether or not its results changed. */
  nodeEvaluated(node: string, resultsChanged: boolean): void {
    if (resultsChanged) this.#nodes.markConsumers(node);
    this.#cache.uniformsChanged(node);
  }

  correctionChanged(): void {
    if (this.#screen !== undefined) this.#cache.uniformsChanged(this.#screen);
  }

  buffersCleared(keys: readonly string[]): void {
    for (const key of keys) this.#cache.bufferChanged(key);
  }

  restarted(): void {
    this.#nodes.markAll();
  }

  /** Makes the next paused frame evaluate the nodes, as it must once the patch has played on or a file has arrived. */
  invalidatePausedFrame(): void {
    this.#isPausedFrameCurrent = false;
  }

  /** Returns whether a paused frame has to evaluate the nodes, and assumes that the caller then does so. */
  takePausedFrameDue(): boolean {
    const isDue = this.#isStepOutdated || !this.#isPausedFrameCurrent;
    this.#isPausedFrameCurrent = true;
    return isDue;
  }

  forEachDueNode(stepping: boolean, visit: (instance: Instance) => void): void {
    this.#nodes.forEach(stepping, visit);
  }

  /** Runs each simulation that is not skipped, and then returns the passes of the step. */
  dueInStep(runSimulation: (node: string) => void, previewed: Iterable<string>): DuePasses {
    const { simulations, step } = this.#schedule.current();
    for (const node of simulations) runSimulation(node);
    return this.#due(step, previewed);
  }

  dueInFrame(previewed: Iterable<string>): DuePasses {
    const { frame, frameAfterEdit } = this.#schedule.current();
    return this.#due(this.#isStepOutdated ? frameAfterEdit : frame, previewed);
  }

  #due(listed: readonly Pass[], previewed: Iterable<string>): DuePasses {
    this.#isStepOutdated = false;
    return { listed, due: this.#cache.due(listed, previewed) };
  }
}
