// Browser tests. Each worker serves what it needs on a free port of its own.
import { defineConfig } from '@playwright/test';
import { launchOptions } from '../src/core/host/browser';

const launch = launchOptions();

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../test-results',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'dot',
  use: {
    screenshot: 'only-on-failure',
    // Each fresh profile would fetch the whole app again. The tests of starting offline allow it.
    serviceWorkers: 'block',
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      ...launch,
      // On the CPU everywhere, so that tolerances mean the same on every machine. The page composites faster without it.
      args: [
        ...launch.args,
        '--use-angle=swiftshader',
        '--disable-gpu-compositing',
        '--use-fake-device-for-media-stream',
      ],
    },
  },
});
