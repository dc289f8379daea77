// The models on WebGPU, which is emulated here. That shows that they work there, and nothing about their speed.
import { launchOptions } from '../../../src/core/host/browser';
import { expect, test } from '../../support/editor-page';
import { PATCH, says } from './studio';

const launch = launchOptions();
const WEBGPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--use-angle=swiftshader'];
test.use({ launchOptions: { ...launch, args: [...launch.args, ...WEBGPU] } });

const claimRealGpu = (page) =>
  page.addInitScript(() => Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false }));
const workersOf = (page) => page.workers().flatMap((worker) => /tracking-(\w+)/.exec(worker.url())?.[1] ?? []);

test('with a GPU, the models run on it', { tag: '@slow' }, async ({ editor, page }) => {
  await claimRealGpu(page);
  await editor.open(PATCH);
  await says(editor, /1 person/);
  expect(workersOf(page)).toContain('gpu');
});

test('a GPU that fails leaves it to the CPU', { tag: '@slow' }, async ({ editor, page, context }) => {
  await claimRealGpu(page);
  await context.route(/tracking-gpu/, (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'onmessage = () => fail();' }),
  );
  await editor.open(PATCH);
  await says(editor, /1 person.*on the CPU/);
});
