// A build step that imports three.js from its source, so that the bundler can leave out what a page does not use.
import type { Plugin } from 'vite';

export function threeSource(): Plugin {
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
