// Compiles the latest patch, and hands over its plan once all of its programs have drawn. Until then, the last good
// plan keeps running.
import { compile, type CompileOptions, type ExtraOutputs } from '../compile/compile';
import type { Diagnostic } from '../compile/diagnostics';
import type { OutputCorrection } from '../compile/output-correction';
import type { Plan } from '../compile/plan';
import { updateValues } from '../compile/update-values';
import type { Catalog } from '../node/definition';
import type { Values } from '../node/values';
import type { Patch } from '../patch/schema';
import type { Programs } from './programs';
import { ShaderValidation } from './shader-validation';

export class Planner {
  /** The diagnostics of the latest patch, whether or not it runs yet. */
  diagnostics: readonly Diagnostic[] = [];
  readonly #catalog: Catalog;
  readonly #programs: Programs;
  readonly #options: CompileOptions;
  readonly #faults = new Map<string, string>();
  readonly #validation = new ShaderValidation();
  readonly #needs = new Map<string, Values>();
  readonly #extraOutputs = new Map<string, ExtraOutputs>();
  #needsFullCompile = false;
  #queuedPatch: Patch | undefined;
  #latest: Plan | undefined;
  #awaitsPrograms = false;

  constructor(catalog: Catalog, programs: Programs, options: CompileOptions) {
    this.#catalog = catalog;
    this.#programs = programs;
    this.#options = {
      ...options,
      faults: this.#faults,
      needs: this.#needs,
      code: this.#validation,
      extraOutputs: this.#extraOutputs,
    };
  }

  get busy(): boolean {
    return this.#queuedPatch !== undefined || this.#awaitsPrograms;
  }

  /** Queues a patch for the next `poll`, so that several edits between two frames are compiled once. */
  queue(patch: Patch): void {
    this.#queuedPatch = patch;
  }

  /** Recompiles if the correction has changed. */
  setCorrection(correction: OutputCorrection): void {
    if (JSON.stringify(correction) === JSON.stringify(this.#options.correction)) return;
    this.#options.correction = correction;
    this.recompile();
  }

  /** Recompiles if they have changed. */
  setWatched(watched: readonly string[]): void {
    if (String(watched) === String(this.#options.watched ?? [])) return;
    this.#options.watched = watched;
    this.recompile();
  }

  /** Adds outputs under a name, or replaces or removes those that have that name. */
  setExtraOutputs(name: string, outputs: ExtraOutputs | undefined): void {
    if (outputs) this.#extraOutputs.set(name, outputs);
    else this.#extraOutputs.delete(name);
    this.recompile();
  }

  /** Queues a full compile of the latest patch. */
  recompile(): void {
    this.#needsFullCompile = true;
    this.#queuedPatch ??= this.#latest?.patch;
  }

  /** Has `poll` hand over the latest plan once more. */
  offerAgain(): void {
    this.#awaitsPrograms = this.#latest !== undefined;
  }

  /** Called when another patch opens, so that no code of this one is used as a fallback there. */
  forgetPatch(): void {
    this.#validation.lastGood.clear();
    this.#latest = undefined;
  }

  /** Drops a node's last good code, once its state is no longer kept for an undo. */
  forgetCode(identity: string): void {
    this.#validation.lastGood.delete(identity);
  }

  /** Records what a running node's buffers need, and returns whether that has changed. New needs cause a recompile. */
  setNeeds(identity: string, needs: Values | undefined): boolean {
    if (JSON.stringify(needs) === JSON.stringify(this.#needs.get(identity))) return false;
    if (!needs) return this.#needs.delete(identity);
    this.#needs.set(identity, needs);
    this.recompile();
    return true;
  }

  /** Returns a new plan once, when it is ready to run. */
  poll(): Plan | undefined {
    if (this.#queuedPatch) {
      const updated =
        this.#latest && !this.#needsFullCompile
          ? updateValues(this.#latest, this.#queuedPatch, this.#catalog)
          : undefined;
      this.#needsFullCompile = false;
      if (!updated) for (const faults of [this.#faults, this.#validation.refused]) faults.clear();
      this.#setLatest(updated ?? compile(this.#queuedPatch, this.#catalog, this.#options));
      this.#queuedPatch = undefined;
    }
    const plan = this.#latest;
    if (!plan || !this.#awaitsPrograms) return undefined;
    let readiness = this.#programs.prepare(plan);
    if (readiness === 'ready') readiness = this.#validation.validate(plan, this.#programs, this.#options.limits);
    if (readiness === 'waiting') return undefined;
    this.#awaitsPrograms = false;
    if (readiness === 'ready') return plan;

    const { pass, fault } = readiness;
    if (this.#validation.attributeFault(plan, pass, fault)) {
      this.#setLatest(compile(plan.patch, this.#catalog, this.#options));
      return undefined;
    }
    const { line = 0 } = fault;
    const culprit = pass.spans.find(({ from, to }) => from <= line && line <= to)?.node;
    const message = `The graphics driver refused its shader: ${fault.message}`;
    const isOutput = culprit === pass.node && pass.reason === 'output';
    if (culprit && !isOutput && !this.#faults.has(culprit)) {
      this.#faults.set(culprit, message);
      this.#setLatest(compile(plan.patch, this.#catalog, this.#options));
    } else {
      this.diagnostics = [...plan.diagnostics, { node: pass.node, severity: 'error', message }];
    }
    return undefined;
  }

  #setLatest(plan: Plan): void {
    this.#latest = plan;
    this.#awaitsPrograms = true;
    this.diagnostics = plan.diagnostics;
  }
}
