// The programs of the running plan and of the next one, cached by their source.
import { screenBuffer, withMerged, type Pass, type Plan } from '../compile/plan';
import { SCREEN, type BufferSpec } from '../node/definition';
import type { Gpu, Program, ShaderFault } from './gpu';

interface Entry {
  program: Program;
  warmed: boolean;
  fault?: ShaderFault;
}

export type Readiness = 'ready' | 'waiting' | { pass: Pass; fault: ShaderFault };

export class Programs {
  /** How many have ever been compiled. */
  compiled = 0;
  readonly #gpu: Gpu;
  readonly #entries = new Map<string, Entry>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /** Compiles and warms a plan's programs. Only one is warmed in each call, so that frames can be drawn in between. */
  prepare(plan: Pick<Plan, 'passes' | 'buffers'>): Readiness {
    const entries = withMerged(plan.passes).map((pass) => [pass, this.#entry(pass)] as const);
    const specOf = (key = ''): BufferSpec | undefined =>
      key === SCREEN ? screenBuffer([1, 1]) : plan.buffers.get(key)?.spec;
    let warmedOne = false;
    for (const [pass, entry] of entries) {
      if (!entry.warmed) {
        if (warmedOne || !entry.program.compiled()) return 'waiting';
        entry.fault = entry.program.warm(specOf(pass.target), specOf(pass.secondTarget));
        entry.warmed = warmedOne = true;
      }
      if (entry.fault) return { pass, fault: entry.fault };
    }
    return 'ready';
  }

  /** Whether a program that is in use is compiling more of itself. */
  get isCompiling(): boolean {
    return [...this.#entries.values()].some(({ program }) => program.isCompiling);
  }

  has({ passes }: Pick<Plan, 'passes'>): boolean {
    return passes.every(({ source }) => this.#entries.has(source));
  }

  of(pass: Pass): Program {
    return this.#entry(pass).program;
  }

  keepOnly(passes: readonly Pass[]): void {
    const kept = new Set(withMerged(passes).map((pass) => pass.source));
    for (const [source, { program }] of this.#entries) {
      if (kept.has(source)) continue;
      program.dispose();
      this.#entries.delete(source);
    }
  }

  #entry(pass: Pass): Entry {
    const { source } = pass;
    let entry = this.#entries.get(source);
    if (!entry) {
      entry = { program: this.#gpu.program(pass), warmed: false };
      this.#entries.set(source, entry);
      this.compiled++;
    }
    return entry;
  }
}
