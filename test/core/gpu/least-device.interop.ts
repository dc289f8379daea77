// Every example on the least that WebGL2 promises. The page is told those limits, and going past one is a fault.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../../../src/core/host/browser';
import { withMedia } from '../../../src/core/host/media';
import { folder, listen } from '../../../src/core/host/server';
import { EXAMPLE_ASSETS, EXAMPLE_FILES } from '../../support/examples';

function imposeLimits() {
  const gl = WebGL2RenderingContext.prototype;
  const LEAST = {
    MAX_TEXTURE_SIZE: 2048,
    MAX_CUBE_MAP_TEXTURE_SIZE: 2048,
    MAX_RENDERBUFFER_SIZE: 2048,
    MAX_ARRAY_TEXTURE_LAYERS: 256,
    MAX_TEXTURE_IMAGE_UNITS: 16,
    MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
    MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
    MAX_FRAGMENT_UNIFORM_VECTORS: 224,
    MAX_VERTEX_UNIFORM_VECTORS: 256,
    MAX_VARYING_VECTORS: 15,
    MAX_DRAW_BUFFERS: 4,
    MAX_SAMPLES: 4,
  };
  const answers = new Map(Object.entries(LEAST).map(([name, value]) => [gl[name], value]));
  answers.set(gl.RENDERER, 'The least').set(gl.ALIASED_POINT_SIZE_RANGE, Float32Array.of(1, 64));
  const intercept = (name, wrapper) => {
    const real = gl[name];
    gl[name] = function (...given) {
      return wrapper(() => real.apply(this, given), given, this);
    };
  };
  const checkLimit = (what, value, limit) => value > limit && window.excesses.push(`${what}: ${value}`);
  window.excesses = [];
  intercept('getParameter', (real, [name]) => answers.get(name) ?? real());
  // As on older Apple GPUs, which take two of a point's three textures at once.
  const hasThree = (context) =>
    context.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) &&
    [0, 1, 2].every((at) =>
      context.getFramebufferAttachmentParameter(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0 + at,
        gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
      ),
    );
  intercept('checkFramebufferStatus', (real, _, context) => (hasThree(context) ? gl.FRAMEBUFFER_UNSUPPORTED : real()));
  for (const name of ['drawArrays', 'clearBufferuiv'])
    intercept(name, (real, [mode], context) => {
      if (hasThree(context)) window.excesses.push('three attachments');
      const isPoints = name === 'drawArrays' && mode === gl.POINTS;
      const [vertex] = isPoints ? context.getAttachedShaders(context.getParameter(gl.CURRENT_PROGRAM)) : [];
      if (vertex)
        checkLimit('point size', Number(/LARGEST_MARK = ([\d.]+)/.exec(context.getShaderSource(vertex))?.[1]), 64);
      return real();
    });
  // Without a way to draw into floats Fieldwork refuses to start, and every phone has this one.
  intercept('getExtension', (real, [name]) =>
    /^(EXT_color_buffer_float|WEBGL_lose_context)$/.test(name) ? real() : null,
  );
  for (const name of ['texStorage2D', 'texStorage3D', 'texImage2D', 'texImage3D'])
    intercept(name, (real, given) => {
      if (given.length !== 6 || name === 'texStorage3D') checkLimit('side', Math.max(given[3], given[4]), 2048);
      if (name.endsWith('3D')) checkLimit('layers', given[5], 256);
      return real();
    });
  intercept('linkProgram', (real, [program], context) => {
    real();
    const uniforms = Array.from({ length: context.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, at) =>
      context.getActiveUniform(program, at),
    );
    const count = (weights) => uniforms.reduce((sum, { type, size }) => sum + size * (weights[type] ?? 0), 0);
    const samplers = ['SAMPLER_2D', 'SAMPLER_2D_ARRAY', 'SAMPLER_2D_SHADOW', 'SAMPLER_CUBE', 'UNSIGNED_INT_SAMPLER_2D'];
    checkLimit('samplers', count(Object.fromEntries(samplers.map((type) => [gl[type], 1]))), 16);
    const vectors = { FLOAT: 0.25, FLOAT_VEC2: 0.5, FLOAT_VEC3: 1, FLOAT_VEC4: 1, FLOAT_MAT3: 3, FLOAT_MAT4: 4 };
    checkLimit(
      'uniforms',
      count(Object.fromEntries(Object.entries(vectors).map(([type, size]) => [gl[type], size]))),
      224,
    );
    const varyings = [...context.getShaderSource(context.getAttachedShaders(program)[0]).matchAll(/^flat out (\w+)/gm)];
    checkLimit(
      'varyings',
      varyings.reduce((sum, [, type]) => sum + ({ float: 0.25, vec2: 0.5 }[type] ?? 1), 0),
      15,
    );
  });
}

let browser;
let site;
beforeAll(
  async () =>
    void ([browser, site] = await Promise.all([
      launchBrowser(),
      listen(withMedia(EXAMPLE_ASSETS, folder('dist/app')), 0),
    ])),
);
afterAll(() => Promise.all([browser.close(), site.close()]));

async function render(patch, imposed) {
  const page = await browser.newPage();
  try {
    const faults = [];
    page.on('console', (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && faults.push(message.text()));
    await page.addInitScript(`window.progress = () => {}; ${imposed ? `(${imposeLimits})()` : ''}`);
    await page.goto(`${site.url}headless.html`);
    const job = { patch, frames: 6, fps: 60, seed: 0, assets: [...EXAMPLE_ASSETS.keys()] };
    const { result, refusal } = await page.evaluate((given) => window.call('render', given), job);
    faults.push(...(refusal ? [refusal] : result.diagnostics), ...(await page.evaluate(() => window.excesses ?? [])));
    return { faults, data: result && PNG.sync.read(Buffer.from(result.pngBase64, 'base64')).data };
  } finally {
    await page.close();
  }
}

const example = (name) => JSON.parse(readFileSync(`patches/${name}`, 'utf8'));

test.each(EXAMPLE_FILES)('%s looks as it does on an ample device', async (name) => {
  const patch = { ...example(name), stage: [128, 64] };
  const [least, ample] = await Promise.all([render(patch, true), render(patch, false)]);
  expect(least.faults).toEqual([]);
  const difference = least.data.reduce((sum, byte, at) => sum + Math.abs(byte - ample.data[at]), 0);
  const light = ample.data.reduce((sum, byte, at) => sum + (at % 4 < 3 ? byte : 0), 0);
  expect(difference).toBeLessThanOrEqual(0.1 * light);
});

test('a picture too large for its textures is a message on its node', async () => {
  const { faults } = await render({ ...example('mirror.json'), stage: [2100, 16] }, true);
  expect(faults.length).toBeGreaterThan(0);
  for (const fault of faults) expect(fault.message).toContain('this device stops at 2048');
});
