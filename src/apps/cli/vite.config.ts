// Builds the command line.
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: 'src/apps/cli/main.ts',
    outDir: 'dist/host',
    target: 'node20',
    // Every chunk stands beside the entry, since they find the pages by a relative path.
    rolldownOptions: { output: { entryFileNames: 'cli.js', chunkFileNames: '[name].js' } },
  },
});
