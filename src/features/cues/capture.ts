// Which parameters a new preset takes, and their values as they are now.
import { definitionOf } from '../../core/compile/definitions';
import type { Catalog } from '../../core/node/definition';
import { readParam } from '../../core/node/params';
import { applies } from '../../core/node/wiring';
import { nodeOf } from '../../core/patch/schema';
import type { LiveValues } from '../../core/show/live-values';

/**
 * Returns the addresses to capture for `nodes`, or for the whole patch if that is empty. A sink or a node that sets up
 * a device is left out unless it is itself in `nodes`. `settings` adds the parameters that restart or recompile.
 */
export function capturableAddresses(
  live: LiveValues,
  catalog: Catalog,
  nodes: readonly string[],
  settings: boolean,
): string[] {
  const inside = live.ids().filter((id) => nodes.length === 0 || nodes.some((node) => id.startsWith(`${node}/`)));
  return [...nodes, ...inside].flatMap((id) => {
    const node = nodeOf(live.patch, id);
    const { inputs = {}, annotation, sink, setsUpDevice } = definitionOf(live.patch, catalog, id) ?? {};
    if (!node || annotation || (!nodes.includes(id) && (sink || setsUpDevice))) return [];
    const values = Object.fromEntries(
      Object.entries(inputs).map(([name, port]) => [name, readParam(port, node.params?.[name]).value]),
    );
    return Object.entries(inputs).flatMap(([name, port]) => {
      const isReplacedByWire = node.inputs?.[name] !== undefined && node.depths?.[name] === undefined;
      const cannotBeCaptured =
        port.kind === 'event' ||
        (port.kind === 'number' && port.clock) ||
        (port.kind === 'text' && (port.commitsOnFinish || port.table));
      const isExcluded =
        isReplacedByWire ||
        live.holder(`${id}.${name}`)?.isTrack ||
        cannotBeCaptured ||
        (port.rate === 'structural' && !settings) ||
        (port.with && !node.inputs?.[port.with]) ||
        (port.kind === 'field' && port.socket);
      return isExcluded || !live.port(`${id}.${name}`) || !applies(port, values) ? [] : `${id}.${name}`;
    });
  });
}
