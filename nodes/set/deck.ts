import blendGlsl from '../../shaders/blend.glsl?raw';
import slotGlsl from '../../shaders/slot.glsl?raw';
import { defineProcess, output, type InputGlsl } from '../../src/core/node';
import { blendStatements, type BlendMode } from '../../src/core/node/blend-modes';
import type { BodyResources, Sum, UniformType } from '../../src/core/node/definition';
import { DECK_INPUTS, LAYER_NUMBERS, WIRE_NUMBERS, layerOfWire } from '../../src/features/deck/deck-ports';
import {
  followingVersion,
  readSlot,
  runnerProcess,
  slotStatements,
  stagePosition,
} from '../../src/features/deck/node-parts';

type Inputs = InputGlsl<typeof DECK_INPUTS>;
type Resources = Pick<BodyResources, 'buffers' | 'pictures' | 'uniforms' | 'sum'>;
type DeckBody = (inputs: Inputs, resources: Resources) => string;

/** Reads an entry whose name ends in the number of a layer or a wire. */
function numbered<Entry = string>(all: object, name: string, number: number): Entry {
  return Reflect.get(all, name + number);
}

/** The same for a body of the deck. */
function versioned(body: DeckBody): DeckBody {
  return (inputs, resources) => followingVersion(resources.uniforms as { version: string }, body(inputs, resources));
}

/**
 * A layer's premultiplied colour: its present slot and the one that is leaving, each by its share. Its `change` is
 * how far the transition has come, whether that is a wipe, and the numbers of the wires in those two slots.
 */
function layerSum(layer: number, wires: readonly number[], hasWipe: boolean): Sum<DeckBody> {
  const share: DeckBody = ({ wipe, softness }, { uniforms }) => `
    vec4 change = ${numbered(uniforms, 'change', layer)};
    float order = ${hasWipe ? `level(${wipe('p')})` : '0.5 + 0.5 * p.x / STAGE.x'}, edge = max(${softness}, 1e-3);
    float share = change.y > 0.0 ? smoothstep(0.0, edge, change.x * (1.0 + edge) - clamp(order, 0.0, 1.0)) : change.x;`;
  const slot = (name: string, { pictures, uniforms }: Resources): string =>
    slotStatements(
      name,
      numbered(pictures, name, layer),
      numbered(uniforms, `${name}Place`, layer),
      numbered(uniforms, `${name}Look`, layer),
    );
  const addend =
    (wire: number): DeckBody =>
    (inputs, resources) =>
      `${share(inputs, resources)}
    float weight = float(change.z == ${wire}.0) * share + float(change.w == ${wire}.0) * (1.0 - share);
    return weight * premultiply(${numbered<Inputs['wipe']>(inputs, 'wire', wire)('p')});`;
  return {
    base: versioned(
      (inputs, resources) => `${share(inputs, resources)}
    ${stagePosition(inputs.edges)}${slot('current', resources)}${slot('outgoing', resources)}
    return mix(outgoing, current, share);`,
    ),
    addends: Object.fromEntries(wires.map((wire) => [`wire${wire}`, addend(wire)])),
  };
}

/** Blends the layers from the lowest up, once for each side of the crossfader if any layer has a side. */
function stack(inputs: Inputs, { uniforms }: Resources, colourOf: (layer: number) => string): string {
  const layers = LAYER_NUMBERS.slice(0, inputs.layers);
  const sideOf = (layer: number): string => numbered(inputs, 'side', layer);
  const sides = layers.some((layer) => sideOf(layer) !== 'both') ? ['A', 'B'] : ['A'];
  const blend = (layer: number, side: string): string => {
    const mode = numbered<BlendMode>(inputs, 'blend', layer);
    const statements = blendStatements(mode, `side${side}`, 'top', numbered(inputs, 'opacity', layer), `side${side} =`);
    return `{${statements}\n    }`;
  };
  const statementsOf = (layer: number): string => `
    if (${numbered(uniforms, 'layerLook', layer)}.z > 0.0) {
    vec4 top = straightSlot(${colourOf(layer)});
    ${sides.flatMap((side) => (['both', side].includes(sideOf(layer)) ? blend(layer, side) : [])).join(' ')}
    }`;
  return `
    ${sides.map((side) => `vec4 side${side} = vec4(0.0);`).join(' ')}${layers.map(statementsOf).join('')}
    return ${sides.length > 1 ? `unpremultiply(mix(premultiply(sideA), premultiply(sideB), ${inputs.crossfader}))` : 'sideA'};`;
}

function forEachLayer<Entry>(entries: Record<string, Entry>, layers = LAYER_NUMBERS.length): Record<string, Entry> {
  return Object.fromEntries(
    LAYER_NUMBERS.slice(0, layers).flatMap((layer) =>
      Object.entries(entries).map(([name, entry]) => [name + layer, entry]),
    ),
  );
}

export default defineProcess({
  doc: 'A grid of clips, pictures, wires and whole patches, in layers, which are launched on the beat. Only what plays costs anything.',
  aliases: ['vj', 'set', 'clip launcher', 'layers', 'mixer', 'crossfader', 'columns', 'playlist', 'session view'],
  holds: 'slots',
  inputs: DECK_INPUTS,
  outputs: { out: output('field', 'The layers, blended.') },
  uses: [blendGlsl, slotGlsl],
  cost: 4,
  pictures: Object.keys(forEachLayer({ current: true, outgoing: true })),
  uniforms: {
    version: 'float',
    ...forEachLayer<UniformType>({
      change: 'vec4',
      layerPlace: 'vec4',
      layerLook: 'vec3',
      currentPlace: 'vec4',
      currentLook: 'vec3',
      outgoingPlace: 'vec4',
      outgoingLook: 'vec3',
    }),
  } as Record<string, UniformType>,
  // A layer is drawn only during a transition, or for a wire. Otherwise its slot's own texture is supplied.
  buffers: ({ layers }, stage) =>
    forEachLayer({ layer: { size: stage, precision: 'half', supplied: true } as const }, layers),
  sums: (settings, fed) =>
    Object.fromEntries(
      LAYER_NUMBERS.slice(0, settings.layers).map((layer) => {
        const wires = WIRE_NUMBERS.filter((wire) => layerOfWire(settings, wire) === layer);
        return [`mixed${layer}`, layerSum(layer, wires, fed('wipe') > 0)];
      }),
    ),
  kernels: LAYER_NUMBERS.map((layer) => ({
    writes: `layer${layer}`,
    gate: `layer${layer}`,
    optional: true,
    glsl: versioned((_, { sum }) => `\n    return ${sum(`mixed${layer}`)};`),
  })),
  bodies: {
    out: versioned((inputs, resources) => {
      const { buffers, uniforms } = resources;
      const colourOf = (layer: number): string =>
        readSlot(
          numbered<{ sampler: string }>(buffers, 'layer', layer).sampler,
          numbered(uniforms, 'layerPlace', layer),
          numbered(uniforms, 'layerLook', layer),
        );
      return `\n    ${stagePosition(inputs.edges)}${stack(inputs, resources, colourOf)}`;
    }),
  },
  atPositions: (inputs, resources) => stack(inputs, resources, (layer) => resources.sum(`mixed${layer}`)),
  create: (context) => runnerProcess(context),
});
