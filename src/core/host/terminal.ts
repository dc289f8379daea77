// What the command line prints for people.
import type { Diagnostic } from '../compile/diagnostics';

const BAR_WIDTH = 30;

/** Ids and names come from strangers' files, and a control character would be a command to the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\uFFFD');
}

export function describe(path: string, { node, severity, message }: Diagnostic): string {
  return printable(`${path}: ${severity} in ${node}: ${message}`);
}

export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const filled = Math.round((BAR_WIDTH * done) / total);
  const bar = '█'.repeat(filled).padEnd(BAR_WIDTH, '·');
  process.stderr.write(`\r${bar} ${done}/${total} frames${done === total ? '\n' : ''}`);
}
