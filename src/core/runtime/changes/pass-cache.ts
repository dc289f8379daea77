// Finds the passes that would draw what they drew before. Where a still picture meets a moving one, it is given a
// texture of its own, since one from the pool is soon written over.
import { append } from '../../collections';
import { keptForFrames, reads, type Binding, type Pass, type Plan } from '../../compile/plan';
import { SCREEN, type BufferSpec } from '../../node/definition';
import { Memo } from '../../node/memo';
import type { PassRenderer } from '../pass-renderer';
import type { Targets } from '../targets';

/** Such a texture is given up once it has saved nothing in this many steps and frames. */
const PATIENCE = 240;
/** In all such textures together. At most that is 512 MB. */
const MOST_CACHED_PIXELS = 2 ** 25;

/** Passes that are drawn together or not at all: the kernels of one node, or the parts of one cut. */
interface Unit {
  passes: Pass[];
  reads: string[];
  writes: string[];
  /** It is drawn whatever its inputs: it keeps state, is read back, or draws a scene. */
  restless: boolean;
  memo: Memo;
  /** One of its nodes has been evaluated, so its uniforms may have changed. */
  suspect: boolean;
  /** A buffer that it reads has changed since it was last examined. */
  outdated: boolean;
  /** A restless pass ran in the last round, and what it committed shows only now. */
  ran: boolean;
  /** The last rounds in which it had to be drawn, and in which its picture was read. */
  movedIn: number;
  neededIn: number;
}

export class PassCache {
  readonly #targets: Targets;
  readonly #renderer: PassRenderer;
  readonly #specs: (key: string) => BufferSpec;
  readonly #units = new Map<Pass, Unit>();
  readonly #places: ReadonlyMap<Pass, number>;
  readonly #lists = new WeakMap<readonly Pass[], Unit[]>();
  readonly #writers = new Map<string, Unit>();
  readonly #byNode = new Map<string, Unit[]>();
  readonly #readers = new Map<string, Unit[]>();
  /** The screen, and what frames read of a step. */
  readonly #shown: readonly string[];
  /** The buffers that have their own texture, with the last round in which that was of use. */
  readonly #useful = new Map<string, number>();
  #round = 0;

  constructor({ passes, buffers, screen }: Plan, renderer: PassRenderer) {
    this.#renderer = renderer;
    this.#targets = renderer.targets;
    this.#specs = (key) => buffers.get(key)?.spec ?? { size: screen, precision: 'byte', filter: 'nearest' };
    this.#places = new Map(passes.map((pass, place) => [pass, place]));
    const groups = new Map<string, Pass[]>();
    for (const pass of passes) append(groups, pass.group, pass);
    for (const group of groups.values()) {
      const restless = group.some((pass) => {
        const { state, readBack } = this.#specs(pass.target ?? SCREEN);
        return state || readBack || pass.drawing.kind === 'scene' || pass.when || pass.schedule !== group[0]?.schedule;
      });
      for (const members of restless ? group.map((pass) => [pass]) : [group]) this.#add(members, restless);
    }
    this.#shown = [SCREEN, ...keptForFrames(passes)];
  }

  /** That node's inputs or results may have changed. */
  uniformsChanged(node: string): void {
    for (const unit of this.#byNode.get(node) ?? []) unit.suspect = true;
  }

  /** That buffer has changed by other means than a pass. */
  bufferChanged(key: string): void {
    for (const unit of this.#readers.get(key) ?? []) unit.outdated = true;
  }

  /** Those of a step's or a frame's passes that have to be drawn, if the `wanted` buffers are to be seen too. */
  due(passes: readonly Pass[], wanted: Iterable<string>): Pass[] {
    const round = ++this.#round;
    const units = this.#unitsOf(passes);
    for (const unit of units) if (unit.restless || unit.suspect || unit.outdated) this.#examine(unit, passes);

    const due: Pass[] = [];
    /** True where a moving pass reads it. */
    const needed = new Map<string, boolean>();
    const need = (key: string, meetsMotion: boolean): void => {
      needed.set(key, meetsMotion || needed.get(key) === true);
      const writer = this.#writers.get(key);
      if (writer) writer.neededIn = round;
    };
    for (const key of wanted) need(key, false);
    for (const key of this.#shown) need(key, true);
    for (let at = units.length - 1; at >= 0; at--) {
      const unit = units[at] as Unit;
      const moves = unit.movedIn === round;
      if (!moves && unit.neededIn !== round) continue;
      if (!moves && unit.writes.filter((key) => needed.has(key) && !this.#kept(key, needed.get(key))).length === 0)
        continue;
      due.push(...unit.passes.filter((pass) => !pass.gate || passes.includes(pass)));
      if (!unit.restless || unit.ran) for (const key of unit.reads) need(key, moves);
    }
    for (const [key, usefulIn] of this.#useful) {
      if (round - usefulIn < PATIENCE) continue;
      // What it holds may be needed until it is drawn again.
      const writer = passes.find(({ target = SCREEN }) => target === key);
      if (!writer || (needed.has(key) && !due.includes(writer))) continue;
      this.#useful.delete(key);
      this.#targets.unpin(key);
    }
    return due.toSorted((a, b) => (this.#places.get(a) ?? 0) - (this.#places.get(b) ?? 0));
  }

  /** A unit takes the place of its last pass, which comes after all that it reads. */
  #unitsOf(passes: readonly Pass[]): Unit[] {
    const units =
      this.#lists.get(passes) ??
      [...new Set(passes.toReversed().map((pass) => this.#units.get(pass) as Unit))].toReversed();
    this.#lists.set(passes, units);
    return units;
  }

  #add(passes: Pass[], restless: boolean): void {
    const writes = [...new Set(passes.map(({ target }) => target ?? SCREEN))];
    const unit: Unit = {
      passes,
      writes,
      reads: [...new Set(passes.flatMap(reads))].filter((key) => !writes.includes(key)),
      restless,
      memo: new Memo(),
      suspect: true,
      outdated: true,
      ran: false,
      movedIn: 0,
      neededIn: 0,
    };
    const bound = passes.flatMap(({ node, gate, bindings }): Pick<Binding, 'node'>[] => [
      { node },
      ...(gate ? [gate] : []),
      ...bindings.filter(({ source }) => source !== 'buffer'),
    ]);
    for (const pass of passes) this.#units.set(pass, unit);
    for (const node of new Set(bound.map((binding) => binding.node))) append(this.#byNode, node, unit);
    for (const key of writes) this.#writers.set(key, unit);
    for (const key of unit.reads) append(this.#readers, key, unit);
  }

  /** If its picture changes in this round, its readers are told. */
  #examine(unit: Unit, listed: readonly Pass[]): void {
    const { passes } = unit;
    let changes = unit.outdated;
    if (unit.restless) {
      const runs = this.#renderer.runs(passes[0] as Pass);
      changes = runs || unit.ran;
      unit.ran = runs;
    } else if (unit.suspect) {
      const drawn = passes.length > 1 ? passes.filter((pass) => !pass.gate || listed.includes(pass)) : passes;
      if (unit.memo.differs(drawn.flatMap((pass) => [pass, ...this.#renderer.valuesOf(pass)]))) changes = true;
    }
    unit.suspect = unit.outdated = false;
    if (changes) for (const key of unit.writes) this.bufferChanged(key);
    if (changes || unit.restless) unit.movedIn = this.#round;
  }

  /** Whether a still buffer is there to be read, and will stay so. */
  #kept(key: string, meetsMotion = false): boolean {
    const targets = this.#targets;
    const isNew = meetsMotion && !targets.isAlone(key) && this.#hasRoomFor(key);
    if (isNew) targets.pin(key, this.#specs(key));
    if (isNew || this.#useful.has(key)) this.#useful.set(key, this.#round);
    return targets.isAlone(key) && targets.holds(key);
  }

  #hasRoomFor(key: string): boolean {
    const specs = [key, ...this.#useful.keys()].map(this.#specs);
    const pixels = specs.reduce((sum, { size, layers = 1 }) => sum + size[0] * size[1] * layers, 0);
    return pixels <= MOST_CACHED_PIXELS && Math.max(...this.#specs(key).size) <= this.#renderer.limits.textureSide;
  }
}
