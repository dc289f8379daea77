import { expect, glsl, patchOf, test } from '../support/lab';

/** A patch that needs the node `hand`, unless no output is named. */
function patch(hand, output?) {
  const freeze = { type: 'image/freeze', inputs: { source: 'white.out', ...(output && { hold: `hand.${output}` }) } };
  return patchOf({ hand, white: glsl('vec4(1.0)'), freeze }, 'freeze.out', [200, 100]);
}

async function next(lab) {
  await lab.step();
  return lab.call('results', 'hand');
}

const POINTER = { type: 'input/pointer' };
const keyboard = (key) => patch({ type: 'input/keyboard', params: { key } }, 'held');
const IDLE = { held: false, pressed: [], released: [] };

test('the pointer is in field units, and a drag beyond the picture stays at its edge', async ({ lab }) => {
  const { mouse } = lab.page;
  await lab.open(patch(POINTER, 'held'));
  await mouse.move(150, 25);
  expect(await next(lab)).toEqual({ ...IDLE, position: [1, 0.5, 0], x: 1, y: 0.5 });
  await mouse.down();
  expect(await next(lab)).toMatchObject({ held: true, pressed: [1] });
  await mouse.move(500, 400);
  expect(await next(lab)).toMatchObject({ held: true, pressed: [], x: 2, y: -1 });
  await mouse.up();
  expect(await next(lab)).toMatchObject({ held: false, released: [1] });
});

test('every click between two steps counts, but not one of the right button', async ({ lab }) => {
  await lab.open(patch(POINTER, 'held'));
  await lab.page.mouse.dblclick(50, 50);
  await lab.page.mouse.click(50, 50, { button: 'right' });
  expect(await next(lab)).toMatchObject({ held: true, pressed: [1, 1], released: [1, 1] });
  expect(await next(lab)).toMatchObject(IDLE);
});

test('clicks made before the pointer is wired do not fire when it is', async ({ lab }) => {
  await lab.open(patch(POINTER));
  await lab.page.mouse.click(50, 50);
  await lab.edit(({ nodes }) => (nodes.freeze.inputs.hold = 'hand.held'));
  expect(await next(lab)).toMatchObject({ ...IDLE, x: -1 });
});

test('a key is a button and a switch, and does not repeat', async ({ lab }) => {
  const keys = lab.page.keyboard;
  await lab.open(keyboard('a'));
  await keys.press('b');
  expect(await next(lab)).toEqual({ ...IDLE, toggled: false });
  await keys.down('a');
  expect(await next(lab)).toEqual({ held: true, toggled: true, pressed: [1], released: [] });
  await keys.down('a');
  expect(await next(lab)).toEqual({ ...IDLE, held: true, toggled: true });
  await keys.up('a');
  expect(await next(lab)).toEqual({ ...IDLE, toggled: true, released: [1] });
  await lab.fire('hand', 'reset');
  expect(await next(lab)).toMatchObject({ toggled: false });
});

test('every press between two steps counts, even across frames that have no step', async ({ lab }) => {
  await lab.open(keyboard('a'));
  await lab.page.keyboard.type('aA');
  await lab.call('play', 1, 1000);
  await lab.page.keyboard.type('a');
  expect(await next(lab)).toEqual({ held: true, toggled: true, pressed: [1, 1, 1], released: [1, 1, 1] });
  expect(await next(lab)).toMatchObject(IDLE);
});

test('a key may be given by its name', async ({ lab }) => {
  await lab.open(keyboard('a'));
  for (const [key, pressed] of [
    ['Space bar', 'Space'],
    [' ', 'Space'],
    ['up', 'ArrowUp'],
    ['Return', 'Enter'],
    ['shift', 'Shift'],
    ['7', '7'],
  ]) {
    await lab.set('hand', { key });
    await lab.step();
    await lab.page.keyboard.press(pressed);
    expect((await next(lab)).pressed, key).toEqual([1]);
  }
});

test('typing and shortcuts are not presses, but a key works while a slider has the focus', async ({ lab }) => {
  await lab.open(keyboard('q'));
  const pressesIn = async (html) => {
    const element = await lab.page.evaluateHandle((markup) => {
      document.body.insertAdjacentHTML('beforeend', markup);
      return document.body.lastElementChild;
    }, html);
    await element.press('q');
    await element.evaluate((added) => added.remove());
    return (await next(lab)).pressed.length;
  };
  for (const html of ['<input>', '<input type="number">', '<textarea></textarea>', '<p contenteditable>code</p>'])
    expect(await pressesIn(html), html).toBe(0);
  expect(await pressesIn('<input type="range">')).toBe(1);
  await lab.page.keyboard.press('Control+q');
  expect(await next(lab)).toMatchObject(IDLE);
});

test('a key comes up when the window loses the focus', async ({ lab }) => {
  await lab.open(keyboard('a'));
  await lab.page.keyboard.down('a');
  await lab.step();
  await lab.page.evaluate(() => dispatchEvent(new Event('blur')));
  expect(await next(lab)).toMatchObject({ held: false, released: [1] });
  await lab.page.keyboard.up('a');
});
