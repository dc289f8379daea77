import { expect, test } from '../support/editor-page';

test.use({ permissions: ['camera'] });

test('a new user adds a camera, wires it through effects, turns a knob, reloads, and finds it all', async ({
  page,
  editor,
}) => {
  test.slow();
  await page.addInitScript(() => (localStorage['fieldwork/previews-hidden'] = 'true'));
  await editor.visit();
  const first = await editor.picture();
  await expect.poll(() => editor.change(first)).toBeGreaterThan(0.5);
  await editor.settled();

  // Some room above the example's graph.
  await editor.drag([10, 400], [10, 530]);
  await page.mouse.dblclick(30, 60);
  await editor.choose('camera');
  const added = async () => (await editor.cards()).find(({ selected }) => selected);
  await expect.poll(async () => (await added())?.words).toContain('stand-in');
  const camera = await added();
  await editor.drag(camera.out, [250, 90]);
  await editor.choose('kaleid');
  await editor.drag((await added()).out, [480, 90]);
  await editor.choose('hue');
  const hue = await added();
  await page.keyboard.press('Home');
  await editor.drag((await added()).out, (await editor.card('Screen')).source);
  await expect(page.locator('.meter')).toContainText('1 pass');

  await page.getByRole('button', { name: 'Pause' }).click();
  await editor.settled();
  const before = await editor.picture();
  await page.evaluate(() => {
    const { compileShader } = WebGL2RenderingContext.prototype;
    window.compiles = 0;
    WebGL2RenderingContext.prototype.compileShader = function (shader) {
      window.compiles++;
      compileShader.call(this, shader);
    };
  });
  await editor.select(hue.id);
  const knob = page.getByRole('slider', { name: 'Hue' });
  const { x, y } = await knob.boundingBox();
  await editor.drag([x + 50, y + 10], [x + 180, y + 10]);
  const turned = await knob.getAttribute('aria-valuenow');
  expect(Number(turned)).toBeGreaterThan(90);
  await expect.poll(() => editor.change(before)).toBeGreaterThan(0.5);
  expect(await page.evaluate(() => window.compiles)).toBe(0);

  await page.getByRole('button', { name: 'Play' }).click();
  await page.mouse.click(...(await editor.card(camera.id)).foot);
  await expect.poll(async () => (await editor.card(camera.id)).words).toMatch(/1280 × 720/);

  const made = await editor.exported();
  await page.reload();
  await expect.poll(async () => (await editor.card(camera.id))?.words).toMatch(/1280 × 720/);
  expect(await editor.exported()).toEqual(made);
  expect(made.nodes.screen.inputs.source).toBe(`${hue.id}.out`);
  await editor.select(hue.id);
  await expect(knob).toHaveAttribute('aria-valuenow', turned);
});
