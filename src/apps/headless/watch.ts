// Reads the outputs that `fieldwork render --watch` prints.
import type { Events } from '../../core/node/values';
import { splitWire } from '../../core/patch/schema';
import type { Scheduler } from '../../core/runtime/scheduler';

export class Watch {
  readonly #scheduler: Scheduler;
  readonly #wires: readonly string[];
  /** How often each trigger has fired in this frame. */
  readonly #firings = new Map<string, number>();

  constructor(scheduler: Scheduler, wires: readonly string[]) {
    this.#scheduler = scheduler;
    this.#wires = wires;
  }

  beginFrame(): void {
    for (const wire of this.#wires) if (this.#isTrigger(wire)) this.#firings.set(wire, 0);
  }

  afterStep(): void {
    for (const [wire, count] of this.#firings)
      this.#firings.set(wire, count + ((this.#scheduler.result(wire) as Events | undefined)?.length ?? 0));
  }

  /** An output that has no value, as that of a faulty node, is null. */
  values(): Record<string, unknown> {
    return Object.fromEntries(
      this.#wires.map((wire) => [wire, this.#firings.get(wire) ?? this.#scheduler.result(wire) ?? null]),
    );
  }

  #isTrigger(wire: string): boolean {
    const { plan } = this.#scheduler;
    const { node, output } = splitWire(plan?.flat.sourceOf(wire) ?? '');
    return plan?.graph.get(node)?.definition.outputs[output]?.kind === 'event';
  }
}
