// A build step that lets three's Draco and KTX2 loaders run under the content security policy. They make their workers
// from text, and the KTX2 transcoder evaluates text as well. Here each worker becomes a file that does neither.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

/** Emscripten's glue writes a function's source for each binding. These two do the same work with closures. */
const CALL_INTO_WASM = `function craftInvokerFunction(name, types, classType, invoke, target) {
  const [result, self, ...parameters] = types;
  const isMethod = self !== null && classType !== null;
  return createNamedFunction(name, function (...values) {
    const destructors = [];
    const wired = parameters.map((type, at) => type.toWireType(destructors, values[at]));
    const returned = invoke(target, ...(isMethod ? [self.toWireType(destructors, this)] : []), ...wired);
    runDestructors(destructors);
    return result.name === 'void' ? undefined : result.fromWireType(returned);
  });
}`;
const CALL_OUT_OF_WASM = `var __emval_get_method_caller = (count, typesAt, kind) => {
  const [result, ...parameters] = emval_lookupTypes(count, typesAt);
  return emval_addMethodCaller((object, callee, destructors, pointer) => {
    const values = parameters.map((type) => type.readValueFromPointer((pointer += type.argPackAdvance) - type.argPackAdvance));
    const returned = kind === 1 ? new callee(...values) : callee.call(object, ...values);
    return result.isVoid ? undefined : emval_returnValue(result, destructors, returned);
  });
};`;

/** Throws if three no longer has the text, so that an update of it cannot break models unnoticed. */
function find(source: string, pattern: RegExp): string {
  const [whole, part] = pattern.exec(source) ?? [];
  if (whole === undefined) throw new Error(`three's loaders have changed: ${pattern} was not found.`);
  return part ?? whole;
}

function replace(source: string, pattern: RegExp, replacement: string): string {
  return source.replace(find(source, pattern), () => replacement);
}

async function workerOf(loaderPath: string, loader: string): Promise<string> {
  const library = (path: string): string => readFileSync(join(dirname(loaderPath), '../libs', path), 'utf8');
  if (loaderPath.endsWith('DRACOLoader.js'))
    return `${library('draco/gltf/draco_wasm_wrapper.js')}\n${find(loader, /^function DRACOWorker\(\) \{([^]*?)^\}/m)}`;
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const constants = ['EngineFormat', 'EngineType', 'TranscoderFormat', 'BasisFormat'].map(
    (name) => `let _${name} = ${JSON.stringify(Reflect.get(KTX2Loader, name))};`,
  );
  let transcoder = library('basis/basis_transcoder.js');
  transcoder = replace(transcoder, /function craftInvokerFunction\(.*?invokerFn\)\}/, CALL_INTO_WASM);
  transcoder = replace(transcoder, /var __emval_get_method_caller=.*?invokerFunction\)\)\};/, CALL_OUT_OF_WASM);
  return [...constants, transcoder, find(loader, /^KTX2Loader\.BasisWorker = function \(\) \{([^]*?)^\};/m)].join('\n');
}

export function modelDecoders(): Plugin {
  return {
    name: 'model-decoders',
    // The development server sends no policy, so there the loaders work as they are.
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /three\/examples\/jsm\/loaders\/(DRACO|KTX2)Loader\.js$/ },
      async handler(loader, id) {
        const isDraco = id.endsWith('DRACOLoader.js');
        const worker = this.emitFile({
          type: 'asset',
          name: `${isDraco ? 'draco' : 'ktx2'}-worker.js`,
          source: await workerOf(id, loader),
        });
        let code = replace(loader, /URL\.createObjectURL\( new Blob\( \[ body \] \) \)/, 'WASM_JS_URL');
        // Every other script that the loader names would be built into the app, and never used.
        code = code.replaceAll(
          /new URL\( '[^']*\.js', import\.meta\.url \)\.toString\(\)/g,
          `import.meta.ROLLUP_FILE_URL_${worker}`,
        );
        return { code: code.replace('draco/draco_decoder.wasm', 'draco/gltf/draco_decoder.wasm'), map: null };
      },
    },
  };
}
