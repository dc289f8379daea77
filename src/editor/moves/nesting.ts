// The user's actions on subpatches.
import { headersOf } from '../../core/compile/subpatch-headers';
import type { Catalog } from '../../core/node/definition';
import { nameOf } from '../../core/node/names';
import { typeWith } from '../../core/node/wiring';
import { excerpt } from '../../core/patch/clipboard';
import { collapse, exposePort, makeUnique, unpack, type NodeHeaders } from '../../core/patch/collapse';
import { copy } from '../../core/patch/copy';
import { setBypass, setLabel } from '../../core/patch/edits';
import type { Gesture } from '../../core/patch/history';
import {
  SUBPATCH,
  localId,
  nodeOf,
  scopeOf,
  subpatchOf,
  type Nodes,
  type Patch,
  type PatchNode,
  type Subpatch,
} from '../../core/patch/schema';
import { graphsOf } from '../../core/patch/subpatches';
import { newId } from '../../core/storage/stores';
import { say } from '../overlays';
import type { Session } from '../session';
import { canBypass } from './rewiring';
import { definitionOf, type WireEnd } from './wires';

export class Nesting {
  readonly #session: Session;
  readonly #catalog: Catalog;

  constructor(session: Session, catalog: Catalog) {
    this.#session = session;
    this.#catalog = catalog;
  }

  /** The one node that is selected, if it is a subpatch. */
  get selected(): string | undefined {
    const patch = this.#session.patch.value;
    const [id = '', ...others] = this.#session.selection.value;
    return others.length === 0 && subpatchOf(patch, nodeOf(patch, id)) ? id : undefined;
  }

  /** How many nodes are instances of the same subpatch as node `id`. */
  instanceCount(id: string): number {
    const patch = this.#session.patch.value;
    return instancesOfSameType(patch, nodeOf(patch, id)).length;
  }

  collapse(): void {
    const patch = this.#session.patch.value;
    // The inlets and outlets of the enclosing subpatch stay where they are.
    const headers = this.#headers;
    const ids = this.#session.selection.value.filter(
      (id) => ![headers.inlet, headers.outlet].includes(nodeOf(patch, id)?.type ?? ''),
    );
    const titles = new Set(Object.values(patch.subpatches ?? {}).map(({ title }) => title));
    let title = 'Subpatch';
    for (let count = 2; titles.has(title); count++) title = `Subpatch ${count}`;
    if (ids.length === 0) return;
    const [rightmost = ''] = ids
      .filter((id) => canBypass(definitionOf(patch, this.#catalog, id)))
      .toSorted((a, b) => (nodeOf(patch, b)?.at?.[0] ?? 0) - (nodeOf(patch, a)?.at?.[0] ?? 0));
    const [output] = Object.keys(definitionOf(patch, this.#catalog, rightmost)?.outputs ?? {});
    this.#session.editAndSelect((draft) => {
      const id = collapse(draft, ids, headers, title);
      const inner = Object.values(subpatchOf(draft, nodeOf(draft, id))?.nodes ?? {});
      // If nothing read the collapsed nodes, the subpatch would have no output to wire.
      if (output && !inner.some(({ type }) => type === headers.outlet))
        exposePort(draft, 'outlet', headers, `${id}/${localId(rightmost)}`, output);
      return [id];
    });
  }

  /** The nodes of a bypassed subpatch come out bypassed, or else its output nodes would start to send. */
  unpack(id: string): void {
    const patch = this.#session.patch.value;
    this.#session.editAndSelect((draft) => {
      const moved = unpack(draft, id, this.#headers);
      for (const [inner, outer] of moved) {
        if (nodeOf(patch, id)?.bypass && canBypass(definitionOf(patch, this.#catalog, `${id}/${inner}`)))
          setBypass(draft, outer, true);
      }
      return [...moved.values()];
    });
  }

  makeUnique(id: string): void {
    this.#session.edit((draft) => makeUnique(draft, id));
  }

  expose({ side, node, name }: WireEnd): void {
    const boundary = side === 'input' ? 'inlet' : 'outlet';
    this.#session.edit((draft) => exposePort(draft, boundary, this.#headers, node, name, this.#session.idFor(name)));
  }

  /** Instances that have no label of their own follow the title. */
  retitle(id: string, title: string, gesture: Gesture): void {
    this.#session.edit((draft) => {
      const subpatch = subpatchOf(draft, nodeOf(draft, id));
      if (!subpatch) return;
      for (const node of instancesOfSameType(draft, nodeOf(draft, id)))
        if (node.label === subpatch.title) node.label = title;
      subpatch.title = title;
    }, gesture);
  }

  /** Labels a node. Labelling the only instance of a subpatch also sets the subpatch's title. */
  label(id: string, label: string, gesture: Gesture): void {
    const isOnlyUse = this.instanceCount(id) === 1;
    this.#session.edit((draft) => {
      const subpatch = subpatchOf(draft, nodeOf(draft, id));
      if (subpatch && isOnlyUse && label) subpatch.title = label;
      setLabel(draft, id, label);
    }, gesture);
  }

  enter(id: string): void {
    this.#session.enter(`${id}/`);
  }

  leave(): void {
    const instance = this.#session.scope.value.slice(0, -1);
    this.#session.enter(scopeOf(instance));
    this.#session.select([instance]);
  }

  /**
   * Saves a subpatch as a patch of its own, which shows it with this instance's values and offers it as a node to every
   * other patch. Saving it again updates that patch, and keeps the old one as a version.
   */
  async saveToLibrary(id: string): Promise<void> {
    const { library, credit } = this.#session;
    const patch = this.#session.onScreen();
    const node = nodeOf(patch, id) as PatchNode;
    const title = node.label || subpatchOf(patch, node)?.title || nameOf(node);
    const outputs = Object.entries(definitionOf(patch, this.#catalog, id)?.outputs ?? {});
    const [picture] = outputs.find(([, { kind }]) => kind === 'field') ?? [];
    const screen: PatchNode = { type: typeWith(this.#catalog, 'shows', 'field'), at: [220, 0] };
    const { params, beats, exposed, stoppedAt } = node;
    const nodes = copy<Nodes>({
      it: { type: node.type, label: title, at: [0, 0], params, beats, exposed, stoppedAt },
      screen: picture ? { ...screen, inputs: { source: `it.${picture}` } } : screen,
    });
    const offers = node.type.slice(SUBPATCH.length);
    const author = credit.borrowed.value ? patch.author : credit.name.value;
    const part = excerpt(patch, [id]);
    const subpatches = { ...part.subpatches, [offers]: { ...subpatchOf(patch, node), title } as Subpatch };
    const saved = (await library.list()).find(
      (record) => record.patch?.offers === offers && record.patch.title === title && !record.received,
    );
    if (saved) await library.load(saved.id);
    if (saved) await library.versions.keep(saved.id, { patch: saved.patch, savedAt: saved.savedAt });
    library.save(saved?.id ?? newId(), { ...part, subpatches, title, ...(author && { author }), nodes, offers });
    say(
      'info',
      saved
        ? `“${title}” is brought up to date in the library.`
        : `“${title}” is in the library. Any patch can now add it as a node.`,
    );
  }

  get #headers(): NodeHeaders {
    return headersOf(this.#session.patch.value, this.#catalog, this.#session.format);
  }
}

function instancesOfSameType(patch: Patch, node: PatchNode | undefined): PatchNode[] {
  return graphsOf(patch).flatMap((nodes) => Object.values(nodes).filter(({ type }) => type === node?.type));
}
