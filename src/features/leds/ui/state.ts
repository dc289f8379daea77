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
  /** Whether the twin replaces the picture. A patch with no screen shows the twin regardless. */
  readonly showsTwin = signal(false);

  /** While the wiring is being learned: the lit pixel, which the user is asked to click in the twin. */
  readonly learning = signal<{ node: string; pixel: number } | undefined>(undefined);
  readonly #session: Session;
  readonly #twin: TwinPicture;
  /** The answers so far, each with the wiring table as it was before, so that an undo can be recognised. */
  #answers: { table: string; pixel: number }[] = [];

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
    monitor.now.subscribe(() => this.#syncLearning());
  }

  outputOf(node: string): LedOutput | undefined {
    return this.ledOutputs.outputs.get(this.#session.identityOf(node));
  }

  twin(): Promise<TwinView> {
    return this.#twin.view();
  }

  /** Lights one pixel for the user to point out. A pixel past the last, or undefined, ends the learning. */
  askAbout(node: string, pixel: number | undefined): void {
    const output = this.outputOf(node);
    if (!output) return;
    const continues = pixel !== undefined && pixel < output.wiring.slots.length;
    output.test = continues ? { pixel: Math.max(0, pixel) } : undefined;
    this.learning.value = continues ? { node, pixel: Math.max(0, pixel) } : undefined;
    if (continues) this.showsTwin.value = true;
  }

  /** Starts after the last pixel that the wiring table already has. */
  startLearning(node: string, { wiring: { slots } }: LedOutput): void {
    const next = this.#table(node) ? slots.findLastIndex((slot) => slot >= 0) + 1 : 0;
    this.askAbout(node, next % Math.max(1, slots.length));
  }

  /** Records that `led` is the lit pixel, and asks about the next. */
  answer(led: number): void {
    const { node = '', pixel = 0 } = this.learning.value ?? {};
    const { wiring } = this.outputOf(node) ?? {};
    const position = wiring && stripOf(wiring, pixel);
    if (!position) return;
    const before = this.#table(node);
    this.#session.edit((patch) => {
      const others = rowsOf(this.#table(node)).filter(
        (row) => row.led !== led && (row.strip !== position.strip || row.offset !== position.offset),
      );
      setParam(patch, node, 'table', writeWiringTable([...others, { led, ...position }]));
      // Without a list of strips, they would shrink to what the table knows so far.
      if (!nodeOf(patch, node)?.params?.strips)
        setParam(patch, node, 'strips', wiring.strips.map(({ length }) => length).join('\n'));
    });
    if (this.#table(node) !== before) this.#answers.push({ table: before, pixel });
    this.askAbout(node, pixel + 1);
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

  /** Ends the learning if its node or its test has gone, and asks again about a pixel whose answer was undone. */
  #syncLearning(): void {
    const { node } = this.learning.peek() ?? {};
    if (node === undefined) return void (this.#answers = []);
    if (typeof this.outputOf(node)?.test !== 'object') return void (this.learning.value = undefined);
    const undone = this.#answers.findIndex(({ table }) => table === this.#table(node));
    if (undone >= 0) this.askAbout(node, this.#answers.splice(undone)[0]?.pixel);
  }

  #table(node: string): string {
    return String(nodeOf(this.#session.patch.peek(), node)?.params?.table ?? '');
  }
}
