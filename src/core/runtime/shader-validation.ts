// Tracks the driver's verdict on user-written code: each node's last version that ran, and its faults by line.
import type { CodeStatus } from '../compile/check';
import { MINIMUM_LIMITS, type CheckedNode, type Pass, type Plan } from '../compile/plan';
import { compileAlone } from '../compile/viewer';
import type { CodeFault, Definition } from '../node/definition';
import { stripPrefixes } from '../node/prefixed-names';
import type { ShaderFault } from './gpu';
import type { Programs, Readiness } from './programs';

export class ShaderValidation implements CodeStatus {
  readonly refused = new Map<string, CodeFault>();
  readonly lastGood = new Map<string, Definition>();
  #trial: { node: CheckedNode; plan: Pick<Plan, 'passes' | 'buffers'> } | undefined;

  /**
   * Records each node's code as good, once the plan's own programs have drawn. Code that is in none of them is first
   * compiled alone, so that it is checked too.
   */
  validate(plan: Plan, programs: Programs, limits = MINIMUM_LIMITS): Readiness {
    for (const node of plan.graph.values()) {
      const { id, identity, definition, broken } = node;
      if (!definition.specialise || broken || this.lastGood.get(identity) === definition) continue;
      // Code that the CPU evaluates has no shader to try, and nor has a node that gives nothing.
      if (
        !definition.evaluate &&
        definition.outputs.out &&
        !plan.passes.some(({ spans }) => spans.some((span) => span.node === id && span.input))
      ) {
        if (this.#trial?.node !== node) this.#trial = { node, plan: compileAlone(plan, node, limits) };
        const readiness = programs.prepare(this.#trial.plan);
        if (readiness !== 'ready') return readiness;
      }
      this.lastGood.set(identity, definition);
    }
    this.#trial = undefined;
    return 'ready';
  }

  /** Records the fault against a node's user-written code, if that is where it lies. Returns whether it did. */
  attributeFault({ graph }: Plan, { spans }: Pass, { line = 0, message }: ShaderFault): boolean {
    const userSpans = spans.filter(({ node }) => graph.get(node)?.definition.specialise && !this.refused.has(node));
    const isUnvalidated = (node?: CheckedNode): boolean => this.lastGood.get(node?.identity ?? '') !== node?.definition;
    // A program that does not link names no line.
    const span = line
      ? userSpans.find(({ from, to }) => from <= line && line <= to)
      : userSpans.find(({ node, input }) => input && isUnvalidated(graph.get(node)));
    if (!span) return false;
    const { node, input = 'code', from, names = {} } = span;
    const simplified = stripPrefixes(message.replace(/\w+_buffer\b/g, (word) => names[word] ?? word))
      .replace(/^'(.*?)' : /, (_, word: string) => (word ? `'${word}': ` : ''))
      .replace(/ - no operation .*? of type ('.*?') and .*? of type ('.*?') .*/, ', $1 and $2')
      .replace(/\b(high|medium|low)p /g, '')
      // A cube map is held as a stack.
      .replaceAll('sampler2DArray', 'samplerCube')
      .replace(/[\s.:]*$/, '.');
    this.refused.set(node, { input, line: line && span.input ? line - from + 1 : undefined, message: simplified });
    return true;
  }
}
