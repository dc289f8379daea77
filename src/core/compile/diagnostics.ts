// What the compiler has to say about a node.
import type { Notice } from '../node/devices';

export interface Diagnostic {
  node: string;
  severity: 'error' | 'warning';
  message: string;
  /** The driver refused its code. */
  shader?: true;
  at?: Notice['at'];
}

export type ReportDiagnostic = (diagnostic: Diagnostic) => void;

export function listOf(what: string, ports: object): string {
  const names = Object.keys(ports);
  return names.length > 0 ? `Its ${what} are ${names.join(', ')}.` : `It has no ${what}.`;
}
