// Skips the passes that would draw what they drew before. A still buffer that a changing pass reads is pinned: it gets
// a texture of its own, since one from the pool is soon overwritten. A round is one step or one frame.
import { append } from '../../collections';
import { screenBuffer, stepBuffersReadByFrames, reads, type Binding, type Pass, type Plan } from '../../compile/plan';
import { SCREEN, type BufferSpec } from '../../node/definition';
import { Memo } from '../../node/memo';
import type { PassRenderer } from '../pass-renderer';
import type { Targets } from '../targets';

/** A buffer is unpinned once it has saved no drawing for this many rounds. */
const UNPIN_AFTER_ROUNDS = 240;
/** The limit for all pinned textures together. At most that is 512 MB. */
const MAX_PINNED_PIXELS = 2 ** 25;

/** Passes that are drawn together or not at all: the kernels of one node, or the parts of one cut. */
interface Unit {
  passes: Pass[];
  reads: string[];
  writes: string[];
  /** The unit cannot be cached, for instance because it keeps state or is read back. */
  uncacheable: boolean;
  /** It draws a scene, which a headset may need in any round, though no node has been evaluated. */
  drawsScene: boolean;
  memo: Memo;
  /** One of its nodes has been evaluated, so its uniforms may have changed. */
  uniformsDirty: boolean;
  /** A buffer that it reads has changed since it was last examined. */
  buffersDirty: boolean;
  /** For an uncacheable unit: it ran in the last round, so what it committed becomes visible only in this one. */
  ranLastRound: boolean;
  /** The last round in which its picture changed, so that it had to be drawn. */
  changedIn: number;
  /** The last round in which its picture was read. */
  neededIn: number;
}

export class PassCache {
  readonly #targets: Targets;
  readonly #renderer: PassRenderer;
  readonly #specOf: (key: string) => BufferSpec;
  readonly #units = new Map<Pass, Unit>();
  readonly #passIndices: ReadonlyMap<Pass, number>;
  readonly #unitsByList = new WeakMap<readonly Pass[], Unit[]>();
  readonly #writers = new Map<string, Unit>();
  readonly #unitsByNode = new Map<string, Unit[]>();
  readonly #readers = new Map<string, Unit[]>();
  /** The buffers that are always needed: the screen, and those that a step writes and a frame reads. */
  readonly #alwaysNeeded: readonly string[];
  /** The pinned buffers, each with the last round in which pinning was of use. */
  readonly #pinned = new Map<string, number>();
  #round = 0;

  constructor({ passes, buffers, screen }: Plan, renderer: PassRenderer) {
    this.#renderer = renderer;
    this.#targets = renderer.targets;
    this.#specOf = (key) => buffers.get(key)?.spec ?? screenBuffer(screen);
    this.#passIndices = new Map(passes.map((pass, index) => [pass, index]));
    const groups = new Map<string, Pass[]>();
    for (const pass of passes) append(groups, pass.group, pass);
    for (const group of groups.values()) {
      const uncacheable = group.some((pass) => {
        const { state, readBack } = this.#specOf(pass.target ?? SCREEN);
        return state || readBack || pass.when || pass.schedule !== group[0]?.schedule;
      });
      for (const members of uncacheable ? group.map((pass) => [pass]) : [group]) this.#add(members, uncacheable);
    }
    this.#alwaysNeeded = [SCREEN, ...stepBuffersReadByFrames(passes)];
  }

  /** Called when a node's inputs or results may have changed. */
  uniformsChanged(node: string): void {
    for (const unit of this.#unitsByNode.get(node) ?? []) unit.uniformsDirty = true;
  }

  /** Marks the units that read a buffer as out of date. */
  bufferChanged(key: string): void {
    for (const unit of this.#readers.get(key) ?? []) unit.buffersDirty = true;
  }

  /**
   * Returns those of a step's or a frame's passes that have to be drawn, for the outputs and for the `wanted` buffers.
   */
  due(passes: readonly Pass[], wanted: Iterable<string>): Pass[] {
    const round = ++this.#round;
    const units = this.#unitsOf(passes);
    for (const unit of units)
      if (unit.uncacheable || unit.drawsScene || unit.uniformsDirty || unit.buffersDirty) this.#examine(unit, passes);

    const due: Pass[] = [];
    /** The buffers that this round needs, each with whether a changing pass reads it. */
    const needed = new Map<string, boolean>();
    const need = (key: string, hasChangingReader: boolean): void => {
      needed.set(key, hasChangingReader || needed.get(key) === true);
      const writer = this.#writers.get(key);
      if (writer) writer.neededIn = round;
    };
    for (const key of wanted) need(key, false);
    for (const key of this.#alwaysNeeded) need(key, true);
    for (let at = units.length - 1; at >= 0; at--) {
      const unit = units[at] as Unit;
      const changes = unit.changedIn === round;
      if (!changes && unit.neededIn !== round) continue;
      if (
        !changes &&
        unit.writes.filter((key) => needed.has(key) && !this.#ensureCached(key, needed.get(key))).length === 0
      )
        continue;
      due.push(...unit.passes.filter((pass) => !pass.gate || passes.includes(pass)));
      if (!unit.uncacheable || unit.ranLastRound) for (const key of unit.reads) need(key, changes);
    }
    for (const [key, usefulIn] of this.#pinned) {
      if (round - usefulIn < UNPIN_AFTER_ROUNDS) continue;
      // A buffer that is needed can be unpinned only in a round that draws it again.
      const writer = passes.find(({ target = SCREEN }) => target === key);
      if (!writer || (needed.has(key) && !due.includes(writer))) continue;
      this.#pinned.delete(key);
      this.#targets.unpin(key);
    }
    return due.toSorted((a, b) => (this.#passIndices.get(a) ?? 0) - (this.#passIndices.get(b) ?? 0));
  }

  /** Orders each unit by its last pass, which comes after everything that the unit reads. */
  #unitsOf(passes: readonly Pass[]): Unit[] {
    const units =
      this.#unitsByList.get(passes) ??
      [...new Set(passes.toReversed().map((pass) => this.#units.get(pass) as Unit))].toReversed();
    this.#unitsByList.set(passes, units);
    return units;
  }

  #add(passes: Pass[], uncacheable: boolean): void {
    const writes = [...new Set(passes.map(({ target }) => target ?? SCREEN))];
    const unit: Unit = {
      passes,
      writes,
      reads: [...new Set(passes.flatMap(reads))].filter((key) => !writes.includes(key)),
      uncacheable,
      drawsScene: passes.some(({ drawing }) => drawing.kind === 'scene'),
      memo: new Memo(),
      uniformsDirty: true,
      buffersDirty: true,
      ranLastRound: false,
      changedIn: 0,
      neededIn: 0,
    };
    const bound = passes.flatMap(({ node, gate, bindings }): Pick<Binding, 'node'>[] => [
      { node },
      ...(gate ? [gate] : []),
      ...bindings.filter(({ source }) => source !== 'buffer'),
    ]);
    for (const pass of passes) this.#units.set(pass, unit);
    for (const node of new Set(bound.map((binding) => binding.node))) append(this.#unitsByNode, node, unit);
    for (const key of writes) this.#writers.set(key, unit);
    for (const key of unit.reads) append(this.#readers, key, unit);
  }

  /** Works out whether the unit's picture changes in this round, and if so marks its readers as out of date. */
  #examine(unit: Unit, listed: readonly Pass[]): void {
    const { passes } = unit;
    let changes = unit.buffersDirty;
    if (unit.uncacheable) {
      const runs = this.#renderer.isEnabled(passes[0] as Pass);
      changes = runs || unit.ranLastRound;
      unit.ranLastRound = runs;
    } else if (unit.uniformsDirty || unit.drawsScene) {
      const drawn = passes.length > 1 ? passes.filter((pass) => !pass.gate || listed.includes(pass)) : passes;
      if (unit.memo.differs(drawn.flatMap((pass) => [pass, ...this.#renderer.valuesOf(pass)]))) changes = true;
    }
    unit.uniformsDirty = unit.buffersDirty = false;
    if (changes) for (const key of unit.writes) this.bufferChanged(key);
    if (changes || unit.uncacheable) unit.changedIn = this.#round;
  }

  /**
   * Returns whether an unchanged buffer still holds its picture, in a texture that nothing else overwrites. Also pins
   * the buffer if a changing pass reads it.
   */
  #ensureCached(key: string, hasChangingReader = false): boolean {
    const targets = this.#targets;
    const shouldPin = hasChangingReader && !targets.hasOwnTexture(key) && this.#hasRoomFor(key);
    if (shouldPin) targets.pin(key, this.#specOf(key));
    if (shouldPin || this.#pinned.has(key)) this.#pinned.set(key, this.#round);
    return targets.hasOwnTexture(key) && targets.holds(key);
  }

  #hasRoomFor(key: string): boolean {
    const specs = [key, ...this.#pinned.keys()].map(this.#specOf);
    const pixels = specs.reduce((sum, { size, layers = 1 }) => sum + size[0] * size[1] * layers, 0);
    return pixels <= MAX_PINNED_PIXELS && Math.max(...this.#specOf(key).size) <= this.#renderer.limits.textureSide;
  }
}
