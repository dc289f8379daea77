// The way to write a node that describes a scene.
import { defineProcess, type InputValues } from '../../core/node/define';
import type { Definition, Place } from '../../core/node/definition';
import { memoOf } from '../../core/node/memo';
import { output, vector, withoutFields, type Ports, type VectorPort } from '../../core/node/ports';
import type { Scene } from '../../core/node/scene';
import type { Vector } from '../../core/node/values';

type SceneHeader<I extends Ports, B extends string> = Omit<
  Parameters<typeof defineProcess<I, Record<never, never>, B>>[0],
  'outputs' | 'evaluate' | 'create'
>;

/** `describe` runs again only when an input changes. In a node without kernels, no input takes a field. */
export function defineScene<I extends Ports, B extends string = never>(
  node: SceneHeader<I, B> & { gives: string; describe: (inputs: InputValues<I>, place: Place) => Scene },
): Definition {
  const { describe, gives, ...header } = node;

  const definition = defineProcess({ ...header, outputs: {} });
  return {
    ...definition,
    inputs: header.kernels ? header.inputs : withoutFields(header.inputs),
    outputs: { out: output('scene', gives) },
    evaluate: (inputs, _, place) => {
      const values = Object.entries(inputs).flatMap(([name, value]) => [value, place.fed(name)]);
      return { out: memoOf<Scene>(inputs).get(values, () => describe(inputs as InputValues<I>, place)) };
    },
  };
}

export function rotation(doc = 'Degrees anticlockwise about x, then y, then z.'): VectorPort {
  return vector(doc, { default: [0, 0, 0], unit: '°', slider: [-180, 180], rate: 'uniform' });
}

export function positionPort(doc: string, initial: Vector = [0, 0, 0]): VectorPort {
  return vector(doc, { default: initial, slider: [-5, 5], rate: 'uniform' });
}
