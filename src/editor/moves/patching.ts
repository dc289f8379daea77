// The user's moves on the graph's nodes and wires, each as one undo step.
import { definitionFor } from '../../core/compile/definitions';
import { flatten } from '../../core/compile/flatten';
import type { Catalog, Definition } from '../../core/node/definition';
import { isPictured } from '../../core/node/values';
import { mismatch } from '../../core/node/wiring';
import { excerpt, insert } from '../../core/patch/clipboard';
import { disconnect, moveNode, removeNodes, setBypass, setParam } from '../../core/patch/edits';
import { followNodes } from '../../core/patch/readdress';
import { restorePort } from '../../core/patch/restore-port';
import { nodeOf, nodesAt, type Pair, type Patch, type PatchNode } from '../../core/patch/schema';
import { canonical } from '../../core/patch/write';
import { CARD, inputSockets, isShown, valuesOf } from '../cards';
import { say, showMenu } from '../overlays';
import type { Session } from '../session';
import { labelOf, nameOf } from '../words';
import { COLUMN_GAP, withPlaces } from './arrange';
import { carryNotes, forgetDevice } from './node-settings';
import type { Offer } from './offers';
import { canBypass, putOnWire, removeAndHeal, replace, seatOn, shareInletValue, splice } from './rewiring';
import { definitionOf, fits, fittingInputs, fittingOutputs, inOrder, kindAt, objection } from './wires';
import { portAt, sourceOf, wire, wiresIn, type WireEnd } from './wires';

const COPY_OFFSET = 32;

interface Cut {
  opened: number;
  /** As it was before the cut. */
  patch: Patch;
  scope: string;
  content: string;
  /** Those that its nodes had, and those that they were last pasted under. */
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

  /** With a `loose` end, the new node is wired to it. */
  add(offer: Offer, place: Pair, loose?: WireEnd): void {
    this.#addOne(offer, place, (draft, node) => {
      if (loose && offer.fit) wire(draft, ...inOrder(loose, { side: opposite(loose), node, name: offer.fit.name }));
    });
  }

  /** The new node takes over whatever read that output, and those that stand in its way move along. */
  addAfter(offer: Offer, from: WireEnd, free: (place: Pair) => Pair): void {
    const patch = this.#patch;
    const [x = 0, y = 0] = nodeOf(patch, from.node)?.at ?? [];
    const step = CARD.width + COLUMN_GAP;
    const scope = this.#session.scope.value;
    const seats = wiresIn(patch, scope).flatMap(([source, to]) => {
      const reads = source.node === from.node && source.name === from.name;
      const seat = reads && seatOn(patch, this.#catalog, to, offer.node, offer.definition);
      return seat ? { to, seat } : [];
    });
    const pushed = Object.entries(seats.length > 0 ? nodesAt(patch, scope) : {}).flatMap(([id, { at = [0, 0] }]) =>
      at[0] > x + CARD.width / 2 ? { id, at } : [],
    );
    const crowded = pushed.some(({ at }) => at[0] < x + 2 * step);
    this.#addOne(offer, crowded ? [x + step, y] : free([x + step, y]), (draft, node) => {
      for (const { id, at } of crowded ? pushed : []) moveNode(draft, scope + id, [at[0] + step, at[1]]);
      for (const { to, seat } of seats) splice(draft, to, node, seat);
      if (seats.length === 0 && offer.fit) wire(draft, from, { side: 'input', node, name: offer.fit.name });
    });
  }

  addOnWire(offer: Offer, place: Pair, to: WireEnd): void {
    const patch = this.#patch;
    const seat = seatOn(patch, this.#catalog, to, offer.node, offer.definition);
    this.#addOne(offer, place, (draft, node) => seat && putOnWire(draft, to, node, seat));
  }

  replace(offer: Offer, id: string): void {
    const patch = this.#patch;
    this.#session.edit((draft) => {
      const [fresh = ''] = insert(draft, offer.part, [0, 0], this.#session.scope.value).values();
      replace(draft, patch, this.#catalog, id, fresh, offer.definition);
    });
    if (nodeOf(this.#patch, id)?.type !== nodeOf(patch, id)?.type) forgetDevice(this.#session, id);
  }

  /** How a node that nothing reads would sit on the wire into `to`, if it can. */
  seat(id: string, to: WireEnd): ReturnType<typeof seatOn> {
    const patch = this.#patch;
    const node = nodeOf(patch, id);
    const definition = definitionOf(patch, this.#catalog, id);
    const seat = node && definition && to.node !== id ? seatOn(patch, this.#catalog, to, node, definition) : undefined;
    // It may already read something that lies further down that wire.
    const loops =
      seat && node?.inputs && objection(patch, this.#catalog, { side: 'output', node: id, name: seat[1] }, to);
    return loops ? undefined : seat;
  }

  /** `onto` is the input of the wire on which a single node was dropped. */
  move(places: ReadonlyMap<string, Pair>, onto?: WireEnd): void {
    const [id = ''] = places.keys();
    const seat = onto && this.seat(id, onto);
    this.#session.edit((draft) => {
      places.forEach((at, moved) => moveNode(draft, moved, at));
      if (seat) putOnWire(draft, onto, id, seat);
    });
  }

  fits(a: WireEnd, b: WireEnd): boolean {
    return a.side !== b.side && fits(this.#patch, this.#catalog, ...inOrder(a, b));
  }

  /** `lifted` is the input from which the wire was taken. */
  join(a: WireEnd, b: WireEnd, lifted?: WireEnd): void {
    const [from, to] = inOrder(a, b);
    if (lifted?.node === to.node && lifted.name === to.name) return;
    const cause = objection(this.#patch, this.#catalog, from, to);
    if (cause) return say('warning', cause);
    const before = this.#patch;
    this.#session.edit((patch) => {
      if (lifted) disconnect(patch, lifted.node, lifted.name);
      shareInletValue(patch, before, this.#catalog, from, to);
      wire(patch, from, to);
    });
  }

  /** A wire dropped on a node's body takes the socket that is plainly meant, or else asks which. */
  joinNode(loose: WireEnd, id: string, at: Pair, lifted?: WireEnd): void {
    const patch = this.#patch;
    const node = nodeOf(patch, id);
    const definition = definitionOf(patch, this.#catalog, id);
    if (!node || !definition || id === loose.node) return;
    const values = valuesOf(node, definition);
    const ports = definition[`${opposite(loose)}s`];
    const kind = kindAt(patch, this.#catalog, loose);
    const port = portAt(patch, this.#catalog, loose);
    const candidates =
      loose.side === 'output'
        ? kind && fittingInputs(kind, definition, values)
        : port && fittingOutputs(port, definition);
    const fitting = candidates?.filter(({ name }) => isShown(node, ports[name]));
    if (!fitting?.length) return say('warning', `${nameOf(node)} has no ${opposite(loose)} that this wire fits.`);
    const join = (name: string): void => this.join(loose, { side: opposite(loose), node: id, name }, lifted);
    const meant = kind === 'any' && loose.side === 'output' ? [] : fitting.filter(({ distance }) => distance === 0);
    const shown = inputSockets(node, definition, values);
    const free = meant.find(({ name }) => shown.some((socket) => socket.name === name && !socket.wire));
    const plain =
      fitting.length === 1
        ? fitting[0]
        : loose.side === 'output'
          ? (free ?? (meant.length === 1 && isPictured(kind) && meant[0]))
          : meant.length === 1 && meant[0];
    if (plain) return join(plain.name);
    showMenu(at, {
      title: 'Wire to',
      items: fitting.map(({ name }) => ({ label: labelOf(name, ports[name]), run: () => join(name) })),
    });
  }

  unwire({ node, name }: WireEnd): void {
    this.#session.edit((patch) => disconnect(patch, node, name));
  }

  remove(): void {
    this.#session.edit((patch) => removeNodes(patch, this.#selection));
  }

  removeAndHeal(): void {
    const patch = this.#patch;
    this.#session.edit((draft) => removeAndHeal(draft, patch, this.#catalog, this.#selection));
  }

  toggleBypass(): void {
    const ids = this.#selection.filter((id) => canBypass(definitionOf(this.#patch, this.#catalog, id)));
    const bypass = ids.some((id) => !nodeOf(this.#patch, id)?.bypass);
    this.#session.edit((patch) => ids.forEach((id) => setBypass(patch, id, bypass)));
  }

  /** Files and words are work rather than settings, so they stay. */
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
    return excerpt(this.#patch, this.#selection);
  }

  /** Pasted back into this patch, they are the same nodes to presets, cues, mappings and devices. */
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
    const cut = this.#cutOf(copied);
    const moved = new Map<string, string>();
    this.#session.editAndSelect((draft) => {
      const isBack = cut !== undefined && nodesAt(before, cut.scope) === nodesAt(before, scope);
      const ids = insert(draft, part, offset, scope, isBack);
      const fresh = new Set(ids.values());
      // In another patch or another scope, the name of what fed it may be that of something else.
      for (const [old, node] of ids) {
        for (const [name, port] of Object.entries(definitionOf(part, this.#catalog, old)?.inputs ?? {})) {
          const from = sourceOf(draft, { node, name });
          const kind = from && kindAt(before, this.#catalog, from);
          if (from && !fresh.has(from.node) && (!kind || mismatch(kind, port))) disconnect(draft, node, name);
        }
      }
      if (cut) {
        for (const [old, now] of ids) {
          const boundary = definitionOf(part, this.#catalog, old)?.boundary;
          if (!isBack || now !== scope + old) moved.set(cut.scope + old, now);
          else if (boundary) restorePort(draft, cut.patch, now);
        }
        followNodes(draft, this.#session.format, moved);
        cut.ids = [...cut.ids, ...fresh];
      }
      return [...fresh];
    });
    if (cut && this.#patch !== before) for (const [from, to] of moved) carryNotes(this.#session, cut.patch, from, to);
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

  /** The last cut, if this is it and its nodes are not back yet. */
  #cutOf(copied: Patch): Cut | undefined {
    const cut = this.#cut;
    const isIt = cut?.opened === this.#session.opened.value && cut.content === canonical(copied);
    if (!isIt || cut.ids.some((id) => nodeOf(this.#patch, id))) return undefined;
    // They may be back under other ids, after an undo and a collapse.
    const present = new Set(flatten(this.#patch, this.#catalog).identities.values());
    const wasCut = (id: string): boolean => cut.ids.some((each) => id === each || id.startsWith(`${each}/`));
    const former = [...flatten(cut.patch, this.#catalog).identities];
    return former.some(([id, identity]) => wasCut(id) && present.has(identity)) ? undefined : cut;
  }

  #addOne({ part }: Offer, place: Pair, then: (draft: Patch, id: string) => void): void {
    this.#session.editAndSelect((draft) => {
      const [id = ''] = insert(draft, part, place, this.#session.scope.value).values();
      then(draft, id);
      return [id];
    });
  }
}

function opposite({ side }: WireEnd): WireEnd['side'] {
  return side === 'input' ? 'output' : 'input';
}
