// Files that are dropped on the editor.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, PAIR, small, test } from '../support/editor-page';

const SLOW = { tag: '@slow' };
const BLANK = small({ screen: { type: 'output/screen', at: [400, 0] } });

async function drop(page, files, clientX = 100, clientY = 200) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of all) transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    return transfer;
  }, entries);
  await page.dispatchEvent('.graph', 'drop', { dataTransfer, clientX, clientY });
}

async function nodeOfType(editor, type) {
  await editor.settled();
  return Object.values((await editor.exported()).nodes).find((node) => node.type === type);
}

test('damaged files say so though nothing would read them, and add no node', SLOW, async ({ page, editor }) => {
  const png = new PNG({ width: 64, height: 64 });
  png.data.set(png.data.map((_, at) => at ** 2 % 251));
  await editor.open(PAIR);
  await drop(page, {
    'cut.png': PNG.sync.write(png).subarray(0, 200),
    'cut.webm': readFileSync('test/fixtures/counter.webm').subarray(0, 100),
    'cut.wav': 'RIFF\0\0\0\0WAVEfmt \0',
    'cut.woff2': 'wOF2\0\x01\0\0',
    'cut.gltf': '{"asset": {"version": "2.0"}, "scenes": [{ "nodes": [7] }]}',
  });
  await expect(page.getByText('5 files could not be opened.')).toBeVisible();
  await page.getByRole('button', { name: 'Show all' }).click();
  await expect(
    page
      .getByRole('dialog')
      .getByRole('listitem')
      .filter({ hasText: /cut\.\w+/ }),
  ).toHaveCount(5);
  expect(await editor.cards()).toHaveLength(3);
});

test('a file that could be a model or a layout is asked about', SLOW, async ({ page, editor }) => {
  await editor.open(BLANK);
  await drop(page, { 'tri.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3' });
  await page.getByRole('button', { name: 'Open it as an LED layout' }).click();
  await expect.poll(async () => (await editor.card('tri'))?.id).toMatch(/^file-/);
});

test('a dropped font changes the letters of the selected text', SLOW, async ({ page, editor }) => {
  await editor.open(
    small({
      words: { type: 'input/text', at: [0, 0], params: { font: 'mono', size: 1 } },
      screen: { ...BLANK.nodes.screen, inputs: { source: 'words.out' } },
    }),
  );
  const before = await editor.picture();
  await editor.select('words');
  await drop(page, {
    'Inter.woff2': readFileSync('node_modules/@fontsource-variable/inter/files/inter-latin-wght-italic.woff2'),
  });
  await expect.poll(() => editor.change(before)).toBeGreaterThan(5);
  expect(await editor.cards()).toHaveLength(2);
});

test('the models of a show are chosen in the inspector', SLOW, async ({ page, editor }) => {
  const line = (name) => `<model name="${name}" DisplayAs="Single Line" parm2="5" X2="4"/>`;
  await editor.open(small({ leds: { type: 'output/leds', at: [400, 0] } }));
  await drop(page, { 'show.xml': `<xrgb><models>${line('Roof')}${line('Porch')}</models></xrgb>` });
  await expect(editor.inspector).toContainText('10 LEDs');
  await editor.inspector.getByRole('checkbox', { name: /Porch/ }).click();
  await expect(editor.inspector).toContainText('5 LEDs, xLights. Left out, as they are not chosen: Porch.');
});

test('a stored node offers the new reading', SLOW, async ({ editor }) => {
  const code = '/*{"INPUTS":[{"NAME":"fft","TYPE":"audioFFT"}]}*/ void main() { gl_FragColor = IMG_THIS_PIXEL(fft); }';
  await editor.open(
    small({ ...PAIR.nodes, old: { type: 'code/isf', at: [0, 240], params: { code } } }, { version: 2 }),
  );
  expect((await nodeOfType(editor, 'code/isf')).params.reading).toBe('legacy');
  await editor.select('old');
  await editor.inspector.getByRole('button', { name: 'Read it anew' }).click();
  expect((await nodeOfType(editor, 'code/isf')).params).toEqual({ code });
});

test(
  'a drop is one undo step, and a file dropped on its own kind of node replaces that node’s',
  SLOW,
  async ({ page, editor }) => {
    await editor.open(BLANK);
    await drop(page, { 'roof.csv': 'x,y\n0,0\n1,1\n', 'wall.csv': 'x,y\n0,0\n1,1\n2,0\n' });
    await expect.poll(async () => (await editor.cards()).length).toBe(3);
    await page.keyboard.press('Control+z');
    await expect.poll(async () => (await editor.cards()).length).toBe(1);
    await drop(page, { 'roof.csv': 'x,y\n0,0\n1,1\n' });
    await expect(editor.inspector).toContainText('roof.csv');
    await drop(page, { 'wall.csv': 'x,y\n0,0\n1,1\n2,0\n' }, 130, 215);
    await expect(editor.inspector).toContainText('wall.csv');
    await expect(editor.inspector.getByLabel('Label')).toHaveValue('wall');
    expect(await editor.cards()).toHaveLength(2);
  },
);
