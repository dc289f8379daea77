// The user's actions on the graph's nodes and wires, each as one undo step.
import { definitionFor } from '../../core/compile/definitions';
import { flatten } from '../../core/compile/flatten';
import type { Catalog, Definition } from '../../core/node/definition';
import { nameOf } from '../../core/node/names';
import { valuesOf } from '../../core/node/params';
import { hasPicturePreview } from '../../core/node/values';
import { whyIncompatible, isShown } from '../../core/node/wiring';
import { excerpt, insert } from '../../core/patch/clipboard';
import { disconnect, moveNode, removeNodes, setBypass, setParam } from '../../core/patch/edits';
import { copyNodeEntries, removeNodeEntries } from '../../core/patch/node-entries';
import { followNodes } from '../../core/patch/readdress';
import { restorePort } from '../../core/patch/restore-port';
import { nodeOf, nodesAt, localId, type Pair, type Patch, type PatchNode } from '../../core/patch/schema';
import { canonical } from '../../core/patch/write';
import { CARD, inputSockets } from '../cards';
import { say, showMenu } from '../overlays';
import type { Session } from '../session';
import { labelOf } from '../words';
import { COLUMN_GAP, withPlaces } from './arrange';
import { copyLocalSettings, forgetDevice } from './node-settings';
import type { Offer } from './offers';
import { canBypass, putOnWire, removeAndHeal, replace, splicePortsFor, shareInletValue, splice } from './rewiring';
import { definitionOf, fits, fittingInputs, fittingOutputs, inOrder, kindAt, whyCannotWire } from './wires';
import { portAt, sourceOf, wire, wiresIn, type WireEnd } from './wires';

const COPY_OFFSET = 32;

interface Cut {
  /** The value of `session.opened` at the cut, which tells whether the same patch is still open. */
  opened: number;
  /** The patch as it was before the cut. */
  patch: Patch;
  scope: string;
  content: string;
  /** The ids that the cut nodes had, and those that they have since been pasted under. */
  ids: readonly string[];
}

export class Patching {
  readonly #session: Session;
  readonly #catalog: Catalog;
  #cut: Cut | undefined;

  constructor(session: Session, catalog: Catalog) {
    this.#session = session;
    this.#catalog = catalog;
  }

  /** With an `anchor`, the new node is wired to that socket. */
  add(offer: Offer, place: Pair, anchor?: WireEnd): void {
    this.#addOne(offer, place, (draft, node) => {
      if (anchor && offer.fit) wire(draft, ...inOrder(anchor, { side: opposite(anchor), node, name: offer.fit.name }));
    });
  }

  /** The new node takes over feeding whatever read the output `from`, and nodes in its way move right. */
  addAfter(offer: Offer, from: WireEnd, findFreePlace: (place: Pair) => Pair): void {
    const patch = this.#patch;
    const [x = 0, y = 0] = nodeOf(patch, from.node)?.at ?? [];
    const step = CARD.width + COLUMN_GAP;
    const scope = this.#session.scope.value;
    const splices = wiresIn(patch, scope).flatMap(([source, to]) => {
      const reads = source.node === from.node && source.name === from.name;
      const ports = reads && splicePortsFor(patch, this.#catalog, to, offer.node, offer.definition);
      return ports ? { to, ports } : [];
    });
    const nodesToRight = Object.entries(splices.length > 0 ? nodesAt(patch, scope) : {}).flatMap(
      ([id, { at = [0, 0] }]) => (at[0] > x + CARD.width / 2 ? { id, at } : []),
    );
    const crowded = nodesToRight.some(({ at }) => at[0] < x + 2 * step);
    this.#addOne(offer, crowded ? [x + step, y] : findFreePlace([x + step, y]), (draft, node) => {
      for (const { id, at } of crowded ? nodesToRight : []) moveNode(draft, scope + id, [at[0] + step, at[1]]);
      for (const { to, ports } of splices) splice(draft, to, node, ports);
      if (splices.length === 0 && offer.fit) wire(draft, from, { side: 'input', node, name: offer.fit.name });
    });
  }

  addOnWire(offer: Offer, place: Pair, to: WireEnd): void {
    const patch = this.#patch;
    const ports = splicePortsFor(patch, this.#catalog, to, offer.node, offer.definition);
    this.#addOne(offer, place, (draft, node) => ports && putOnWire(draft, to, node, ports));
  }

  replace(offer: Offer, id: string): void {
    const patch = this.#patch;
    this.#session.edit((draft) => {
      const [newId = ''] = insert(draft, offer.part, [0, 0], this.#session.scope.value).values();
      replace(draft, patch, this.#catalog, id, newId, offer.definition);
    });
    if (nodeOf(this.#patch, id)?.type !== nodeOf(patch, id)?.type) forgetDevice(this.#session, id);
  }

  /** The input and output by which a node that nothing reads would be spliced into the wire into `to`, if it can be. */
  splicePorts(id: string, to: WireEnd): ReturnType<typeof splicePortsFor> {
    const patch = this.#patch;
    const node = nodeOf(patch, id);
    const definition = definitionOf(patch, this.#catalog, id);
    const ports =
      node && definition && to.node !== id ? splicePortsFor(patch, this.#catalog, to, node, definition) : undefined;
    // The node may already read something downstream of that wire, which would make a loop.
    const loops =
      ports && node?.inputs && whyCannotWire(patch, this.#catalog, { side: 'output', node: id, name: ports[1] }, to);
    return loops ? undefined : ports;
  }

  /** `onto` is the input of the wire on which a single node was dropped. */
  move(places: ReadonlyMap<string, Pair>, onto?: WireEnd): void {
    const [id = ''] = places.keys();
    const ports = onto && this.splicePorts(id, onto);
    this.#session.edit((draft) => {
      places.forEach((at, moved) => moveNode(draft, moved, at));
      if (ports) putOnWire(draft, onto, id, ports);
    });
  }

  fits(a: WireEnd, b: WireEnd): boolean {
    return a.side !== b.side && fits(this.#patch, this.#catalog, ...inOrder(a, b));
  }

  /** `detachedInput` is the input that the wire was pulled off, if any. */
  join(a: WireEnd, b: WireEnd, detachedInput?: WireEnd): void {
    const [from, to] = inOrder(a, b);
    if (detachedInput?.node === to.node && detachedInput.name === to.name) return;
    const cause = whyCannotWire(this.#patch, this.#catalog, from, to);
    if (cause) return say('warning', cause);
    const before = this.#patch;
    this.#session.edit((patch) => {
      if (detachedInput) disconnect(patch, detachedInput.node, detachedInput.name);
      shareInletValue(patch, before, this.#catalog, from, to);
      wire(patch, from, to);
    });
  }

  /** Connects a wire that was dropped on a node's body to the obvious socket, or else asks which. */
  joinNode(anchor: WireEnd, id: string, at: Pair, detachedInput?: WireEnd): void {
    const patch = this.#patch;
    const node = nodeOf(patch, id);
    const definition = definitionOf(patch, this.#catalog, id);
    if (!node || !definition || id === anchor.node) return;
    const values = valuesOf(node, definition);
    const nodePorts = definition[`${opposite(anchor)}s`];
    const kind = kindAt(patch, this.#catalog, anchor);
    const port = portAt(patch, this.#catalog, anchor);
    const candidates =
      anchor.side === 'output'
        ? kind && fittingInputs(kind, definition, values)
        : port && fittingOutputs(port, definition);
    const fitting = candidates?.filter(({ name }) => isShown(node, nodePorts[name]));
    if (!fitting?.length) return say('warning', `${nameOf(node)} has no ${opposite(anchor)} that this wire fits.`);
    const join = (name: string): void => this.join(anchor, { side: opposite(anchor), node: id, name }, detachedInput);
    const exactFits =
      kind === 'any' && anchor.side === 'output' ? [] : fitting.filter(({ distance }) => distance === 0);
    const shown = inputSockets(node, definition, values);
    const free = exactFits.find(({ name }) => shown.some((socket) => socket.name === name && !socket.wire));
    const obvious =
      fitting.length === 1
        ? fitting[0]
        : anchor.side === 'output'
          ? (free ?? (exactFits.length === 1 && hasPicturePreview(kind) && exactFits[0]))
          : exactFits.length === 1 && exactFits[0];
    if (obvious) return join(obvious.name);
    showMenu(at, {
      title: 'Wire to',
      items: fitting.map(({ name }) => ({ label: labelOf(name, nodePorts[name]), run: () => join(name) })),
    });
  }

  unwire({ node, name }: WireEnd): void {
    this.#session.edit((patch) => disconnect(patch, node, name));
  }

  remove(): void {
    this.#session.edit((patch) => {
      removeNodeEntries(patch, this.#session.format, this.#selection);
      removeNodes(patch, this.#selection);
    });
  }

  removeAndHeal(): void {
    const patch = this.#patch;
    this.#session.edit((draft) => {
      removeNodeEntries(draft, this.#session.format, this.#selection);
      removeAndHeal(draft, patch, this.#catalog, this.#selection);
    });
  }

  toggleBypass(): void {
    const ids = this.#selection.filter((id) => canBypass(definitionOf(this.#patch, this.#catalog, id)));
    const bypass = ids.some((id) => !nodeOf(this.#patch, id)?.bypass);
    this.#session.edit((patch) => ids.forEach((id) => setBypass(patch, id, bypass)));
  }

  /** Files and text are the user's content rather than settings, so they are not reset. */
  resetValues(): void {
    const patch = this.#patch;
    this.#session.edit((draft) => {
      for (const id of this.#selection) {
        for (const [name, { kind }] of Object.entries(definitionOf(patch, this.#catalog, id)?.inputs ?? {}))
          if (kind !== 'asset' && kind !== 'text') setParam(draft, id, name, undefined);
      }
    });
  }

  selectAll(): void {
    const scope = this.#session.scope.value;
    this.#session.select(Object.keys(nodesAt(this.#patch, scope)).map((id) => scope + id));
  }

  copy(): Patch {
    const part = excerpt(this.#patch, this.#selection);
    copyNodeEntries(this.#patch, part, this.#session.format, new Map(this.#selection.map((id) => [id, localId(id)])));
    return part;
  }

  /** If the cut nodes are pasted back into this patch, they keep their presets, cues, mappings and devices. */
  cut(): void {
    const { opened, scope } = this.#session;
    this.#cut = {
      opened: opened.value,
      patch: this.#patch,
      scope: scope.value,
      content: canonical(this.copy()),
      ids: this.#selection,
    };
    this.remove();
  }

  duplicate(place?: Pair): void {
    this.paste(this.copy(), place);
  }

  /** Puts the top left of the nodes at `place`, or else where they were, and never exactly on another. */
  paste(copied: Patch, place?: Pair): void {
    const part = withPlaces(copied, this.#catalog);
    const scope = this.#session.scope.value;
    const corner = (axis: 0 | 1): number => Math.min(...Object.values(part.nodes).map(({ at }) => at?.[axis] ?? 0));
    const taken = new Set(Object.values(nodesAt(this.#patch, scope)).map(({ at }) => String(at)));
    const [x = 0, y = 0] = Object.values(part.nodes)[0]?.at ?? [];
    let offset: Pair = place ? [Math.round(place[0] - corner(0)), Math.round(place[1] - corner(1))] : [0, 0];
    while (taken.has(String([Math.round(x + offset[0]), Math.round(y + offset[1])])))
      offset = [offset[0] + COPY_OFFSET, offset[1] + COPY_OFFSET];
    const before = this.#patch;
    const cut = this.#matchingCut(copied);
    const moved = new Map<string, string>();
    this.#session.editAndSelect((draft) => {
      const isSameGraph = cut !== undefined && nodesAt(before, cut.scope) === nodesAt(before, scope);
      const ids = insert(draft, part, offset, scope, isSameGraph);
      copyNodeEntries(part, draft, this.#session.format, ids);
      const pastedIds = new Set(ids.values());
      // In another patch or scope, the id of a node's source may belong to a different node.
      for (const [oldId, node] of ids) {
        for (const [name, port] of Object.entries(definitionOf(part, this.#catalog, oldId)?.inputs ?? {})) {
          const from = sourceOf(draft, { node, name });
          const kind = from && kindAt(before, this.#catalog, from);
          if (from && !pastedIds.has(from.node) && (!kind || whyIncompatible(kind, port)))
            disconnect(draft, node, name);
        }
      }
      if (cut) {
        for (const [oldId, pastedId] of ids) {
          const boundary = definitionOf(part, this.#catalog, oldId)?.boundary;
          if (!isSameGraph || pastedId !== scope + oldId) moved.set(cut.scope + oldId, pastedId);
          else if (boundary) restorePort(draft, cut.patch, pastedId);
        }
        followNodes(draft, this.#session.format, moved);
        cut.ids = [...cut.ids, ...pastedIds];
      }
      return [...pastedIds];
    });
    if (cut && this.#patch !== before)
      for (const [from, to] of moved) copyLocalSettings(this.#session, cut.patch, from, to);
  }

  definitionFor(node: PatchNode): Definition | undefined {
    return definitionFor(this.#patch, this.#catalog, node);
  }

  get #patch(): Patch {
    return this.#session.patch.value;
  }

  get #selection(): readonly string[] {
    return this.#session.selection.value;
  }

  /** Returns the last cut, if `copied` is its content and its nodes are not back in the patch yet. */
  #matchingCut(copied: Patch): Cut | undefined {
    const cut = this.#cut;
    const matches = cut?.opened === this.#session.opened.value && cut.content === canonical(copied);
    if (!matches || cut.ids.some((id) => nodeOf(this.#patch, id))) return undefined;
    // The nodes may be back under other ids, after an undo and a collapse.
    const present = new Set(flatten(this.#patch, this.#catalog).identities.values());
    const wasCut = (id: string): boolean => cut.ids.some((each) => id === each || id.startsWith(`${each}/`));
    const former = [...flatten(cut.patch, this.#catalog).identities];
    return former.some(([id, identity]) => wasCut(id) && present.has(identity)) ? undefined : cut;
  }

  #addOne({ part }: Offer, place: Pair, connectNew: (draft: Patch, id: string) => void): void {
    this.#session.editAndSelect((draft) => {
      const [id = ''] = insert(draft, part, place, this.#session.scope.value).values();
      connectNew(draft, id);
      return [id];
    });
  }
}

function opposite({ side }: WireEnd): WireEnd['side'] {
  return side === 'input' ? 'output' : 'input';
}
