// Builds the pages: the editor with its player, the output window, an exported site's, the join page, a phone's remote, and the one for headless commands.
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { DOWNLOAD_PREFIXES } from './scripts/downloads.ts';
import { litegraphMenus } from './scripts/litegraph-menus.ts';
import { modelDecoders } from './scripts/model-decoders.ts';
import { offlineFiles } from './scripts/offline-files.ts';
import { pages } from './scripts/pages.ts';
import { siteFiles } from './scripts/site-files.ts';
import { threeSource } from './scripts/three-source.ts';
import { POLICY } from './src/core/host/policy.ts';

export default defineConfig({
  base: './',
  publicDir: 'src/apps/public',
  plugins: [
    {
      name: 'content-security-policy',
      apply: 'build',
      transformIndexHtml: () => [
        { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
      ],
    },
    threeSource(),
    litegraphMenus(),
    modelDecoders(),
    pages([
      'src/apps/headless/headless.html',
      'src/apps/output/output.html',
      'src/apps/player/site.html',
      'src/apps/join/join.html',
      'src/apps/remote/remote.html',
    ]),
    siteFiles(),
    offlineFiles(),
    VitePWA({
      // src/core/browser/offline.ts registers the worker, and decides when a new one takes over.
      injectRegister: false,
      includeManifestIcons: false,
      manifest: {
        name: 'Fieldwork',
        short_name: 'Fieldwork',
        theme_color: '#14161a',
        background_color: '#0d0e11',
        icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
      },
      workbox: {
        globPatterns: ['**/*'],
        // A room's code is fetched only in a room, and whether there is one must never be answered from the cache.
        globIgnores: [
          'headless.html',
          'join.html',
          'remote.{html,json}',
          'assets/{headless,room}-*',
          'leading.json',
          'manifest.webmanifest',
          `assets/{${DOWNLOAD_PREFIXES.join()}}*`,
        ],
        // The physics engine, the tracking models and a room's code are kept once they have been used, or asked for.
        runtimeCaching: [
          {
            urlPattern: new RegExp(`/assets/(room-|${DOWNLOAD_PREFIXES.join('|')})`),
            handler: 'CacheFirst',
            options: { cacheName: 'on-demand', expiration: { maxEntries: 40 }, matchOptions: { ignoreVary: true } },
          },
        ],
        maximumFileSizeToCacheInBytes: 32 * 1024 * 1024,
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
  build: {
    outDir: 'dist/app',
    assetsInlineLimit: 0,
    // The physics engine is that large. `npm run bench -- download` watches what a first visit takes.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    // The player can ask for any node or example. Listing what each of those imports would outweigh the round trip saved.
    modulePreload: {
      resolveDependencies: (_, imports, { hostId }) => (hostId.startsWith('assets/play-') ? [] : imports),
    },
    rolldownOptions: {
      // A feature's index.ts also offers code for the editor alone, which the player would otherwise fetch with it.
      treeshake: { moduleSideEffects: (id) => (/\/src\/features\/.*\.ts$/.test(id) ? false : undefined) },
      // The media of the examples is named by its hash alone.
      output: {
        assetFileNames: ({ names: [name = ''] }) =>
          name.includes('.') ? 'assets/[name]-[hash][extname]' : 'assets/example-[hash].bin',
      },
    },
  },
  test: { include: ['test/**/*.test.ts'], testTimeout: 60_000 },
});
