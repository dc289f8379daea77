// What can be done with one cell of the grid: its menu, and the actions that the pointer and the keys share.
import { definitionFor } from '../../../core/compile/definitions';
import { postOrder } from '../../../core/compile/post-order';
import { nameOf } from '../../../core/node/names';
import { nodeOf, scopeOf, splitWire, localId, nodesAt, type Pair } from '../../../core/patch/schema';
import { chooseFiles } from '../../../editor/file-io';
import { say, sayRefusal, showMenu, type MenuItem } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { labelOf } from '../../../editor/words';
import { PATCH_NODE } from '../devices';
import { moveSlot, removeSlot } from '../edits';
import { launchTarget, type PlacedSlot, type Cell } from '../grid';
import { choosePatch, Filling } from './filling';
import type { DeckView } from './view';

/** The menu offers this many wires. */
const MOST_WIRES = 40;

export class SlotActions {
  readonly #view: DeckView;
  readonly #deck: string;

  constructor(view: DeckView, deck: string) {
    this.#view = view;
    this.#deck = deck;
  }

  get #session(): Session {
    return this.#view.parts.session;
  }

  launch(column: number, layer?: number): void {
    this.#session.show.press(launchTarget(this.#deck, column, layer), 1);
  }

  /** Shows the slot in Preview and in the inspector. */
  select({ name, wire }: PlacedSlot): void {
    const session = this.#session;
    const source = wire && nodeOf(session.patch.value, this.#deck)?.inputs?.[name];
    this.#view.selected.value = `${this.#deck}/${name}`;
    this.#view.previewed.value = source ? scopeOf(this.#deck) + source : `${this.#deck}/${name}`;
    if (session.scope.value !== scopeOf(this.#deck)) session.enter(scopeOf(this.#deck));
    session.select([this.#deck]);
  }

  /** Shows a patch's nodes on the canvas. */
  edit(slot: PlacedSlot): void {
    this.select(slot);
    if (slot.node?.type === PATCH_NODE) this.#session.enter(`${this.#deck}/${slot.name}/`);
  }

  remove(cell: Cell): void {
    this.#session.edit((patch) => removeSlot(patch, this.#deck, cell, this.#session.format));
  }

  move(from: Cell, to: Cell): void {
    const isInUse = ({ column, layer }: Cell): boolean =>
      column === this.#session.show.live.value(`${this.#deck}.slot${layer}`);
    if (from.column === to.column && from.layer === to.layer) return;
    if (isInUse(from) || isInUse(to))
      return say('info', 'A slot that is playing stays where it is. Launch another first.');
    this.#session.edit((patch) => moveSlot(patch, this.#deck, from, to));
  }

  drop(cell: Cell, data: DataTransfer): void {
    new Filling(this.#view, this.#deck, cell).drop(data).catch(sayRefusal);
  }

  openMenu(at: Pair, cell: Cell, slot: PlacedSlot | undefined): void {
    const session = this.#session;
    const filling = new Filling(this.#view, this.#deck, cell);
    const own: MenuItem[] = slot
      ? [
          { label: 'Preview it', hint: 'Shift+Enter', run: () => this.select(slot) },
          ...(slot.node?.type === PATCH_NODE ? [{ label: 'Edit it', run: () => this.edit(slot) }] : []),
          { label: 'Remove it', hint: 'Delete', run: () => this.remove(cell) },
        ]
      : [];
    const fillers: MenuItem[] = [
      { label: 'Files…', run: () => chooseFiles((files) => filling.addFiles(files)) },
      { label: 'A media folder…', run: () => void filling.chooseFolder(at) },
      { label: 'A patch…', run: () => choosePatch(session, at, (patch) => filling.addPatch(patch)) },
    ];
    const wires = this.#wires().map(([label, wire]): MenuItem => ({
      label,
      socket: 'field',
      run: () => filling.addWire(wire),
    }));
    showMenu(
      at,
      { items: own },
      { title: slot ? 'Replace it with' : 'Fill it with', items: fillers },
      { title: 'A wire from', items: wires },
    );
  }

  /** The fields beside the deck that do not come after it. */
  #wires(): [label: string, wire: string][] {
    const { patch, catalog } = this.#session;
    const nodes = nodesAt(patch.value, scopeOf(this.#deck));
    const readersOf = (id: string): string[] =>
      Object.keys(nodes).filter((other) =>
        Object.values(nodes[other]?.inputs ?? {}).some((wire) => splitWire(wire).node === id),
      );
    const after = new Set(postOrder([localId(this.#deck)], readersOf));
    return Object.entries(nodes)
      .filter(([id]) => !after.has(id))
      .flatMap(([id, node]) =>
        Object.entries(definitionFor(patch.value, catalog, node)?.outputs ?? {}).flatMap(
          ([name, port]): [string, string][] =>
            port.kind === 'field'
              ? [
                  [
                    name === 'out' ? nameOf(node) : `${nameOf(node)}, ${labelOf(name, port).toLowerCase()}`,
                    `${id}.${name}`,
                  ],
                ]
              : [],
        ),
      )
      .slice(0, MOST_WIRES);
  }
}
