import { expect, small, test } from '../../support/editor-page';

const PATCH = small({
  camera: { type: 'input/camera', at: [0, 0] },
  screen: { type: 'output/screen', at: [300, 0], inputs: { source: 'camera.out' } },
});

test.use({ permissions: ['camera'] });

/** Chromium's fake camera, behind a switch that makes it fail as real ones do. */
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    const rig = (window.rig = { asked: 0, fault: undefined, track: undefined });
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      rig.asked++;
      if (sessionStorage.slow) await new Promise(() => {});
      if (rig.fault) throw new DOMException('', rig.fault);
      const stream = await real(constraints);
      [rig.track] = stream.getTracks();
      return stream;
    };
  }),
);

const says = (editor, words) => expect.poll(async () => (await editor.card('camera')).words).toMatch(words);
const fail = (page, fault) => page.evaluate((name) => (window.rig.fault = name), fault);
const press = async (editor) => editor.page.mouse.click(...(await editor.card('camera')).foot);

test('a stand-in moves until a click asks for the camera, and deleting the node lets it go', async ({
  page,
  editor,
}) => {
  await editor.open(PATCH);
  await says(editor, /stand-in/);
  const standIn = await editor.picture();
  await expect.poll(() => editor.change(standIn)).toBeGreaterThan(1);
  expect(await page.evaluate(() => window.rig.asked)).toBe(0);
  await press(editor);
  await says(editor, /1280 × 720/);
  await expect.poll(() => editor.change(standIn)).toBeGreaterThan(20);
  expect(await editor.exported()).toEqual(PATCH);
  await page.keyboard.press('Delete');
  await expect.poll(() => page.evaluate(() => window.rig.track.readyState)).toBe('ended');
});

test('a file opens no camera, even one that this machine has used', async ({ page, editor }) => {
  await editor.open(PATCH);
  await press(editor);
  await says(editor, /1280 × 720/);
  await editor.offer(PATCH);
  await says(editor, /stand-in/);
  expect(await page.evaluate(() => [window.rig.asked, window.rig.track.readyState])).toEqual([1, 'ended']);
});

test('a patch that opens with its camera shows no stand-in while that starts', async ({ page, editor }) => {
  await editor.open(PATCH);
  await press(editor);
  await says(editor, /1280 × 720/);
  await page.evaluate(() => (sessionStorage.slow = true));
  await page.reload();
  await expect.poll(() => page.evaluate(() => window.rig.asked)).toBe(1);
  await expect(page.locator('.meter')).toContainText('fps');
  expect((await editor.picture()).filter((byte, at) => at % 4 < 3 && byte > 100)).toHaveLength(0);
});

test(
  'refusal, a busy camera and unplugging each say so, and a camera that returns resumes',
  { tag: '@slow' },
  async ({ page, editor }) => {
    await editor.open(PATCH);
    await fail(page, 'NotAllowedError');
    await press(editor);
    await says(editor, /refused/);
    await fail(page, 'NotReadableError');
    await says(editor, /busy/);
    await fail(page, undefined);
    await says(editor, /1280 × 720/);

    await fail(page, 'NotFoundError');
    await page.evaluate(() => window.rig.track.dispatchEvent(new Event('ended')));
    await says(editor, /unplugged/);
    expect((await editor.card('camera')).severity).toBe('error');
    await fail(page, undefined);
    await page.evaluate(() => navigator.mediaDevices.dispatchEvent(new Event('devicechange')));
    await says(editor, /1280 × 720/);
  },
);
