// What a scheduler asks of the feature that runs the nodes which other nodes hold.
import type { Notice } from '../node/devices';

export interface NestedRunner<Scheduler> {
  /** The schedulers of the held patches that are loaded, by the id of the node that holds each. */
  readonly schedulers: ReadonlyMap<string, Scheduler>;
  /** Called once the show has moved on, and before the plan is drawn. Without `seconds`, the patch is paused. */
  frame(seconds: number | undefined): void;
  /** The same in an exact run, where nothing may be late. */
  exactFrame(seconds: number): Promise<void>;
  /** With their nodes' whole ids. */
  notices(): (Notice & { node: string })[];
  /** Unloads everything, so that it starts afresh. What has been compiled is kept. */
  restart(): void;
  /** Forgets every held node, as when another patch opens. */
  clear(): void;
}
