import { PAIR, expect, small, test } from '../../support/editor-page';
import { fakeMidi } from '../../support/midi-rig';

const cc = (number, value) => [0xb0, number, value];
const at = (page, target) => page.locator(`[data-target="${target}"]`);
const shows = (page, target, value) => expect(at(page, target)).toHaveAttribute('aria-valuenow', String(value));
const inspect = async (editor, id) => {
  await editor.select(id);
  await editor.page.getByRole('tab', { name: 'Inspector' }).click();
};

/** Each mapping is CC 7 of "Desk" to the rings' phase, unless it says otherwise. */
function rings(mappings = [], nodes = {}) {
  const base = { target: 'rings.phase', device: 'Desk', kind: 'cc', channel: 1, number: 7 };
  return small(
    {
      rings: { type: 'generator/rings', at: [0, 0], params: { speed: 0, phase: 0.5 } },
      screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'rings.out' } },
      ...nodes,
    },
    mappings.length > 0 ? { mappings: Object.fromEntries(mappings.map((one, n) => [n, { ...base, ...one }])) } : {},
  );
}

test('controls are learned by mouse and keyboard, undone, and kept over a reload', async ({ editor, page }) => {
  const midi = await fakeMidi(page);
  const prompt = page.locator('.learn [role=status]');
  await editor.open(rings());
  await editor.select('rings');
  await page.getByRole('button', { name: 'Learn' }).click();
  await expect(prompt).toHaveText('Click a parameter, a trigger, a cue or a preset.');

  await at(page, 'rings.phase').click();
  await expect(at(page, 'rings.phase')).toHaveAttribute('data-learn', 'picked');
  await expect(editor.inspector.getByRole('textbox', { name: 'Phase' })).toHaveCount(0);
  await midi.play(cc(7, 1), cc(7, 2), cc(7, 3));
  await expect(prompt).toContainText(/CC 7 plays .*Phase/);

  await at(page, 'rings.centre.x').focus();
  await page.keyboard.press('Enter');
  await midi.play(cc(80, 1), cc(80, 1), cc(80, 65));
  await expect(prompt).toContainText('CC 80, endless,');
  await at(page, '/tap').click();
  await midi.play([0x99, 36, 90]);
  await expect(prompt).toContainText('Note C2');
  await page.keyboard.press('Escape');
  await expect(page.locator('[data-learn]')).toHaveCount(0);

  await page.getByRole('button', { name: 'Undo' }).click();
  expect(Object.values((await editor.exported()).mappings)).toEqual(
    expect.arrayContaining([
      { target: 'rings.phase', device: 'Desk', kind: 'cc', channel: 1, number: 7 },
      { target: 'rings.centre.x', device: 'Desk', kind: 'cc', channel: 1, number: 80, mode: 'signMagnitude' },
    ]),
  );
  await editor.saved();
  await editor.visit();
  await midi.show();
  await expect(midi.panel.getByRole('listitem')).toHaveCount(2);
  await expect(midi.panel.locator('.device')).toHaveText('Desk');
  await midi.panel.getByRole('button', { name: /Phase CC 7/ }).click();
  await midi.panel.getByLabel('Takeover').selectOption('Jump');
  await midi.panel.getByRole('switch', { name: 'Invert' }).check();
  await midi.play(cc(7, 127));
  await inspect(editor, 'rings');
  await shows(page, 'rings.phase', 0);
});

test('every kind of message moves its target in the very next frame', async ({ editor, page }) => {
  const kinds = [
    [{ number: 70 }, [cc(70, 100)], 100 / 127],
    [{ kind: 'cc14', number: 1 }, [cc(1, 0), cc(33, 50)], 0.5, [0, 163.83]],
    [{ kind: 'nrpn', number: 130 }, [cc(99, 1), cc(98, 2), cc(6, 0), cc(38, 25)], 0.25, [0, 163.83]],
    [{ kind: 'bend' }, [[0xe0, 0, 64]], 0.5],
    [{ kind: 'pressure' }, [[0xd0, 30]], 30 / 127],
    [{ kind: 'keyPressure' }, [[0xa0, 7, 90]], 90 / 127],
    [{ kind: 'program', number: undefined }, [[0xc0, 20]], 20 / 127],
    [{ kind: 'note', number: 1 }, [[0x90, 1, 5]], 1],
    [
      { kind: 'note', number: 2, mode: 'toggle' },
      [
        [0x90, 2, 5],
        [0x80, 2, 0],
      ],
      0,
    ],
    [{ kind: 'note', number: 3, mode: 'velocity' }, [[0x90, 3, 40]], 40 / 127],
    [{ number: 71, mode: 'twosComplement' }, [cc(71, 118)], 30 / 127],
    [{ number: 72, mode: 'signMagnitude' }, [cc(72, 74)], 20 / 127],
    [{ number: 73, mode: 'offset64' }, [cc(73, 74)], 30 / 127],
  ];
  const midi = await fakeMidi(page);
  const common = { target: 'rings.colour.r', takeover: 'jump', feedback: false };
  const mappings = kinds.map(([mapping, , , range]) => ({ ...common, ...mapping, range }));
  await editor.open(rings(mappings, { rings: { type: 'generator/constant', at: [0, 0] } }));
  await midi.enable();
  const reds = await page.evaluate(
    async (all) => {
      const copy = new OffscreenCanvas(1, 1).getContext('2d');
      const seen = [];
      // Each frame that is drawn ends with a fence. A busy GPU is given none.
      const { prototype } = WebGL2RenderingContext;
      const { fenceSync } = prototype;
      const nextFrame = () =>
        new Promise((resolve) => {
          prototype.fenceSync = function (...given) {
            resolve();
            return fenceSync.apply(this, given);
          };
        });
      for (const messages of all) {
        for (const bytes of messages) window.midi.play(bytes);
        await nextFrame();
        copy.drawImage(document.querySelector('.picture canvas'), 0, 0);
        seen.push(copy.getImageData(0, 0, 1, 1).data[0]);
      }
      return seen;
    },
    kinds.map(([, messages]) => messages),
  );
  for (const [n, [mapping, , red]] of kinds.entries())
    expect(Math.abs(reds[n] - 255 * red), JSON.stringify(mapping)).toBeLessThan(1);
  await expect(midi.panel.getByRole('group', { name: 'Monitor' })).toContainText('NRPN 130ch 125');
});

test('takeover and feedback last through faults and replugging', async ({ editor, page }) => {
  const midi = await fakeMidi(page, { devices: ['Busy', 'Desk'] });
  const out = { type: 'control/midi-out', at: [0, 300], params: { device: 'desk', number: 90, value: 1 } };
  const encoder = { target: 'rings.centre.x', number: 8, mode: 'offset64', range: [0, 127], feedback: false };
  await editor.open(rings([{}, encoder], { out }));
  expect([await midi.read('asked'), await midi.read('sent')]).toEqual([0, []]);
  await midi.enable();
  await expect(midi.panel).toContainText('Busy: It would not open');
  const sent = async () => (await midi.read('sent')).filter(([, number]) => number === 7).map(([, , value]) => value);
  await expect.poll(sent).toEqual([64]);
  expect(await midi.read('sent')).toContainEqual(cc(90, 127));

  await midi.play(cc(7, 10), cc(7, 20));
  await expect(midi.panel).toContainText('move up');
  await midi.play(cc(7, 127));
  await inspect(editor, 'rings');
  await shows(page, 'rings.phase', 1);
  await at(page, 'rings.phase').press('0');
  await page.keyboard.press('Enter');
  await midi.play(cc(7, 120));
  await expect.poll(sent).toEqual([64, 0]);
  await shows(page, 'rings.phase', 0);

  await page.evaluate(() => (window.midi.broken = true));
  await at(page, 'rings.phase').press('1');
  await page.keyboard.press('Enter');
  await midi.show();
  await expect(midi.panel).toContainText('Desk: Port is gone');
  await midi.plug('Desk', false);
  await expect(midi.panel).toContainText('Desk is not connected.');
  await page.evaluate(() => (window.midi.broken = false));
  await midi.plug('Desk', true);
  await expect.poll(sent).toEqual([64, 0, 127]);
  await midi.play(cc(8, 65));

  const other = '<b>Other</b>';
  await midi.plug('Desk', false);
  await midi.plug(other, true);
  await midi.panel.getByLabel('Use another device for Desk').selectOption(other);
  await expect(midi.panel.locator('.device')).toHaveText(['Busy', other]);
  await midi.panel.getByRole('button', { name: 'Turn MIDI off' }).click();
  await midi.playOn(other, cc(8, 70));
  await midi.enable();
  await midi.playOn(other, cc(8, 66));
  await inspect(editor, 'rings');
  await shows(page, 'rings.centre.x', 3);
});

test('a patch from a file sends nothing until its user lets it, even with MIDI on', async ({ editor, page }) => {
  const midi = await fakeMidi(page);
  await editor.open(rings());
  await midi.enable();
  const out = { type: 'control/midi-out', at: [0, 300], params: { device: 'desk', number: 90, value: 1 } };
  await editor.offer(rings([{}], { out }));
  await expect(midi.panel).toContainText('sends nothing back');
  await editor.settled();
  expect(await midi.read('sent')).toEqual([]);
  await midi.panel.getByRole('button', { name: 'Let it send' }).click();
  await expect.poll(() => midi.read('sent')).toEqual(expect.arrayContaining([cc(7, 64), cc(90, 127)]));
});

test('the tempo follows the clock of the chosen device, and runs on without it', async ({ editor, page }) => {
  const midi = await fakeMidi(page, { devices: ['Desk', 'Other'] });
  await editor.open(rings());
  await midi.enable();
  await midi.panel.getByLabel('Tempo source').selectOption('Clock from Desk');
  await midi.play([0xfc], [0xf2, 0, 1]);
  await midi.playOn('Other', [0xfa]);
  await expect(midi.panel).toContainText(/stopped\s*Bar 9, beat 1/);
  await page.evaluate(() => {
    window.midi.play([0xfb]);
    for (let pulse = 0; pulse < 48; pulse++) window.midi.play([0xf8], 'Desk', 12.5 * pulse);
  });
  await expect(midi.panel).toContainText(/200\.0 bpm, no clock: running on\s*Bar 1\d/);
  await midi.play([0xfa]);
  await expect(midi.panel).toContainText('Bar 1, beat 1');
});

test('a thousand messages cost no compile or backlog, one undo step, and few saves', async ({ editor, page }) => {
  const midi = await fakeMidi(page);
  await editor.open(rings([{ kind: 'bend', takeover: 'jump' }]));
  await midi.enable();
  await inspect(editor, 'rings');
  await editor.saved();
  await page.evaluate(async () => {
    const count = (owner, name) => {
      const real = owner[name];
      window.midi[name] = 0;
      owner[name] = function (...all) {
        window.midi[name]++;
        return real.apply(this, all);
      };
    };
    count(WebGL2RenderingContext.prototype, 'compileShader');
    count(IDBObjectStore.prototype, 'put');
    // A control is stored once it has been still for 0.6 s by the frames' clock. That clock is made to skip this
    // machine's stalls, in which the fader would seem to rest.
    const requestFrame = requestAnimationFrame;
    let clock;
    let previous;
    window.requestAnimationFrame = (callback) =>
      requestFrame((now) => {
        clock = previous === undefined ? now : clock + Math.min(now - previous, 100);
        previous = now;
        callback(clock);
      });
    await new Promise(requestAnimationFrame);
    // Writes to IndexedDB are spaced out however often a patch is saved, but every save is journalled at once.
    const { setItem } = Storage.prototype;
    window.midi.saves = [];
    Storage.prototype.setItem = function (key, text) {
      if (key.startsWith('fieldwork/unsaved/')) window.midi.saves.push(JSON.parse(text).patch.nodes.rings.params.phase);
      setItem.call(this, key, text);
    };
    for (let n = 1; n <= 1000; n++) {
      window.midi.play(n < 1000 ? [0xe0, n % 128, n >> 3] : [0xe0, 0, 32]);
      if (n % 20 === 0 && n < 1000) await new Promise(requestAnimationFrame);
    }
    // With a backlog, this would not be the value that was stored.
    window.midi.plug('Desk', false);
  });
  await shows(page, 'rings.phase', 0.25);
  await expect.poll(() => midi.read('saves')).toContain(0.25);
  await expect.poll(() => midi.read('put')).toBeGreaterThan(0);
  await editor.saved();
  expect(await midi.read('saves')).toEqual([0.25]);
  // The patch, its version, and at most two thumbnails: one for opening it, and one for the save.
  expect(await midi.read('put')).toBeLessThan(5);
  expect((await editor.exported()).nodes.rings.params.phase).toBe(0.25);
  expect(await midi.read('compileShader')).toBe(0);
  await page.getByRole('button', { name: 'Undo' }).click();
  await shows(page, 'rings.phase', 0.5);
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('a refusal is explained, and never asked about again unbidden', async ({ editor, page }) => {
  const midi = await fakeMidi(page, { answer: 'denied' });
  await page.addInitScript(() => (localStorage['fieldwork/midi'] = 'true'));
  await editor.visitBlank();
  await midi.show();
  expect(await midi.read('asked')).toBe(0);
  await midi.panel.getByRole('button', { name: 'Enable MIDI' }).click();
  await expect(midi.panel).toContainText('The browser refused MIDI.');
});

test('without Web MIDI the on-screen controller stands in, in show mode too', async ({ editor, page }) => {
  const midi = await fakeMidi(page, { answer: 'unsupported' });
  await editor.open(rings([{}]));
  await editor.select('rings');
  await page.getByRole('button', { name: 'Learn' }).click();
  await at(page, 'rings.centre.x').click();
  await midi.show();
  await expect(midi.panel).toContainText('This browser has no Web MIDI.');
  const controller = midi.panel.getByRole('group', { name: 'On-screen controller' });
  await controller.getByRole('button', { name: 'Note C2' }).click();
  await expect(midi.panel.getByRole('listitem')).toHaveCount(2);

  await page.getByRole('button', { name: 'Show mode' }).click();
  await expect(page.getByRole('button', { name: 'Learn' })).toBeDisabled();
  await expect(midi.panel.getByRole('button', { name: /Unmap .*Phase/ })).toBeDisabled();
  await controller.getByRole('slider', { name: 'CC 7' }).press('0');
  await page.keyboard.press('Enter');
  await controller.getByRole('button', { name: 'Note C2' }).click();
  await inspect(editor, 'rings');
  await shows(page, 'rings.phase', 0);
  await shows(page, 'rings.centre.x', -1);
});

test(
  'a slider says which way its fader has to move, until that picks it up',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const midi = await fakeMidi(page);
    const mappings = { fader: { target: '/master', device: 'Desk', kind: 'cc', channel: 1, number: 7 } };
    await editor.open({ ...PAIR, mappings });
    await midi.enable();
    const master = page.getByRole('slider', { name: 'Master' }).first();
    await midi.play([0xb0, 7, 20]);
    await expect(master).toHaveAttribute('data-waits', 'up');
    await midi.play([0xb0, 7, 127]);
    await expect(master).not.toHaveAttribute('data-waits');
  },
);

test('clock is sent only once it is allowed, and a sound can lead it', { tag: '@slow' }, async ({ page, editor }) => {
  const midi = await fakeMidi(page);
  const nodes = {
    sound: { type: 'input/sound', at: [0, 0] },
    screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'sound.spectrum' } },
  };
  await editor.open(small(nodes, { tempo: { bpm: 77 } }));
  await midi.enable();
  await midi.panel.getByLabel('Tempo source').selectOption({ label: 'The beat that Sound hears' });
  await expect(midi.panel).toContainText(/120\.\d bpm, hearing the beat/);
  expect(await midi.read('sent')).toEqual([]);
  await midi.panel.getByLabel('Send MIDI clock').selectOption('Desk');
  await expect.poll(async () => (await midi.read('sent')).some(([status]) => status === 0xfb)).toBe(true);
  await midi.panel.getByRole('button', { name: '÷ 2' }).click();
  await expect(midi.panel).toContainText(/(60\.\d|59\.9) bpm/);
  await midi.panel.getByLabel('Send MIDI clock').selectOption('');
  await expect.poll(async () => (await midi.read('sent')).at(-1)).toEqual([0xfc]);
});
