// A live frame does not wait for a scene's new programs.
import { SLOW, expect, node, patchOf, test } from '../../support/lab';

const ball = (finish) =>
  patchOf({
    shape: node('scene/shape'),
    paint: node('scene/material', { finish, colour: '#ff8000' }, { source: 'shape' }),
    render: node('scene/render', {}, { source: 'paint' }),
    screen: node('output/screen', {}, { source: 'render' }),
  });

/** A fence is never signalled within the task that made it, so these frames all find a new program unfinished. */
async function playInOneTask(lab, frames) {
  await lab.call('play', frames, 60);
  return lab.screen();
}

async function exactPicture(lab, finish) {
  await lab.open(ball(finish));
  return lab.screen();
}

test('a scene shows its last picture until a new material has compiled', SLOW, async ({ lab }) => {
  const unlit = await exactPicture(lab, 'unlit');
  const matte = await exactPicture(lab, 'matte');
  expect(unlit.maxDifference(matte)).toBeGreaterThan(0.2);
  await lab.set('paint', { finish: 'unlit' });
  expect((await playInOneTask(lab, 3)).maxDifference(matte)).toBe(0);
  await expect.poll(async () => (await playInOneTask(lab, 1)).maxDifference(unlit)).toBe(0);

  // Its program is still there.
  await lab.set('paint', { finish: 'matte' });
  expect((await playInOneTask(lab, 1)).maxDifference(matte)).toBe(0);
});

test('a scene is empty until its first materials have compiled', SLOW, async ({ lab }) => {
  const matte = await exactPicture(lab, 'matte');
  await lab.open(patchOf({ screen: node('output/screen') }));
  const black = await lab.screen();
  await lab.open(ball('matte'), { frames: 0 });
  expect((await playInOneTask(lab, 2)).maxDifference(black)).toBe(0);
  await expect.poll(async () => (await playInOneTask(lab, 1)).maxDifference(matte)).toBe(0);
});

test('an exact frame waits, even while a live one would not', SLOW, async ({ lab }) => {
  const unlit = await exactPicture(lab, 'unlit');
  await exactPicture(lab, 'matte');
  await lab.set('paint', { finish: 'unlit' });
  await playInOneTask(lab, 1);
  await lab.step();
  expect((await lab.screen()).maxDifference(unlit)).toBe(0);
});

test('a scene whose context is lost while it compiles gets its new material', SLOW, async ({ lab }) => {
  const unlit = await exactPicture(lab, 'unlit');
  await exactPicture(lab, 'matte');
  await lab.set('paint', { finish: 'unlit' });
  await playInOneTask(lab, 1);
  await lab.page.evaluate(() => window.lab.gpu.renderer.getContext().getExtension('WEBGL_lose_context').loseContext());
  await lab.page.waitForFunction(() => window.lab.gpu.generation > 0 && !window.lab.gpu.lost);
  await lab.edit(() => {});
  // Letting go of what the lost context held is an error to the new one, and harms nothing.
  await lab.page.evaluate(() => window.lab.gpu.renderer.getContext().getError());
  await expect.poll(async () => (await playInOneTask(lab, 1)).maxDifference(unlit)).toBe(0);
});
