// What the editor's user is doing with the LEDs: looking at the twin, or teaching it the wiring.
import { signal } from '@preact/signals';
import { flatten } from '../../../core/compile/flatten';
import { setParam } from '../../../core/patch/edits';
import { nodeOf } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import type { LedOutput } from '../browser/output';
import type { LedOutputs } from '../browser/outputs';
import type { TwinPicture } from '../browser/twin-picture';
import type { TwinView } from '../twin-view';
import { rowsOf, stripOf } from '../wiring';
import { writeWiringTable } from '../wiring-table';

export class LedUiState {
  readonly ledOutputs: LedOutputs;
  /** In a patch that has a screen too. */
  readonly showsTwin = signal(false);

  /** The pixel that is lit, and whose place is asked for. */
  readonly learning = signal<{ node: string; pixel: number } | undefined>(undefined);
  readonly #session: Session;
  readonly #twin: TwinPicture;
  /** Each answer of this lesson, with the table as it was before it. */
  #answered: { table: string; pixel: number }[] = [];

  constructor(session: Session, monitor: Monitor, ledOutputs: LedOutputs, twin: TwinPicture) {
    this.#session = session;
    this.ledOutputs = ledOutputs;
    this.#twin = twin;
    ledOutputs.askForSupply = async (output) => {
      const { askForSupply } = await import('./supply');
      const [identity] = [...ledOutputs.outputs].find(([, each]) => each === output) ?? [];
      const [node] =
        [...flatten(session.patch.peek(), session.catalog).identities].find(([, each]) => each === identity) ?? [];
      return node !== undefined && askForSupply(session, node, output);
    };
    session.opened.subscribe(() => (this.learning.value = undefined));
    monitor.now.subscribe(() => this.#keepLessonTrue());
  }

  outputOf(node: string): LedOutput | undefined {
    return this.ledOutputs.outputs.get(this.#session.identityOf(node));
  }

  twin(): Promise<TwinView> {
    return this.#twin.view();
  }

  /** Lights that pixel alone. Past the last, or with nothing, the lesson is over. */
  learn(node: string, pixel: number | undefined): void {
    const output = this.outputOf(node);
    if (!output) return;
    const goesOn = pixel !== undefined && pixel < output.wiring.slots.length;
    output.test = goesOn ? { pixel: Math.max(0, pixel) } : undefined;
    this.learning.value = goesOn ? { node, pixel: Math.max(0, pixel) } : undefined;
    if (goesOn) this.showsTwin.value = true;
  }

  /** A lesson takes up after the last pixel that the table knows. */
  startLearning(node: string, { wiring: { slots } }: LedOutput): void {
    const next = this.#table(node) ? slots.findLastIndex((slot) => slot >= 0) + 1 : 0;
    this.learn(node, next % Math.max(1, slots.length));
  }

  /** The user has pointed out the LED that is lit. */
  answer(led: number): void {
    const { node = '', pixel = 0 } = this.learning.value ?? {};
    const { wiring } = this.outputOf(node) ?? {};
    const place = wiring && stripOf(wiring, pixel);
    if (!place) return;
    const before = this.#table(node);
    this.#session.edit((patch) => {
      const others = rowsOf(this.#table(node)).filter(
        (row) => row.led !== led && (row.strip !== place.strip || row.offset !== place.offset),
      );
      setParam(patch, node, 'table', writeWiringTable([...others, { led, ...place }]));
      // Without a list of strips, they would shrink to what the table knows so far.
      if (!nodeOf(patch, node)?.params?.strips)
        setParam(patch, node, 'strips', wiring.strips.map(({ length }) => length).join('\n'));
    });
    if (this.#table(node) !== before) this.#answered.push({ table: before, pixel });
    this.learn(node, pixel + 1);
  }

  /** The LEDs whose places have been learned. */
  learned(node: string): number[] {
    const slots = this.#table(node) ? this.outputOf(node)?.wiring.slots : undefined;
    return Array.from(slots ?? []).filter((slot) => slot >= 0);
  }

  /** The whole wiring as a table, whether or not the output has one. */
  tableOf({ wiring: { strips, slots } }: LedOutput): string {
    const rows = strips.flatMap(({ first, length }, strip) =>
      Array.from(slots.subarray(first, first + length), (led, offset) => ({ led, strip, offset })),
    );
    return writeWiringTable(rows.filter(({ led }) => led >= 0));
  }

  /** A lesson ends with its node or its test, and an undo of an answer asks that question again. */
  #keepLessonTrue(): void {
    const { node } = this.learning.peek() ?? {};
    if (node === undefined) return void (this.#answered = []);
    if (typeof this.outputOf(node)?.test !== 'object') return void (this.learning.value = undefined);
    const undone = this.#answered.findIndex(({ table }) => table === this.#table(node));
    if (undone >= 0) this.learn(node, this.#answered.splice(undone)[0]?.pixel);
  }

  #table(node: string): string {
    return String(nodeOf(this.#session.patch.peek(), node)?.params?.table ?? '');
  }
}
