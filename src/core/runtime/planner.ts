// Takes the latest patch to a plan whose programs have all drawn. Until then, the last good plan plays on.
import { compile, type CompileOptions } from '../compile/compile';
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
  /** Of the latest patch, whether or not it runs yet. */
  diagnostics: readonly Diagnostic[] = [];
  readonly #catalog: Catalog;
  readonly #programs: Programs;
  readonly #options: CompileOptions;
  readonly #faults = new Map<string, string>();
  readonly #validation = new ShaderValidation();
  readonly #needs = new Map<string, Values>();
  #outdated = false;
  #wanted: Patch | undefined;
  #latest: Plan | undefined;
  #waiting = false;

  constructor(catalog: Catalog, programs: Programs, options: CompileOptions) {
    this.#catalog = catalog;
    this.#programs = programs;
    this.#options = { ...options, faults: this.#faults, needs: this.#needs, code: this.#validation };
  }

  get busy(): boolean {
    return this.#wanted !== undefined || this.#waiting;
  }

  /** Several edits between two frames are compiled once. */
  want(patch: Patch): void {
    this.#wanted = patch;
  }

  /** Compiles again if it is another finish than before. */
  setCorrection(correction: OutputCorrection): void {
    if (JSON.stringify(correction) === JSON.stringify(this.#options.correction)) return;
    this.#options.correction = correction;
    this.again();
  }

  /** Compiles the latest patch afresh. */
  again(): void {
    this.#outdated = true;
    this.#wanted ??= this.#latest?.patch;
  }

  /** The next patch is another, so no code of this one may stand in for its own. */
  forget(): void {
    this.#validation.good.clear();
    this.#latest = undefined;
  }

  /** No undo will bring that node back as it was, so its last good code can go. */
  forgetCode(identity: string): void {
    this.#validation.good.delete(identity);
  }

  /** Takes note of what a running node needs, and compiles again if that is news. */
  learn(identity: string, needs: Values | undefined): boolean {
    if (JSON.stringify(needs) === JSON.stringify(this.#needs.get(identity))) return false;
    if (!needs) return this.#needs.delete(identity);
    this.#needs.set(identity, needs);
    this.again();
    return true;
  }

  /** Returns a new plan once, when it is ready to run. */
  poll(): Plan | undefined {
    if (this.#wanted) {
      const tuned =
        this.#latest && !this.#outdated ? updateValues(this.#latest, this.#wanted, this.#catalog) : undefined;
      this.#outdated = false;
      if (!tuned) for (const faults of [this.#faults, this.#validation.refused]) faults.clear();
      this.#begin(tuned ?? compile(this.#wanted, this.#catalog, this.#options));
      this.#wanted = undefined;
    }
    const plan = this.#latest;
    if (!plan || !this.#waiting) return undefined;
    let readiness = this.#programs.prepare(plan);
    if (readiness === 'ready') readiness = this.#validation.prove(plan, this.#programs, this.#options.limits);
    if (readiness === 'waiting') return undefined;
    this.#waiting = false;
    if (readiness === 'ready') return plan;

    const { pass, fault } = readiness;
    if (this.#validation.blame(plan, pass, fault)) {
      this.#begin(compile(plan.patch, this.#catalog, this.#options));
      return undefined;
    }
    const { line = 0 } = fault;
    const author = pass.spans.find(({ from, to }) => from <= line && line <= to)?.node;
    const message = `The graphics driver refused its shader: ${fault.message}`;
    const isOutput = author === pass.node && pass.reason === 'output';
    if (author && !isOutput && !this.#faults.has(author)) {
      this.#faults.set(author, message);
      this.#begin(compile(plan.patch, this.#catalog, this.#options));
    } else {
      this.diagnostics = [...plan.diagnostics, { node: pass.node, severity: 'error', message }];
    }
    return undefined;
  }

  #begin(plan: Plan): void {
    this.#latest = plan;
    this.#waiting = true;
    this.diagnostics = plan.diagnostics;
  }
}
