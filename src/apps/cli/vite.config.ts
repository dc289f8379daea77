// Builds the command line.
import { defineConfig } from 'vite';
import manifest from '../../../package.json' with { type: 'json' };

export default defineConfig({
  publicDir: false,
  // An installed package comes without these, so whichever of them the nodes use is built in.
  ssr: { noExternal: Object.keys(manifest.devDependencies) },
  build: {
    ssr: 'src/apps/cli/main.ts',
    outDir: 'dist/host',
    target: 'node20',
    // Every chunk stands beside the entry, since they find the pages by a relative path.
    rolldownOptions: { output: { entryFileNames: 'cli.js', chunkFileNames: '[name].js' } },
  },
});
