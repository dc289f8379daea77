// The compiler's errors and warnings about a node.
import type { Notice } from '../node/devices';

export interface Diagnostic {
  node: string;
  severity: 'error' | 'warning';
  message: string;
  /** Set if the driver refused the node's shader code. */
  shader?: true;
  at?: Notice['at'];
}

export type ReportDiagnostic = (diagnostic: Diagnostic) => void;

export function describePorts(side: string, ports: object): string {
  const names = Object.keys(ports);
  return names.length > 0 ? `Its ${side} are ${names.join(', ')}.` : `It has no ${side}.`;
}
