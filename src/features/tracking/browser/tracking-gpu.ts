// The worker that runs the models on the GPU, through WebGPU.
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { backend, dispose, env, setBackend } from '@tensorflow/tfjs-core';
import { serveModels } from './serve-models';

serveModels(
  () => setBackend('webgpu'),
  // Shaders that are compiled as they are needed hold up the browser's GPU process, and with it the show.
  async (run) => {
    const gpu = backend();
    env().set('WEBGPU_ENGINE_COMPILE_ONLY', true);
    dispose(run());
    env().set('WEBGPU_ENGINE_COMPILE_ONLY', false);
    if (gpu instanceof WebGPUBackend) await gpu.checkCompileCompletionAsync();
  },
);
