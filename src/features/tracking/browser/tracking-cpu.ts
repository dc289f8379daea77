// The worker that runs the models on the CPU, in WebAssembly.
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import wasm from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { env, setBackend } from '@tensorflow/tfjs-core';
import { fetchWhole, serveModels } from './serve-models';

serveModels(async () => {
  // Its threads would be workers made from text, which the content security policy refuses.
  env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  if (typeof WebAssembly === 'undefined' || !(await env().getAsync('WASM_HAS_SIMD_SUPPORT'))) return false;
  // Fetching it here tells a lost connection from a device that cannot run it.
  const url = URL.createObjectURL(new Blob([await fetchWhole(wasm)], { type: 'application/wasm' }));
  setWasmPaths({
    'tfjs-backend-wasm.wasm': url,
    'tfjs-backend-wasm-simd.wasm': url,
    'tfjs-backend-wasm-threaded-simd.wasm': url,
  });
  return setBackend('wasm');
});
