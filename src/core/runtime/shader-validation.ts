// What the driver has made of the artist's own code: the last version of each node that ran, and faults by line.
import type { CodeRecord } from '../compile/check';
import { MINIMUM_LIMITS, type CheckedNode, type Pass, type Plan } from '../compile/plan';
import { compileAlone } from '../compile/preview';
import type { CodeFault, Definition } from '../node/definition';
import { unlink } from '../node/prefixed-names';
import type { ShaderFault } from './gpu';
import type { Programs, Readiness } from './programs';

export class ShaderValidation implements CodeRecord {
  readonly refused = new Map<string, CodeFault>();
  readonly good = new Map<string, Definition>();
  #trial: { node: CheckedNode; plan: Pick<Plan, 'passes' | 'buffers'> } | undefined;

  /** For a plan whose own programs have drawn. Code that none of them holds is tried alone, so that it too is judged. */
  prove(plan: Plan, programs: Programs, limits = MINIMUM_LIMITS): Readiness {
    for (const node of plan.graph.values()) {
      const { id, identity, definition, broken } = node;
      if (!definition.specialise || broken || this.good.get(identity) === definition) continue;
      if (!plan.passes.some(({ spans }) => spans.some((span) => span.node === id && span.input))) {
        if (this.#trial?.node !== node) this.#trial = { node, plan: compileAlone(plan, node, limits) };
        const readiness = programs.prepare(this.#trial.plan);
        if (readiness !== 'ready') return readiness;
      }
      this.good.set(identity, definition);
    }
    this.#trial = undefined;
    return 'ready';
  }

  /** Lays the fault at the door of an artist's code, if that is where it belongs, and says whether it did. */
  blame({ graph }: Plan, { spans }: Pass, { line = 0, message }: ShaderFault): boolean {
    const own = spans.filter(({ node }) => graph.get(node)?.definition.specialise && !this.refused.has(node));
    const isUnproven = (node?: CheckedNode): boolean => this.good.get(node?.identity ?? '') !== node?.definition;
    // A program that does not link names no line.
    const span = line
      ? own.find(({ from, to }) => from <= line && line <= to)
      : own.find(({ node, input }) => input && isUnproven(graph.get(node)));
    if (!span) return false;
    const { node, input = 'code', from } = span;
    const said = unlink(message)
      .replace(/^'(.*?)' : /, (_, word: string) => (word ? `'${word}': ` : ''))
      .replace(/ - no operation .*? of type ('.*?') and .*? of type ('.*?') .*/, ', $1 and $2')
      .replace(/\b(high|medium|low)p /g, '')
      .replace(/[\s.:]*$/, '.');
    this.refused.set(node, { input, line: line && span.input ? line - from + 1 : undefined, message: said });
    return true;
  }
}
