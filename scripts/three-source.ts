// A build step that imports three.js from its source, so that the bundler can leave out what a page does not use.
import type { Plugin } from 'vite';

export function threeSource(): Plugin[] {
  return [fromSource(), shadersOnDemand()];
}

function fromSource(): Plugin {
  return {
    name: 'three-source',
    config: () => ({ resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] } }),
    // three.js keeps its shaders in strings, whose comments a minifier leaves in. Its own build strips them too.
    transform: {
      filter: { id: /three\/src\/.*\.glsl\.js$/ },
      handler: (code) => ({
        code: code.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, '').replaceAll(/\s*\n\s*/g, '\n'),
        map: null,
      }),
    },
  };
}

const CHUNK_TABLE = '\0three-shader-chunks';
const FILL_CHUNKS = 'virtual:three-shaders';

/**
 * three's renderer imports the GLSL of all its materials, which passes never use. It gets a table with just what a
 * ShaderMaterial needs instead, and each feature that imports from three's index fills that table as it loads. The twin of
 * the LEDs does not, since all of its shaders are its own.
 */
function shadersOnDemand(): Plugin {
  return {
    name: 'three-shaders-on-demand',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /ShaderChunk\.js$|three-shader/ },
      handler: (id, importer = '') => {
        if (id === FILL_CHUNKS || id === CHUNK_TABLE) return { id, moduleSideEffects: true };
        return /three\/src\/(renderers|extras)\//.test(importer) ? CHUNK_TABLE : undefined;
      },
    },
    load: {
      filter: { id: /three-shader/ },
      handler: (id) =>
        id === CHUNK_TABLE
          ? `import colorspace_pars_fragment from 'three/src/renderers/shaders/ShaderChunk/colorspace_pars_fragment.glsl.js';
            export const ShaderChunk = { colorspace_pars_fragment };`
          : `import { ShaderChunk as all } from 'three/src/renderers/shaders/ShaderChunk.js';
            import { ShaderChunk } from ${JSON.stringify(CHUNK_TABLE)};
            Object.assign(ShaderChunk, all);`,
    },
    transform: {
      filter: { id: /\/ShaderLib\.js$|\/(src\/features|test)\/.*\.tsx?$/ },
      handler: (code, id) => {
        if (id.endsWith('.js'))
          return { code: code.replaceAll(/(\w+): (ShaderChunk\.\w+)/g, 'get $1() { return $2; }'), map: null };
        const usesThree = /^import (?!type )[^;]* from 'three';/m.test(code) && !id.includes('/src/features/leds/');
        return usesThree ? { code: `${code}\nimport '${FILL_CHUNKS}';`, map: null } : undefined;
      },
    },
  };
}
