// Runs a TensorFlow.js graph on whichever backend has been set.
import { loadGraphModelSync } from '@tensorflow/tfjs-converter';
import { dispose, tensor, tidy, type Tensor } from '@tensorflow/tfjs-core';
import type { Network } from '../detection';

/** Gets ready whatever a run of the model will need. It is called before the first run of each kind. */
export type Precompile = (run: () => Tensor[]) => Promise<void>;

export function networkOf(graph: string, weights: ArrayBuffer, precompile?: Precompile): Network {
  const compiled = new Map<string, Promise<void> | undefined>();
  const model = loadGraphModelSync([JSON.parse(graph), weights]);
  const takesIntegers = model.inputs[0]?.dtype === 'int32';
  return async (rgb, [width, height], outputs) => {
    const values = takesIntegers ? new Int32Array(rgb) : rgb;
    const run = (): Tensor[] => tidy(() => [model.execute(tensor(values, [1, height, width, 3]), [...outputs])].flat());
    const kind = [width, height, ...outputs].join();
    if (!compiled.has(kind)) compiled.set(kind, precompile?.(run));
    await compiled.get(kind);
    const results = run();
    try {
      return await Promise.all(results.map((result) => result.data<'float32'>()));
    } finally {
      dispose(results);
    }
  };
}
