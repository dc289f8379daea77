// Which subpatch the canvas shows, and which of its nodes are selected.
import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Catalog } from '../../core/node/definition';
import { nodeOf, scopeOf, subpatchOf, type Patch } from '../../core/patch/schema';

/** Whether the canvas can show the inside of a node: a subpatch, or one that holds a patch. */
export function canEnter(patch: Patch, catalog: Catalog, id: string): boolean {
  const node = nodeOf(patch, id);
  return subpatchOf(patch, node) !== undefined || catalog.get(node?.type ?? '')?.holds === 'patch';
}

export class Selection {
  /** `instance/` while the canvas shows a subpatch. If that subpatch goes, as by an undo, the scope moves outwards. */
  readonly scope: ReadonlySignal<string>;
  readonly ids: ReadonlySignal<readonly string[]>;
  readonly #picked = signal<readonly string[]>([]);
  readonly #entered = signal('');

  constructor(patch: ReadonlySignal<Patch>, catalog: () => Catalog) {
    this.scope = computed(() => {
      let scope = this.#entered.value;
      while (scope && !canEnter(patch.value, catalog(), scope.slice(0, -1))) scope = scopeOf(scope.slice(0, -1));
      return scope;
    });
    this.ids = computed(() =>
      this.#picked.value.filter((id) => scopeOf(id) === this.scope.value && nodeOf(patch.value, id)),
    );
  }

  enter(scope: string): void {
    batch(() => {
      this.#entered.value = scope;
      this.#picked.value = [];
    });
  }

  select(ids: Iterable<string>): void {
    this.#picked.value = [...new Set(ids)];
  }
}
