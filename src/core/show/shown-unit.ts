// The unit in which a control shows its value.
import type { Port } from '../node/ports';
import type { PatchNode } from '../patch/schema';

/** The port, with its unit in beats if the node counts that input in beats. */
export function withShownUnit(port: Port, node: PatchNode | undefined, name: string): Port {
  if (port.kind !== 'number' || !node?.beats?.includes(name)) return port;
  return { ...port, unit: port.unit === 's' ? 'beats' : 'a beat' };
}
