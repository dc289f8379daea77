import { PNG } from 'pngjs';
import { expect, small, test } from '../../support/editor-page';

const CODE = 'uniform float grey = 0.2;\nvec4 main(vec3 p) {\n  return vec4(vec3(grey), 1.0);\n}';

test('code is typed, goes wrong and is mended, and shaders are dropped and pasted', async ({ editor, page }) => {
  await editor.open(
    small({
      own: { type: 'code/glsl', at: [0, 0], params: { code: CODE, grey: 0.4 } },
      screen: { type: 'output/screen', at: [250, 0], inputs: { source: 'own.out' } },
    }),
  );
  await editor.select('own');
  const red = async () => (await editor.picture()).at(-4000);
  const lines = page.locator('.cm-line');
  await lines.nth(2).click();
  await page.keyboard.press('Home');
  await page.keyboard.insertText('grey += lift;');
  await expect(editor.inspector.getByRole('status')).toContainText("Line 3: 'lift': undeclared identifier.");
  // The fixture fails on any breach of the content security policy, and this shows that the styles arrived.
  await expect(lines.nth(2)).toHaveCSS('background-color', 'rgb(74, 37, 39)');
  expect(await red()).toBe(102);

  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText('uniform float lift = 0.4;\n');
  // A command takes what has been typed without waiting for the pause.
  expect((await editor.exported()).nodes.own.params.code).toMatch(/^uniform float lift/);
  await expect(editor.inspector.locator('[data-target="own.lift"]')).toBeVisible();
  await expect.poll(red).toBe(204);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(lines).toHaveText(CODE.split('\n'));

  const header = { INPUTS: [{ NAME: 'wave', TYPE: 'audio' }], IMPORTED: { logo: { PATH: 'art/Logo.png' } } };
  const files = {
    'Ink.vs': Buffer.from('void main() { isf_vertShaderInit(); }'),
    'logo.png': PNG.sync.write(new PNG({ width: 2, height: 2 })),
    'Ink.fs': Buffer.from(`/*${JSON.stringify(header)}*/ void main() { gl_FragColor = IMG_THIS_PIXEL(logo); }`),
  };
  await page.locator('.graph').evaluate(
    (graph, all) => {
      const dataTransfer = new DataTransfer();
      const clipboardData = new DataTransfer();
      for (const [name, bytes] of all) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      clipboardData.setData('text/plain', 'void mainImage(out vec4 colour, in vec2 at) { colour = vec4(1); }');
      graph.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      graph.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, clientX: 400, clientY: 500 }));
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await expect(editor.inspector.getByRole('button', { name: 'Logo.png: logo.png' })).toBeVisible();
  await expect(lines.last()).toContainText('isf_vertShaderInit');
  await editor.settled();
  const cards = await editor.cards();
  expect(cards.map(({ title }) => title).toSorted()).toEqual(['GLSL', 'Ink', 'Screen', 'Shadertoy', 'Sound']);
  expect(cards.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('a code editor that has been closed is freed', { tag: '@slow' }, async ({ editor, page }) => {
  const cdp = await page.context().newCDPSession(page);
  await editor.open(
    small({
      own: { type: 'code/glsl', at: [0, 0], params: { code: CODE } },
      screen: { type: 'output/screen', at: [250, 0], inputs: { source: 'own.out' } },
    }),
  );
  await editor.select('own');
  // A locator would hold on to the element.
  await page.waitForFunction(() => {
    const content = document.querySelector('.code-box')?.shadowRoot?.querySelector('.cm-content');
    return Boolean(content && (window.content = new WeakRef(content)));
  });
  await editor.settled();
  await editor.select('screen');
  const isKept = async () => {
    await cdp.send('HeapProfiler.collectGarbage');
    return page.evaluate(() => Boolean(window.content.deref()));
  };
  await expect.poll(isKept).toBe(false);
});
