// Runs a plan's passes on the GPU.
import {
  positionsOf,
  type Binding,
  type MergedScatter,
  type Pass,
  type Plan,
  type DeviceLimits,
} from '../compile/plan';
import { postOrder } from '../compile/post-order';
import { splitBufferKey } from '../compile/term';
import { SCREEN, type Readback } from '../node/definition';
import type { Value, Values } from '../node/values';
import type { Gpu, Texture, Target } from './gpu';
import type { Instances } from './instances';
import { PictureTextures } from './pictures';
import { Programs } from './programs';
import { Readbacks } from './readbacks';
import { slopeInto } from './slope';
import { Targets } from './targets';

/** For a preview: the main renderer, whose buffers and pictures it reads, and the callback for what it reads back. */
interface PreviewSource {
  mainRenderer: PassRenderer;
  receive(data: Readback): void;
}

/** Merged dots are both drawn at the larger's size, which is worth it only if that is at most this many times the other's. */
const MAX_MERGED_SIZE_RATIO = 2;

type Scatter = Extract<Pass['drawing'], { kind: 'scatter' }>;

export class PassRenderer {
  /** Called whenever one node's passes are over and another's begin. */
  betweenNodes: (() => void) | undefined;
  /** Each is called before a live frame draws anything, to take what it has read back. */
  readonly collectors = new Set<() => void>();
  /** The same, for this renderer's previews. */
  collectPreviews: (() => void) | undefined;
  /** Returns the keys of the buffers that previews are waiting to read. */
  previewedBuffers: (() => Iterable<string>) | undefined;
  /** While set, wraps each draw so as to time it. */
  timed: ((pass: Pass, draw: () => void) => void) | undefined;
  /** How many passes it has drawn. */
  draws = 0;
  readonly programs: Programs;
  readonly targets: Targets;
  readonly pictures: PictureTextures;
  readonly readbacks: Readbacks;
  readonly #gpu: Gpu;
  readonly #instances: Pick<Instances, 'get'>;
  readonly #preview: PreviewSource | undefined;
  #lastNode = '';
  #correction: Values = {};
  /** The commit has drawn the screen too, and nothing that the screen's own pass depends on has changed since. */
  #isScreenDrawn = false;

  constructor(gpu: Gpu, instances: Pick<Instances, 'get'>, preview?: PreviewSource) {
    this.#preview = preview;
    this.#gpu = gpu;
    this.#instances = instances;
    this.programs = new Programs(gpu);
    this.targets = new Targets(
      gpu,
      ({ node, key }) => instances.get(node)?.process?.supply?.(splitBufferKey(key).name) as Target | undefined,
    );
    this.readbacks = new Readbacks(gpu);
    this.pictures = preview?.mainRenderer.pictures ?? new PictureTextures(gpu);
  }

  get limits(): DeviceLimits {
    return this.#gpu.limits;
  }

  /** Gives the plan its textures, and returns the nodes whose state has had to start again. */
  adopt(plan: Plan, survives: (identity: string) => boolean): Set<string> {
    this.#isScreenDrawn = false;
    this.readbacks.clear();
    return this.targets.adopt(plan, survives);
  }

  /** Takes what has been read back. A read waits behind whatever has been submitted, so this comes before any drawing. */
  beginFrame(): void {
    this.readbacks.collect(false);
    this.collectPreviews?.();
    for (const collect of this.collectors) collect();
  }

  /** Sets the uniforms of the screen pass's warp, mask and fader. */
  setCorrection(values: Values): void {
    this.#correction = values;
    this.#isScreenDrawn = false;
  }

  /**
   * With `mayLag`, a pass may draw an earlier picture while it compiles. While passes are being timed, one that is not
   * due, or that another has drawn, counts as taking no time.
   */
  drawDue({ listed, due }: { listed: readonly Pass[]; due: readonly Pass[] }, mayLag = false): void {
    const drawn: Pass[] = [];
    for (let at = 0; at < due.length; at++) {
      const pass = due[at] as Pass;
      const next = due[at + 1];
      if (pass.target === undefined && this.#isScreenDrawn) continue;
      drawn.push(pass);
      if (pass.merged && next && this.#isWorthMerging(pass.merged, next)) {
        at++;
        this.#drawAs(pass, () => this.#drawMerged(pass.merged as Pass, next));
      } else this.draw(pass, mayLag && pass.schedule === 'frame');
    }
    for (const pass of this.timed ? listed : []) if (!drawn.includes(pass)) this.timed?.(pass, () => {});
  }

  /** Copies the cached screen, if there is one, to the canvas, which loses its contents once they have been shown. */
  showCachedScreen(): void {
    const cached = this.targets.reading(SCREEN);
    if (cached) this.#gpu.show(cached);
  }

  /** Returns the passes that the outputs need at the current values, in running order. */
  neededPasses({ passes }: Pick<Plan, 'passes'>): readonly Pass[] {
    if (!passes.some((pass) => pass.gate)) return passes;
    const needs = (pass: Pass): Pass[] =>
      pass.needs.flatMap((index) => passes[index] ?? []).filter((need) => this.isGateOpen(need));
    const needed = new Set(
      postOrder(
        passes.filter(
          ({ reason, group }) =>
            reason === 'output' || reason === 'reading' || this.#instances.get(group)?.node.definition.sink,
        ),
        needs,
      ),
    );
    return passes.filter((pass) => needed.has(pass));
  }

  isGateOpen({ gate }: Pass): boolean {
    const instance = gate && this.#instances.get(gate.node);
    if (gate && instance?.process?.isNeeded) return instance.process.isNeeded(gate.input);
    const port = instance?.node.definition.inputs[gate?.input ?? ''];
    return instance && port?.kind === 'field' ? (port.needed?.(instance.inputs) ?? true) : true;
  }

  draw(pass: Pass, mayLag = false): void {
    this.#drawAs(pass, () => this.#draw(pass, mayLag));
  }

  clearScreen(): void {
    this.#gpu.clear(undefined);
  }

  dispose(): void {
    this.readbacks.clear();
    this.targets.dispose();

    this.programs.keepOnly([]);
  }

  #drawAs(pass: Pass, draw: () => void): void {
    if (pass.node !== this.#lastNode) this.betweenNodes?.();
    this.#lastNode = pass.node;
    if (this.timed) this.timed(pass, draw);
    else draw();
  }

  #isWorthMerging({ secondTarget, widths: { inputs, pixels } }: MergedScatter, next: Pass): boolean {
    const sides = inputs.map(([node, input]) =>
      Math.max(2, 1 + pixels * Number(this.#instances.get(node)?.inputs[input])),
    );
    return (
      next.target === secondTarget &&
      next.drawing.kind === 'scatter' &&
      Math.max(...sides) <= MAX_MERGED_SIZE_RATIO * Math.min(...sides)
    );
  }

  #drawMerged(merged: Pass, second: Pass): void {
    this.draws++;
    const program = this.programs.of(merged);
    for (const binding of merged.bindings) program.set(binding.uniform, this.#valueOf(binding, merged));
    const targets = [merged, second].map((pass) => this.#scatterTarget(pass));
    program.draw(targets[0], 0, (merged.drawing as Scatter).vertices, targets[1]);
  }

  /** Returns the texture that a scatter adds to, emptied if it is the first to write there. */
  #scatterTarget({ target: key = SCREEN, drawing, schedule }: Pass): Target | undefined {
    if (!(drawing as Scatter).clears) return this.targets.reading(key);
    const target = this.targets.writing(key);
    if (target) this.#gpu.clear(target);
    this.targets.markWritten(key, schedule === 'commit');
    return target;
  }

  #draw(pass: Pass, mayLag: boolean): void {
    if (!this.isEnabled(pass)) return;
    this.draws++;
    const results = this.#instances.get(pass.node)?.results ?? {};
    const program = this.programs.of(pass);
    const { target: key = SCREEN, drawing } = pass;
    const scatter = drawing.kind === 'scatter' ? drawing : undefined;
    const fill = drawing.kind === 'fill' ? drawing : undefined;
    const readsCommitted = pass.showsFeedback && key === SCREEN;
    for (let runs = fill?.repeat ? Number(results[fill.repeat]) : 1; runs > 0; runs--) {
      for (const binding of pass.bindings) program.set(binding.uniform, this.#valueOf(binding, pass, readsCommitted));
      const target = scatter ? this.#scatterTarget(pass) : this.targets.writing(key);
      if (!target) return key === SCREEN ? program.draw(undefined) : undefined;
      const screen = pass.secondTarget === SCREEN ? this.targets.writing(SCREEN) : undefined;
      if (mayLag && program.drawWithoutWaiting) program.drawWithoutWaiting(target);
      else program.draw(target, Number(results[fill?.layer ?? ''] ?? 0), scatter?.vertices, screen);
      if (!scatter) this.targets.markWritten(key, pass.schedule === 'commit');
      if (screen) {
        this.targets.markWritten(SCREEN, false);
        this.#isScreenDrawn = true;
      }
      if (pass.reason !== 'reading' || (scatter && !scatter.clears)) continue;
      const name = splitBufferKey(key).name;
      const deliver = (data: Readback): void => this.#instances.get(pass.node)?.process?.receive?.(name, data);
      this.readbacks.request(key, target, this.#preview?.receive ?? deliver);
    }
  }

  /** Returns false while the pass's node has switched it off. */
  isEnabled({ node, when }: Pass): boolean {
    return !when || Boolean(this.#instances.get(node)?.results[when]);
  }

  /** Returns everything that a pass's picture depends on, except buffers. */
  valuesOf(pass: Pass): unknown[] {
    const { node, bindings, drawing } = pass;
    const { repeat = '', layer = '' } = drawing.kind === 'fill' ? drawing : {};
    const results = this.#instances.get(node)?.results ?? {};
    const values = bindings.map((binding) => {
      const feed = binding.source === 'picture' && this.#instances.get(binding.node)?.process?.feeds?.[binding.name];
      return feed ? this.pictures.versionToken(feed) : binding.source !== 'buffer' && this.#valueOf(binding, pass);
    });
    const version = drawing.kind === 'scene' && this.programs.of(pass).versionOf?.(values);
    return version ? [version] : [results[repeat], results[layer], ...values];
  }

  #valueOf({ node, source, name }: Binding, pass: Pass, readsCommitted = false): Value | Texture | undefined {
    const instance = this.#instances.get(node);
    switch (source) {
      case 'input':
        return instance?.inputs[name];
      case 'turn': {
        const radians = (Number(instance?.inputs[name]) * Math.PI) / 180;
        return [Math.cos(radians), Math.sin(radians)];
      }
      case 'depth':
        return instance?.node.depths[name];
      case 'motion':
        return instance?.motion;
      case 'motionAcross':
        return instance?.motionAcross;
      case 'slope':
        return instance && slopeInto(instance, name, this.#instances);
      case 'result':
        return instance?.results[name];
      case 'correction':
        return this.#correction[name];
      case 'buffer':
        if (readsCommitted) return this.targets.latest(name);
        return this.targets.reading(name) ?? this.#preview?.mainRenderer.targets.reading(name);
      case 'picture': {
        const feed = instance?.process?.feeds?.[name];
        return feed
          ? this.pictures.of(feed)
          : (instance?.process?.supply?.(name, positionsOf(pass)?.node) as Texture | undefined);
      }
    }
  }
}
