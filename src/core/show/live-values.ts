// The values that lie over a patch's stored ones, and who holds each. The latest gesture to start holds a parameter.
import { produce } from 'immer';
import { definitionOf } from '../compile/definitions';
import { flatten } from '../compile/flatten';
import type { Catalog } from '../node/definition';
import { readParam } from '../node/params';
import type { Port } from '../node/ports';
import { storedColour, type Colour, type PlainValue, type Values } from '../node/values';
import { setParam } from '../patch/edits';
import { emptyPatch, nodeOf, splitAddress, type Patch } from '../patch/schema';
import { rekey, type NodeMoves } from './moved';

/** The gesture that holds a parameter. Holders are compared by reference, so two may have the same name. */
export interface Holder {
  /** As the inspector shows it. */
  name: string;
  /** Whether the value is stored in the patch once it stops changing. */
  stores?: boolean;
  /** Whether the value follows from the patch, and so is set again whenever the patch opens. */
  isDerived?: boolean;
  /** Whether it is a track of the timeline. Its values are never stored, and only a person can take them over. */
  isTrack?: boolean;
  /** Whether the patch itself began the gesture, as it does a cue's fade. It leaves a track's parameter alone. */
  yieldsToTracks?: boolean;
}

interface HeldValue {
  holder: Holder;
  value: PlainValue | undefined;
  /** The parameter's kind and stored value when last seen, by which `follow` detects an edit to it. */
  basis: { kind: Port['kind'] | undefined; stored: string };
  /** For a speed: how many cycles it has added up to, if its holder knows. */
  travel?: number;
}

/** A parameter, and the inputs that it sets. An input has a `port` if that is not the parameter's own. */
interface ParameterRoute {
  port: Port | undefined;
  inputs: { node: string; param: string; port: Port | undefined }[];
}

export class LiveValues {
  patch: Patch = emptyPatch();
  /** Whether a structural value has changed, which takes a compile to show. */
  needsCompile = false;
  readonly #catalog: Catalog;
  readonly #held = new Map<string, HeldValue>();
  readonly #byNode = new Map<string, Values>();
  readonly #changedNodes = new Set<string>();
  /** By address, for those that have been written to. Tracks write hundreds in every frame. */
  readonly #routes = new Map<string, ParameterRoute>();
  /** By node: the held value that sets its speed, if that has given a `travel`. */
  readonly #speeds = new Map<string, HeldValue>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Returns undefined if the parameter does not exist or cannot be performed, as a file cannot. */
  port(address: string): Port | undefined {
    return this.#routes.get(address)?.port ?? this.#findPort(address);
  }

  #findPort(address: string): Port | undefined {
    const { node, param } = splitAddress(address);
    const inputs = definitionOf(this.patch, this.#catalog, node)?.inputs ?? {};
    const port = Object.hasOwn(inputs, param) ? inputs[param] : undefined;
    if (port?.kind === 'text' && port.code) return undefined;
    return port && !['any', 'asset', 'points', 'rule', 'layout', 'scene'].includes(port.kind) ? port : undefined;
  }

  stored(address: string): PlainValue {
    const { node, param } = splitAddress(address);
    const port = this.port(address);
    return port ? (readParam(port, nodeOf(this.patch, node)?.params?.[param]).value as PlainValue) : 0;
  }

  value(address: string): PlainValue {
    return this.#held.get(address)?.value ?? this.stored(address);
  }

  holder(address: string): Holder | undefined {
    return this.#held.get(address)?.holder;
  }

  /** The values of the nodes in a scope, by their addresses within it. */
  within(scope: string): Map<string, PlainValue> {
    const values = new Map<string, PlainValue>();
    for (const [address, { value }] of this.#held)
      if (value !== undefined && address.startsWith(scope)) values.set(address.slice(scope.length), value);
    return values;
  }

  heldBy(holder: Holder): string[] {
    return [...this.#held].flatMap(([address, held]) => (held.holder === holder ? address : []));
  }

  /** The addresses whose values differ from what is stored. */
  changed(): string[] {
    return [...this.#held.keys()].filter((address) => this.differs(address));
  }

  /** Those of them that could be stored, which are all but the tracks'. */
  unstored(): string[] {
    return [...this.#held].flatMap(([address, { holder }]) =>
      !holder.isTrack && this.differs(address) ? address : [],
    );
  }

  differs(address: string): boolean {
    return this.port(address) !== undefined && String(this.value(address)) !== String(this.stored(address));
  }

  /** A node's live values. The result is a new object whenever one of them has changed. */
  liveValuesOf(node: string): Values | undefined {
    return this.#byNode.get(node);
  }

  takeChanged(): string[] {
    const nodes = [...this.#changedNodes];
    this.#changedNodes.clear();
    return nodes;
  }

  travelOf(node: string): number | undefined {
    return this.#speeds.get(node)?.travel;
  }

  claim(address: string, holder: Holder): void {
    const held = this.#held.get(address);
    if (!this.port(address) || (holder.yieldsToTracks && held?.holder.isTrack)) return;
    if (held) held.travel = undefined;
    this.#held.set(address, { holder, value: held?.value, basis: this.#basisOf(address) });
  }

  /** Sets how far a speed has taken its node's phase, in cycles. Does nothing if a later gesture has taken it. */
  writeTravel(address: string, holder: Holder, cycles: number | undefined): void {
    const entry = this.#held.get(address);
    if (entry?.holder !== holder || entry.travel === cycles) return;
    entry.travel = cycles;
    for (const { node, param } of this.#routeOf(address).inputs) {
      if (param === 'speed') this.#speeds.set(node, entry);
      this.#changedNodes.add(node);
    }
  }

  /** Does nothing if a later gesture has taken the parameter. */
  write(address: string, holder: Holder, value: PlainValue): void {
    const entry = this.#held.get(address);
    if (entry?.holder !== holder || entry.value === value) return;
    entry.value = value;
    this.#publish(address, value);
  }

  /** Returns a parameter to its stored value. Its holder can no longer write to it. */
  release(address: string): void {
    const held = this.#held.get(address);
    if (!held) return;
    held.travel = undefined;
    this.#held.delete(address);
    this.#publish(address, undefined);
  }

  releaseAll({ keepsTracks = false } = {}): void {
    for (const [address, { holder }] of this.#held) if (!(keepsTracks && holder.isTrack)) this.release(address);
  }

  /**
   * Switches to an edited patch. Editing a stored value counts as the latest gesture, so it releases the live one. A
   * live value follows a node that moves, and is kept for a deleted node in case of an undo. Returns the new addresses
   * of the values that have moved, by their old ones.
   */
  follow(patch: Patch, moves: NodeMoves): Map<string, readonly string[]> {
    this.patch = patch;
    this.#routes.clear();
    const moved = new Map<string, readonly string[]>();
    for (const [address, { basis }] of this.#held) {
      const port = this.port(address);
      const newAddresses = port ? [] : moves.address(address).filter((each) => this.port(each));
      if (newAddresses.length > 0) moved.set(address, newAddresses);
      if (!port) continue;
      const stored = String(this.stored(address));
      if (basis.kind !== port.kind || (stored !== basis.stored && stored !== String(this.value(address))))
        this.release(address);
    }
    rekey(this.#held, moved);
    for (const [address, held] of this.#held)
      if (this.port(address)) this.#held.set(address, { ...held, basis: this.#basisOf(address), travel: undefined });
    this.#speeds.clear();
    // Publish everything again, since rewiring a subpatch changes which inputs its inlets feed.
    for (const node of this.#byNode.keys()) this.#changedNodes.add(node);
    this.#byNode.clear();
    for (const [address, { value }] of this.#held)
      if (this.port(address) && this.port(address)?.rate !== 'structural') this.#publish(address, value);
    return moved;
  }

  /** The patch with those live values that need compiling. */
  compilable(): Patch {
    return produce(this.patch, (draft: Patch) => {
      for (const address of this.changed()) {
        const { node, param } = splitAddress(address);
        if (this.port(address)?.rate === 'structural') setParam(draft, node, param, this.value(address));
      }
    });
  }

  /** The ids of all nodes, including those inside subpatches. */
  ids(): string[] {
    return Object.keys({ ...this.patch.nodes, ...flatten(this.patch, this.#catalog).nodes });
  }

  /** The inputs that an address sets: itself, or for a subpatch's inlet, the inputs that it feeds. */
  resolve(address: string): readonly string[] {
    return flatten(this.patch, this.#catalog).aliases.get(address) ?? [address];
  }

  /** The current values of those of the parameters that exist, in the form that a patch stores. */
  capture(addresses: readonly string[]): Record<string, unknown> {
    return Object.fromEntries(
      addresses.filter((address) => this.port(address)).map((address) => [address, this.storedForm(address)]),
    );
  }

  /** The current value, in the form that a patch stores. */
  storedForm(address: string): unknown {
    const value = this.value(address);
    return typeof value === 'object' && value.length === 4 ? storedColour(value as Colour) : value;
  }

  #basisOf(address: string): HeldValue['basis'] {
    return { kind: this.port(address)?.kind, stored: String(this.stored(address)) };
  }

  #routeOf(address: string): ParameterRoute {
    const known = this.#routes.get(address);
    if (known) return known;
    const inputs = this.resolve(address).map((inner) => ({
      ...splitAddress(inner),
      port: inner === address ? undefined : this.port(inner),
    }));
    const route = { port: this.port(address), inputs };
    this.#routes.set(address, route);
    return route;
  }

  #publish(address: string, value: PlainValue | undefined): void {
    const route = this.#routeOf(address);
    if (route.port?.rate === 'structural') return void (this.needsCompile = true);
    for (const { node, param, port } of route.inputs) {
      const values = { ...this.#byNode.get(node) };
      // One inlet may feed inputs of different kinds and ranges.
      if (value === undefined) delete values[param];
      else values[param] = port ? readParam(port, value).value : value;
      this.#byNode.set(node, values);
      this.#changedNodes.add(node);
    }
  }
}
