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

/** One gesture. Two of the same kind are told apart by identity. */
export interface Holder {
  /** As the inspector shows it. */
  name: string;
  /** Its value is stored in the patch once it has come to rest. */
  stores?: boolean;
  /** Its value follows from the patch, and is set again whenever that opens. */
  isDerived?: boolean;
}

interface Held {
  holder: Holder;
  value: PlainValue | undefined;
  /** The parameter as the patch last had it. */
  basis: { kind: Port['kind'] | undefined; stored: string };
}

export class LiveValues {
  patch: Patch = emptyPatch();
  /** A value that only recompiling can show has changed. */
  recompiles = false;
  readonly #catalog: Catalog;
  readonly #held = new Map<string, Held>();
  readonly #byNode = new Map<string, Values>();
  readonly #changedNodes = new Set<string>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Nothing for what cannot be performed, such as a file, or is not there. */
  port(address: string): Port | undefined {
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

  /** The addresses whose values differ from what is stored. */
  changed(): string[] {
    return [...this.#held.keys()].filter((address) => this.differs(address));
  }

  differs(address: string): boolean {
    return this.port(address) !== undefined && String(this.value(address)) !== String(this.stored(address));
  }

  /** A new object whenever one of them has changed. */
  liveValuesOf(node: string): Values | undefined {
    return this.#byNode.get(node);
  }

  takeChanged(): string[] {
    const nodes = [...this.#changedNodes];
    this.#changedNodes.clear();
    return nodes;
  }

  claim(address: string, holder: Holder): void {
    if (this.port(address))
      this.#held.set(address, { holder, value: this.#held.get(address)?.value, basis: this.#basisOf(address) });
  }

  /** Does nothing if a later gesture has taken the parameter. */
  write(address: string, holder: Holder, value: PlainValue): void {
    const entry = this.#held.get(address);
    if (entry?.holder !== holder || entry.value === value) return;
    entry.value = value;
    this.#publish(address, value);
  }

  /** Back to the stored value. Whatever was moving it has lost it too. */
  release(address: string): void {
    if (this.#held.delete(address)) this.#publish(address, undefined);
  }

  releaseAll(): void {
    for (const address of this.#held.keys()) this.release(address);
  }

  /**
   * Changing a stored value is a gesture too, and the latest. A value goes with a node that moves, and waits for one
   * that is deleted to be undone. Returns the new addresses of those that have moved.
   */
  follow(patch: Patch, moves: NodeMoves): Map<string, readonly string[]> {
    this.patch = patch;
    const moved = new Map<string, readonly string[]>();
    for (const [address, { basis }] of this.#held) {
      const port = this.port(address);
      const now = port ? [] : moves.address(address).filter((each) => this.port(each));
      if (now.length > 0) moved.set(address, now);
      if (!port) continue;
      const stored = String(this.stored(address));
      if (basis.kind !== port.kind || (stored !== basis.stored && stored !== String(this.value(address))))
        this.release(address);
    }
    rekey(this.#held, moved);
    for (const [address, held] of this.#held)
      if (this.port(address)) this.#held.set(address, { ...held, basis: this.#basisOf(address) });
    // Rewiring a subpatch changes what its inputs come to.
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

  /** Every node, those inside subpatches too. */
  ids(): string[] {
    return Object.keys({ ...this.patch.nodes, ...flatten(this.patch, this.#catalog).nodes });
  }

  /** The inputs that an address comes to: itself, or those inside a subpatch. */
  reached(address: string): readonly string[] {
    return flatten(this.patch, this.#catalog).aliases.get(address) ?? [address];
  }

  /** The present values of those parameters that are there, as a patch stores them. */
  capture(addresses: readonly string[]): Record<string, unknown> {
    return Object.fromEntries(
      addresses.filter((address) => this.port(address)).map((address) => [address, this.written(address)]),
    );
  }

  /** The present value, as a patch stores it. */
  written(address: string): unknown {
    const value = this.value(address);
    return typeof value === 'object' && value.length === 4 ? storedColour(value as Colour) : value;
  }

  #basisOf(address: string): Held['basis'] {
    return { kind: this.port(address)?.kind, stored: String(this.stored(address)) };
  }

  #publish(address: string, value: PlainValue | undefined): void {
    if (this.port(address)?.rate === 'structural') return void (this.recompiles = true);
    for (const inner of this.reached(address)) {
      const { node, param } = splitAddress(inner);
      const port = this.port(inner);
      const { [param]: _, ...others } = this.#byNode.get(node) ?? {};
      // One inlet may feed inputs of different kinds and ranges.
      const taken = value === undefined || inner === address || !port ? value : readParam(port, value).value;
      this.#byNode.set(node, taken === undefined ? others : { ...others, [param]: taken });
      this.#changedNodes.add(node);
    }
  }
}
