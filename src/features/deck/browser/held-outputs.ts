// What a held patch has in place of its own outputs: nothing that sends, and samples for the LEDs of the patch around it.
import type { ExtraOutputs } from '../../../core/compile/compile';
import { screensIn } from '../../../core/compile/order';
import type { Graph, Wire } from '../../../core/compile/plan';
import { viewerNode } from '../../../core/compile/viewer';
import { defineProcess } from '../../../core/node/define';
import { SCREEN, type Catalog, type BufferSpec } from '../../../core/node/definition';
import { field } from '../../../core/node/ports';
import { isDisplay, isScreen } from '../../../core/node/wiring';
import type { Target } from '../../../core/runtime/gpu';
import type { PositionReader } from './player';

const silenced = new WeakMap<Catalog, Catalog>();

/** The same nodes, of which those that send do nothing. */
export function withoutSending(catalog: Catalog): Catalog {
  const inert = { sink: false, create: undefined, buffers: undefined, kernels: [] };
  const known =
    silenced.get(catalog) ??
    new Map(Array.from(catalog, ([type, node]) => [type, node.sends ? { ...node, ...inert } : node]));
  silenced.set(catalog, known).set(known, known);
  return known;
}

const SUBSTITUTE_SCREEN = defineProcess({
  doc: '',
  shows: 'field',
  inputs: { source: field('') },
  outputs: {},
  kernels: [{ writes: SCREEN, glsl: ({ source }) => `premultiply(${source('p')})` }],
});

/** What the patch shows on its screen, or else on its first lights. */
function shownWire(graph: Graph): { wire: Wire; isOnScreen: boolean } | undefined {
  const displays = [...graph.values()].filter(
    ({ definition, bypassed, wires }) => isDisplay(definition) && !bypassed && wires.has('source'),
  );
  const display = screensIn(graph).find((screen) => displays.includes(screen)) ?? displays[0];
  return display && { wire: display.wires.get('source') as Wire, isOnScreen: isScreen(display.definition) };
}

/** `targetOf` gives the texture into which the patch is sampled for a reader. */
export function heldOutputs(
  readers: readonly PositionReader[],
  targetOf: (reader: string, spec: BufferSpec) => Target,
): ExtraOutputs {
  const samplers = readers.map(({ node, size, positions }) => {
    const spec: BufferSpec = { size, precision: 'float', filter: 'nearest', supplied: true };
    return defineProcess({
      doc: '',
      sink: true,
      inputs: { source: field('') },
      outputs: {},
      pictures: ['positions'],
      buffers: () => ({ samples: spec }),
      kernels: [
        {
          writes: 'samples',
          at: 'positions',
          glsl: ({ source }) => `premultiply(vec4(${source('p')}.rgb, clamp(${source('p')}.a, 0.0, 1.0)))`,
        },
      ],
      create: () => ({
        step: () => ({}),
        supply: () => targetOf(node, spec),
        feeds: { positions: { picture: positions, notice: () => undefined, dispose: () => {} } },
      }),
    });
  });
  return (graph) => {
    const shown = shownWire(graph);
    if (!shown) return [];
    const definitions = shown.isOnScreen ? samplers : [...samplers, SUBSTITUTE_SCREEN];
    return definitions.map((definition, index) => viewerNode(definition, { ...shown.wire }, `/output${index}`));
  };
}
