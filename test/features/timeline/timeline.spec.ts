import { PNG } from 'pngjs';
import { expect, small, test } from '../../support/editor-page';
import { midiFile, tempo } from '../../support/midi-file';
import { fakeMidi } from '../../support/midi-rig';
import { wavOf } from '../../support/music';
import { keysOf, track } from '../../support/tracks';

const NODES = {
  rings: { type: 'generator/rings', at: [0, 0], params: { speed: 0 } },
  screen: { type: 'output/screen', at: [400, 0], inputs: { source: 'rings.out' } },
};
const TARGET = 'rings.frequency';
const tracked = (more = {}, timeline = {}) =>
  small(NODES, {
    timeline: { paused: true, tracks: { [TARGET]: track([1, 2], [4, 6], [8, 3]) }, ...timeline },
    ...more,
  });

function panelOf(editor) {
  const { page, inspector } = editor;
  const panel = page.getByRole('region', { name: 'Timeline' });
  const box = (index) => panel.locator('canvas').nth(index).boundingBox();
  return {
    panel,
    tracks: panel.getByRole('application'),
    playhead: panel.getByLabel('Playhead'),
    knob: inspector.getByRole('slider', { name: 'Frequency', exact: true }),
    open: async () => (
      await page.keyboard.press('F4'),
      await panel.locator('canvas').nth(1).waitFor(),
      editor.settled()
    ),
    keys: async (target = TARGET) =>
      keysOf(await editor.exported(), target).map(({ at, value, ease }) => [
        Number(at.toFixed(2)),
        value,
        ...(ease ? [ease] : []),
      ]),
    async locate(time) {
      await panel.getByLabel('Playhead').fill(time);
      await page.keyboard.press('Enter');
      await editor.settled();
    },
    /** A point of the ruler (0) or of the tracks (1), while twenty seconds are in view. */
    async at(index, seconds, y) {
      const { x, y: top, width } = await box(index);
      return [x + 12 + (seconds * (width - 48)) / 20, top + y];
    },
  };
}

test('a parameter gets a track from its mark, turning its knob makes keys, and scrubbing shows them', async ({
  page,
  editor,
}) => {
  const { panel, knob, keys, locate, at } = panelOf(editor);
  await editor.open(small(NODES));
  await expect(panel).toHaveCount(0);
  await editor.select('rings');
  await editor.inspector.getByLabel('Wiring of Frequency').click();
  await page.getByRole('menuitem', { name: 'Give it a track' }).click();
  await locate('0:10');
  const first = await editor.picture();
  await knob.press('9');
  await page.keyboard.press('Enter');
  expect(await keys()).toEqual([
    [0, 3],
    [10, 9],
  ]);
  await page.mouse.click(...(await at(0, 5, 10)));
  await expect(knob).toHaveAttribute('aria-valuenow', '6');
  await expect(editor.inspector.locator('[data-input=frequency]')).toContainText('Timeline');
  expect(await editor.change(first)).toBeGreaterThan(10);
  await panel.getByLabel('Rewind the timeline').click();
  await expect.poll(() => editor.change(first)).toBe(0);
  expect(await editor.seriousFaults('.timeline')).toEqual([]);
  for (let step = 0; step < 2; step++) await page.keyboard.press('ControlOrMeta+z');
  expect((await editor.exported()).timeline).toBeUndefined();
});

test('keys are boxed, dragged onto the grid, stretched and given handles, each as one undo step', async ({
  page,
  editor,
}) => {
  const { panel, keys, open, at } = panelOf(editor);
  await editor.open(tracked());
  await open();
  await editor.drag(await at(1, 3, 2), await at(1, 9, 42));
  await expect(panel.getByRole('group', { name: 'Selected keys' })).toContainText('2 keys');
  const [x, y] = await at(1, 8, 20);
  await editor.drag([x + 11, y], [(await at(1, 12.03, 20))[0] + 11, y]);
  expect(await keys()).toEqual([
    [1, 2],
    [4, 6],
    [12, 3],
  ]);
  const cursorAt = async (height) => {
    await page.mouse.move(...(await at(1, 4, height)));
    return panel
      .locator('canvas')
      .nth(1)
      .evaluate(({ style }) => style.cursor);
  };
  let top = 2;
  while (top < 42 && (await cursorAt(top)) !== 'grab') top += 4;
  await editor.drag(await at(1, 4, top), await at(1, 6.04, top + 2));
  expect(await keys()).toEqual([
    [1, 2],
    [6, 6],
    [14, 3],
  ]);
  await panel.getByLabel('Ease of the key').selectOption('handles');
  await panel.getByRole('slider', { name: 'Handle 1 x' }).press('End');
  expect((await keys())[1][2]).toEqual([1, 0, expect.closeTo(2 / 3), 1]);
  await page.mouse.dblclick(...(await at(1, 18, 7)));
  expect((await keys()).length).toBe(4);
  for (let step = 0; step < 5; step++) await page.keyboard.press('ControlOrMeta+z');
  expect(await keys()).toEqual([
    [1, 2],
    [4, 6],
    [8, 3],
  ]);
});

test('it all works by keyboard, and leaves the graph’s selection alone', async ({ page, editor }) => {
  const { tracks, keys, open, playhead, panel } = panelOf(editor);
  const press = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await editor.open(tracked());
  await editor.select('rings');
  await open();
  await tracks.focus();
  await press('ArrowRight', '3', 'Shift+ArrowRight', 'Alt+ArrowRight', 'ControlOrMeta+c');
  expect(await keys()).toEqual([
    [1.5, 2, 'smooth'],
    [4.5, 6],
    [8, 3],
  ]);
  await press('End');
  await expect(playhead).toHaveValue('0:08.00');
  await press('.', '.', 'ControlOrMeta+v', 'i', 'm', 'Escape', 'ArrowLeft', 'ArrowLeft', 'Delete', 'Home', 'Enter');
  expect(await keys()).toEqual([
    [0, 2],
    [1.5, 2, 'smooth'],
    [4.5, 6],
    [9, 2, 'smooth'],
    [12, 6],
  ]);
  await expect(panel.getByRole('status').last()).toHaveText('Rings Frequency. Key at 0:00.00, 2');
  const { nodes, cues, timeline } = await editor.exported();
  expect([Object.keys(nodes), Object.values(cues), timeline.range]).toEqual([
    ['rings', 'screen'],
    [{ order: 1, at: 9 }],
    [9, 12],
  ]);
  await press(' ');
  await expect(playhead).not.toHaveValue('0:00.00');
});

test('a fader takes a track over, and with Record on is written into it', async ({ page, editor }) => {
  const midi = await fakeMidi(page);
  const { panel, keys, open } = panelOf(editor);
  const mappings = { fader: { target: TARGET, kind: 'cc', number: 7, range: [0, 12.7], takeover: 'jump' } };
  await editor.open(tracked({ mappings }, { tracks: { [TARGET]: track([0, 1], [100, 1]) } }));
  await midi.enable();
  await editor.select('rings');
  await open();
  await midi.play([0xb0, 7, 50]);
  await editor.inspector.getByLabel('Release Frequency from MIDI').click();
  await panel.getByLabel('Record into the timeline').click();
  await page.keyboard.press('F8');
  await page.waitForTimeout(300);
  await page.evaluate(async () => {
    for (let value = 20; value <= 100; value++)
      await new Promise((resolve) => setTimeout(resolve, 10, window.midi.play([0xb0, 7, value])));
  });
  await page.keyboard.press('F8');
  await editor.settled();
  const values = (await keys()).map(([, value]) => value);
  expect([values[0], Math.max(...values), values.at(-1), values.length < 60]).toEqual([1, 10, 1, true]);
  await page.keyboard.press('ControlOrMeta+z');
  expect((await keys()).length).toBe(2);
});

test(
  'tracks are duplicated, collapsed, cut and deleted with their node, and a reload finds the playhead',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const { open, locate, playhead } = panelOf(editor);
    const targets = async () => Object.keys((await editor.exported()).timeline.tracks).toSorted();
    await editor.open(
      tracked({}, { tracks: { [TARGET]: track([1, 2], [4, 6]), 'rings.speed': track([0, 0], [9, 1]) } }),
    );
    await open();
    await locate('2.7');
    const picture = await editor.picture();
    await editor.select('rings');
    await page.keyboard.press('ControlOrMeta+d');
    expect(await targets()).toEqual([
      expect.stringMatching(/^rings-\w+\.frequency/),
      expect.stringMatching(/^rings-\w+\.speed/),
      TARGET,
      'rings.speed',
    ]);
    await page.keyboard.press('Delete');
    await editor.select('rings');
    await page.keyboard.press('ControlOrMeta+g');
    expect(await targets()).toEqual([
      expect.stringMatching(/\/rings\.frequency/),
      expect.stringMatching(/\/rings\.speed/),
    ]);
    await editor.settled();
    expect(await editor.change(picture)).toBe(0);
    await editor.saved();
    await page.reload();
    await expect(playhead).toHaveValue('0:02.70');
    await expect.poll(() => editor.change(picture)).toBe(0);
    await expect(page.getByRole('button', { name: /\d live/ })).toHaveCount(0);
  },
);

test('a dropped MIDI file becomes tracks with its tempo, in one undo step', async ({ page, editor }) => {
  const { panel, open } = panelOf(editor);
  await editor.open(small(NODES));
  await editor.offer(
    midiFile([
      [0, ...tempo(90)],
      [0, 0x99, 36, 100],
      [1, 0x99, 38, 100],
      [40, 0x99, 36, 100],
    ]),
    'beat.mid',
  );
  await expect(page.getByRole('slider', { name: 'Tempo' })).toHaveAttribute('aria-valuenow', '90');
  await open();
  await expect(panel.locator('.track')).toHaveText(['Tempo', 'Kick Note', 'Snare Note']);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await editor.exported()).toEqual(expect.not.objectContaining({ timeline: expect.anything() }));
});

test(
  'a long sound is drawn, sought and heard without a gap where its chunks join',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const { panel, open, locate, playhead } = panelOf(editor);
    await page.addInitScript(() => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (to, ...rest) {
        if (to instanceof AudioDestinationNode)
          connect.call(this, (window.ear ??= new AnalyserNode(this.context, { fftSize: 32_768 })));
        return connect.call(this, to, ...rest);
      };
    });
    await editor.open(small(NODES));
    // Silent for 24 minutes, and then a tone.
    await editor.offer(
      wavOf(
        Float32Array.from({ length: 25 * 60 * 8000 }, (_, index) =>
          index < 24 * 60 * 8000 ? 0 : 0.5 * Math.sin(index * 0.173),
        ),
        8000,
      ),
      'long.wav',
    );
    await expect(editor.inspector).toContainText('long.wav');
    await open();
    await locate('24:02');
    await expect(panel.getByLabel('The timeline’s clock')).toHaveValue(/position/);
    const steps = await page.evaluate(async () => {
      const samples = new Float32Array(32_768);
      const largest = [];
      await new Promise((resolve) => setTimeout(resolve, 2000));
      for (let look = 0; look < 16; look++) {
        await new Promise((resolve) => setTimeout(resolve, 400));
        window.ear.getFloatTimeDomainData(samples);
        largest.push(
          samples.reduce((most, sample, at) => Math.max(most, Math.abs(sample - (samples[at - 1] ?? sample))), 0) *
            (window.ear.context.sampleRate / 8000),
        );
      }
      return largest;
    });
    // The steepest slope of the tone itself. A click would be steeper, and a gap would end in one.
    expect(steps).toEqual(steps.map(() => expect.closeTo(0.5 * 0.173, 2)));
    await expect(playhead).toHaveValue(/^24:1/);
    await panel.getByLabel('Show the whole timeline').click();
    const inkAt = (share) =>
      panel
        .locator('canvas')
        .first()
        .evaluate(
          (canvas, x) => canvas.getContext('2d').getImageData(12 + x * (canvas.width - 48), 58, 1, 1).data[3],
          share,
        );
    await expect.poll(() => inkAt(0.99), { timeout: 60_000 }).toBe(255);
    expect(await inkAt(0.5)).toBe(0);
  },
);

test(
  'it plays in the player and from a phone’s controls, and the player resumes in it',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const nodes = { ...NODES, rings: { type: 'generator/constant', at: [0, 0] } };
    await editor.open(
      small(nodes, {
        timeline: {
          tracks: { 'rings.colour': track([0, '#ff0000', 'step'], [2, '#00ff00', 'step'], [500, '#0000ff']) },
        },
      }),
    );
    await page.getByLabel('Title').fill('Piece');
    await editor.saved();
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(`${editor.url}?controls`);
    await page.getByLabel('Pause the timeline').click();
    await page.getByRole('slider', { name: 'Position of the timeline' }).press('End');
    const colour = async () => {
      const { data, width, height } = PNG.sync.read(await page.locator('canvas[role=img]').screenshot());
      return [0, 1, 2].map((channel) => Math.round(data[4 * (width * (height >> 1) + (width >> 1)) + channel] / 255));
    };
    await expect.poll(colour).toEqual([0, 0, 1]);
    await page.goto(`${editor.url}?play=Piece`);
    await expect.poll(colour).toEqual([1, 0, 0]);
    await expect.poll(colour).toEqual([0, 1, 0]);
    await page.keyboard.press('F8');
    await page.waitForTimeout(1200);
    await page.reload();
    await expect.poll(colour).toEqual([0, 1, 0]);
    await page.keyboard.press('Home');
    await expect.poll(colour).toEqual([1, 0, 0]);
  },
);

test(
  'with a sound, the first track pauses it for keys, Delete spares the node, and the tempo edits its track',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const { panel, knob, keys, locate } = panelOf(editor);
    await editor.open(small(NODES));
    await editor.offer(wavOf(new Float32Array(8000 * 30), 8000), 'song.wav');
    await expect(editor.inspector).toContainText('song.wav');
    await editor.select('rings');
    await editor.inspector.getByLabel('Wiring of Frequency').click();
    await page.getByRole('menuitem', { name: 'Give it a track' }).click();
    await expect(panel.getByLabel('Play the timeline')).toBeVisible();
    await locate('20');
    await knob.press('9');
    await page.keyboard.press('Enter');
    expect(await keys()).toEqual([
      [0, 3],
      [20, 9],
    ]);
    await panel.getByRole('button', { name: 'Rings Frequency', exact: true }).click();
    await page.keyboard.press('Delete');
    expect(await keys()).toEqual([[0, 3]]);
    await panel.getByRole('button', { name: 'Track', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Tempo' }).click();
    await editor.settled();
    await editor.command('Halve the tempo');
    expect(await keys('/bpm')).toEqual([[0, 60]]);
  },
);
