// The kinds of file that Fieldwork decodes itself, in the two other engines.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withMedia } from '../../../src/core/host/media';
import { folder, listen } from '../../../src/core/host/server';
import { redSquares } from '../../support/models';
import { OTHER_BROWSERS, openOther } from '../../support/other-browsers';

const BLUE_THEN_RED = "color=black:s=16x16:r=20:d=0.2,format=rgb24,geq=r='255*gt(N,0)':g=0:b='255*eq(N,0)'";
const CLIPS = {
  'q.mov': '-c:v hap -format hap_q',
  'jpeg.mov': '-c:v mjpeg',
  'a.gif': '-loop 0',
  'a.apng': '-plays 0',
  'a.webp': '-c:v libwebp_anim',
};

async function redFiles() {
  const scratch = mkdtempSync(join(tmpdir(), 'fieldwork-clips-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const clips = Object.entries(CLIPS).map(([name, args]) => {
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-f',
      'lavfi',
      '-i',
      BLUE_THEN_RED,
      ...args.split(' '),
      join(scratch, name),
    ]);
    return [name, 'input/video', readFileSync(join(scratch, name))];
  });
  const { draco, ktx2 } = await redSquares();
  const embedded = `data:image/ktx2;base64,${Buffer.from(ktx2['red.ktx2']).toString('base64')}`;
  return [
    ...clips,
    [
      'svg',
      'input/image',
      '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="900" cy="900" r="50" fill="red"/></svg>',
    ],
    ['draco', 'scene/model', draco['m.gltf']],
    ['ktx2', 'scene/model', ktx2['m.gltf'].replace('red.ktx2', embedded)],
  ];
}

test.each(Object.keys(OTHER_BROWSERS))(
  '%s shows clips, an SVG and compressed models',
  async (engine) => {
    const files = await redFiles();
    const site = await listen(
      withMedia(new Map(files.map(([name, , content]) => [name, new Blob([content])])), folder('dist/app')),
      0,
    );
    onTestFinished(() => site.close());
    const browser = await openOther(engine);
    onTestFinished(() => browser.close());
    for (const [file, type] of files) {
      const nodes = {
        it: { type, params: { file } },
        ...(type === 'scene/model' && { render: { type: 'scene/render', inputs: { source: 'it.out' } } }),
        screen: { type: 'output/screen', inputs: { source: type === 'scene/model' ? 'render.out' : 'it.out' } },
      };
      const job = {
        patch: { format: 'fieldwork', version: 3, stage: [16, 16], nodes },
        frames: 6,
        fps: 60,
        seed: 0,
        assets: [file],
      };
      await browser.goto(`${site.url}headless.html`);
      await vi.waitFor(async () => expect(await browser.run(() => 'call' in window)).toBe(true), 45_000);
      const { result } = await browser.run(
        (given) => ((window.progress = () => {}), window.call('render', given)),
        job,
      );
      const [red, , blue] = PNG.sync.read(Buffer.from(result.pngBase64, 'base64')).data.subarray(4 * (8 * 16 + 8));
      expect.soft([file, result.diagnostics, red > 150 && blue < 60]).toEqual([file, [], true]);
    }
  },
  240_000,
);
