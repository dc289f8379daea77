// A patch's screens, by the names under which a venue finds them.
import { screensIn } from '../../core/compile/order';
import type { Plan, CheckedNode } from '../../core/compile/plan';
import type { Catalog } from '../../core/node/definition';
import { isScreen } from '../../core/node/wiring';
import { isSameName } from './venue';

export interface NamedScreen {
  node: CheckedNode;
  /** Its label, or else its id. */
  name: string;
}

/** The first screen comes first. Those whose place a venue has taken count too. */
export function screensOf({ graph, flat }: Pick<Plan, 'graph' | 'flat'>, catalog: Catalog): NamedScreen[] {
  const screens = [...graph].flatMap(([id, node]): [string, CheckedNode][] => {
    const definition = catalog.get(node.type);
    return definition && isScreen(definition) ? [[id, { ...node, definition }]] : [];
  });
  return screensIn(new Map(screens)).map((node) => ({
    node,
    name: flat.nodes[node.id]?.label?.trim() || (node.id.split('/').at(-1) as string),
  }));
}

export function screenNamed(screens: readonly NamedScreen[], name: string): NamedScreen | undefined {
  return screens.find((screen) => isSameName(screen.name, name));
}
