import { expect, patchOf, test } from '../support/lab';

/** A mono WAV file of 16 bits. */
function wav(seconds, signal, rate = 44_100) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, at) => 32_767 * signal(at / rate));
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  for (const [at, value] of [
    [4, 36 + samples.byteLength],
    [16, 16],
    [20, 0x10001],
    [24, rate],
    [28, 2 * rate],
    [32, 0x100002],
    [40, samples.byteLength],
  ])
    header.writeUInt32LE(value, at);
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

const tone = (hertz, seconds) => 0.25 * Math.sin(2 * Math.PI * hertz * seconds);
const assets = {
  'tones.wav': wav(1, (seconds) => tone(seconds < 0.5 ? 100 : 1000, seconds)),
  'long.wav': wav(20, (seconds) => tone(1000, seconds), 8000),
};
const player = (params) => ({ sound: { type: 'input/sound-file', params: { file: 'tones.wav', ...params } } });
const listener = (params = {}) => patchOf({ sound: { type: 'input/sound', params } }, 'sound.spectrum');

/** The node's results after each of some exact steps. */
const record = (lab, steps) =>
  lab.page.evaluate(async (count) => {
    const run = [];
    while (run.length < count) run.push((await window.lab.step(1), window.lab.results('sound')));
    return run;
  }, steps);
/** Its results and its message after one more live frame. */
const live = (lab) =>
  lab.page.evaluate(() => {
    window.lab.play(1, 60);
    return { ...window.lab.results('sound'), message: window.lab.notice('sound')?.message };
  });
const soon = (read) => expect.poll(read, { intervals: [30] });
const act = (lab) => lab.page.evaluate(() => window.lab.notice('sound').action.run());

/** Puts a meter on whatever is wired to speakers, and undoes that after the test. */
test.beforeEach(({ lab }) =>
  lab.page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    const meters = (window.meters = []);
    AudioNode.prototype.connect = function (to, ...more) {
      if (to instanceof AudioDestinationNode) meters.push(connect.call(this, new AnalyserNode(this.context)));
      return connect.call(this, to, ...more);
    };
    window.undo = () => {
      AudioNode.prototype.connect = connect;
      delete navigator.mediaDevices.getUserMedia;
    };
  }),
);

test.afterEach(async ({ lab }) => {
  await lab.open(patchOf({}));
  await lab.page.evaluate(() => window.undo());
  await lab.page.context().clearPermissions();
});

/** The amplitude that reaches the speakers. */
const speakers = (lab) =>
  lab.page.evaluate(() => {
    const samples = new Float32Array(2048);
    return window.meters.reduce((sum, meter) => (meter.getFloatTimeDomainData(samples), sum + Math.max(...samples)), 0);
  });

test('an exact file is silent, and is analysed at the clock, the same on every run', async ({ lab }) => {
  await lab.open(patchOf(player(), 'sound.spectrum'), { assets });
  const run = await record(lab, 55);
  expect([run[23].position, run[23].level, run[23].low]).toBeNear([0.4, 0.5, 0.56], 0.01);
  expect(run[23].mid).toBeLessThan(0.1);
  expect([run[54].mid, run[54].low]).toBeNear([0.71, 0], 0.03);
  expect(run.flatMap(({ onset, position }) => onset.map(() => position))).toBeNear([0.02, 0.52], 0.02);
  const row = [...(await lab.read()).channel(0).subarray(0, 64)];
  expect(row.indexOf(Math.max(...row)) + 0.5).toBeNear((64 * Math.log(1000 / 30)) / Math.log(16_000 / 30), 1);
  expect(Math.max(...row)).toBeGreaterThan(0.6);

  await lab.call('preload');
  expect((await record(lab, 56)).slice(1)).toEqual(run);
  expect(await lab.page.evaluate(() => window.meters.length)).toBe(0);
});

test('a file that nothing reads loops, ends once, pauses and seeks', async ({ lab }) => {
  await lab.open(patchOf(player({ position: 0.9 })), { assets });
  const ends = (run) => run.flatMap(({ ended }, step) => ended.map(() => step + 1));
  const looped = await record(lab, 12);
  expect([ends(looped), looped[11].position]).toBeNear([[6], 0.1]);
  await lab.set('sound', { loop: false });
  await lab.fire('sound', 'seek');
  const once = await record(lab, 20);
  expect([ends(once), once[19].position]).toBeNear([[7], 1]);
  await lab.set('sound', { playing: false, position: 0.25, smoothing: 0 });
  await lab.fire('sound', 'seek');
  expect((await record(lab, 5))[4]).toMatchObject({ position: 0.25, level: 0, ended: [] });
});

test('a broken file is a message on the node, and a long one is not', async ({ lab }) => {
  const bad = { 'bad.mp3': Buffer.from('no sound here'), 'epic.wav': wav(21 * 60, () => 0, 3000), ...assets };
  await lab.open(patchOf(player({ file: 'bad.mp3' }), 'sound.spectrum'), { assets: bad, faulty: true });
  expect((await lab.call('notice', 'sound')).message).toMatch(/^"bad.mp3" is not a sound/);
  await lab.set('sound', { file: 'epic.wav' });
  await lab.step();
  expect(await lab.call('notice', 'sound')).toBeUndefined();
  await lab.set('sound', { file: 'tones.wav' });
  expect((await record(lab, 6))[5].level).toBeNear(0.5, 0.05);
  expect(await lab.call('notice', 'sound')).toBeUndefined();
});

test('a live file reaches the speakers, asks for a click if blocked, and falls silent', async ({ lab }) => {
  const heard = async () => (await live(lab), speakers(lab));
  await lab.open(patchOf(player({ file: 'long.wav' })), { assets, live: true });
  await soon(heard).toBeNear(0.25, 0.01);
  await soon(async () => (await live(lab)).level).toBeNear(0.5, 0.02);
  await lab.set('sound', { volume: 0.4 });
  await soon(heard).toBeNear(0.1, 0.01);

  await lab.page.evaluate(() => window.meters[0].context.suspend());
  await soon(async () => (await live(lab)).message).toMatch(/silent until you click/);
  const { position } = await live(lab);
  expect((await live(lab)).position).toBeNear(position + 1 / 60);
  await act(lab);
  await soon(async () => (await live(lab)).message).toBeUndefined();
  await soon(heard).toBeNear(0.1, 0.01);

  await lab.set('sound', { playing: false });
  await soon(heard).toBeNear(0);
  await lab.set('sound', { playing: true });
  await soon(heard).toBeNear(0.1, 0.01);
  await lab.edit((patch) => delete patch.nodes.sound);
  await soon(() => speakers(lab)).toBeNear(0);
});

test('an input is asked for only by its action, unprocessed, and survives refusal and unplugging', async ({ lab }) => {
  await lab.page.evaluate(() => {
    const desk = (window.desk = { asked: [], fault: 'NotAllowedError', context: new AudioContext() });
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      desk.asked.push(constraints);
      if (desk.fault) throw new DOMException('', desk.fault);
      const merger = desk.context.createChannelMerger(2);
      const end = desk.context.createMediaStreamDestination();
      for (const [channel, frequency] of [100, 1000].entries()) {
        const oscillator = new OscillatorNode(desk.context, { frequency });
        oscillator.connect(new GainNode(desk.context, { gain: 0.25 })).connect(merger, 0, channel);
        oscillator.start();
      }
      merger.connect(end);
      [desk.track] = end.stream.getTracks();
      return end.stream;
    };
  });
  const desk = (change) => lab.page.evaluate((fault) => void (window.desk.fault = fault), change);
  const asked = () => lab.page.evaluate(() => window.desk.asked);
  const bands = async () => {
    const { low, mid } = await live(lab);
    return [low, mid];
  };
  await lab.open(listener({ channel: 1, smoothing: 0 }), { live: true, frames: 4 });
  expect(await live(lab)).toMatchObject({ message: expect.stringContaining('stand-in') });
  expect((await bands())[0]).toBeGreaterThan(0.5);
  expect(await asked()).toEqual([]);

  await act(lab);
  await soon(async () => (await live(lab)).message).toMatch(/refused/);
  await desk('');
  await act(lab);
  await soon(async () => (await live(lab)).message).toMatch(/^Hearing (?!a silent)/);
  const unprocessed = { audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false } };
  expect(await asked()).toMatchObject([unprocessed, unprocessed]);
  await soon(bands).toBeNear([0.56, 0], 0.05);
  await lab.set('sound', { channel: 2 });
  await soon(bands).toBeNear([0, 0.71], 0.05);
  await lab.set('sound', { channel: 5 });
  expect((await live(lab)).message).toMatch(/no channel 5/);
  await lab.set('sound', { channel: 0 });

  await desk('NotFoundError');
  await lab.page.evaluate(() => window.desk.track.dispatchEvent(new Event('ended')));
  expect((await live(lab)).message).toMatch(/unplugged/);
  await soon(bands).toEqual([0, 0]);
  await desk('');
  await lab.page.evaluate(() => navigator.mediaDevices.dispatchEvent(new Event('devicechange')));
  await soon(bands).toBeNear([0.4, 0.5], 0.05);

  expect(await lab.page.evaluate(() => window.meters.length)).toBe(0);
  await lab.open(patchOf({}));
  expect(await lab.page.evaluate(() => (window.desk.context.close(), window.desk.track.readyState))).toBe('ended');
});

test('the browser’s own test microphone is heard, and the menu leads back to the stand-in', async ({ lab }) => {
  await lab.page.context().grantPermissions(['microphone']);
  await lab.open(listener({ smoothing: 2 }), { live: true });
  await act(lab);
  await soon(async () => (await lab.call('notice', 'sound')).message).toMatch(/^Hearing Fake/);
  await lab.call('restart');
  await soon(async () => (await live(lab)).level).toBeGreaterThan(0.1);
  expect((await lab.call('notice', 'sound')).menu.options.length).toBeGreaterThan(2);
  await lab.page.evaluate(() => window.lab.notice('sound').menu.choose('stand-in'));
  expect((await live(lab)).message).toMatch(/stand-in/);
});
