// Videos from the command line and the editor, read back by ffprobe and ffmpeg.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { format } from '../../../src/apps/format';
import { launchOptions } from '../../../src/core/host/browser';
import { folder, listen } from '../../../src/core/host/server';
import { writeBundle } from '../../../src/core/patch/bundle';
import { hashOf } from '../../../src/core/patch/hash';

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
let home;
const at = (name) => join(home, name);
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), 'fieldwork-record-'))));
afterEach(() => rmSync(home, { recursive: true, maxRetries: 5 }));

const patchOf = (source, more = {}, stage = [128, 64]) => ({
  format: 'fieldwork',
  version: 3,
  title: 'Take',
  stage,
  nodes: { source, ...more, screen: { type: 'output/screen', inputs: { source: 'source.out' } } },
});
const flat = (colour) => ({ type: 'generator/constant', params: { colour } });

function saved(patch) {
  writeFileSync(at('patch.json'), JSON.stringify(patch));
  return at('patch.json');
}

function start(args, shell = '') {
  const command = [process.execPath, resolve('bin/fieldwork.js'), 'render', ...args];
  const child = spawn('bash', ['-c', `${shell} exec "$@"`, 'bash', ...command], { cwd: home });
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  onTestFinished(() => void child.kill('SIGINT'));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, said })) };
}

async function render(...args) {
  const { status, said } = await start(args).ended;
  expect(status, said).toBe(0);
  return said;
}

function probe(name) {
  const args = ['-v', 'quiet', '-count_frames', '-show_streams', '-show_format', '-of', 'json', at(name)];
  const { streams, format: container } = JSON.parse(execFileSync('ffprobe', args, { encoding: 'utf8' }));
  const { width, height, nb_read_frames: frames, codec_name: codec } = streams.find((each) => each.width);
  return {
    codec,
    size: [width, height],
    frames: Number(frames),
    seconds: Number(container.duration),
    tracks: streams.length,
  };
}

const ffmpeg = (...args) => execFileSync('ffmpeg', ['-v', 'quiet', ...args], { maxBuffer: 1 << 28, cwd: home });

/** Returns each frame as a function from a pixel to its colour. */
function framesOf(name) {
  const [width, height] = probe(name).size;
  const exact = ['-sws_flags', 'accurate_rnd+full_chroma_int', '-vsync', 'passthrough'];
  const bytes = ffmpeg('-i', name, ...exact, '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-');
  return Array.from({ length: bytes.length / (3 * width * height) }, (_, frame) => (x, y) => {
    const first = 3 * ((frame * height + y) * width + x);
    return [...bytes.subarray(first, first + 3)];
  });
}

/** The amplitude of one pitch in a tenth of a second of one channel, the left unless another is named. */
function soundOf(name, channel = 0) {
  const bytes = ffmpeg('-i', name, '-af', `pan=mono|c0=c${channel}`, '-ar', '48000', '-f', 'f32le', '-');
  const samples = new Float32Array(new Uint8Array(bytes).buffer);
  return (hertz, seconds) => {
    const part = samples.subarray(Math.round(seconds * 48_000)).subarray(0, 4800);
    const sum = (wave) =>
      part.reduce((all, sample, index) => all + sample * wave((Math.PI * hertz * index) / 24_000), 0);
    return Math.hypot(sum(Math.sin), sum(Math.cos)) / 2400;
  };
}

const tones = (expression, name) => ffmpeg('-f', 'lavfi', '-i', `aevalsrc='${expression}':d=1:s=48000`, name);
const near = (colour) => colour.map((part) => expect.toSatisfy((seen) => Math.abs(seen - part) <= 4));

function difference(frame, { width, height, data }) {
  let sum = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const colour = frame(pixel % width, Math.floor(pixel / width));
    for (const part of [0, 1, 2]) sum += Math.abs(colour[part] - data[4 * pixel + part]);
  }
  return sum / (3 * width * height);
}

test('a render has the count, size, length and colours that were asked for', async () => {
  const ramp = { type: 'colour/palette', inputs: { source: 'noise.out' } };
  const patch = saved(
    patchOf(ramp, { noise: { type: 'generator/noise', params: { scale: 0.5, speed: 1 } } }, [256, 144]),
  );
  await render(patch, '--frames', '89', '--out', 'last.png');
  const last = PNG.sync.read(readFileSync(at('last.png')));
  for (const name of ['out.mp4', 'out.webm']) {
    await render(patch, '--frames', '45', '--fps', '30', '--out', name);
    expect(probe(name)).toMatchObject({ frames: 45, size: [256, 144], seconds: expect.closeTo(1.5, 2), tracks: 1 });
    const frames = framesOf(name);
    expect(difference(frames.at(-1), last)).toBeLessThan(2);
    expect(difference(frames.at(-4), last)).toBeGreaterThan(4);
  }
  expect(readdirSync(home).toSorted()).toEqual(['last.png', 'out.mp4', 'out.webm', 'patch.json']);
});

test('an odd size is kept in WebM and made even in MP4, and a size that H.264 refuses gets another codec', async () => {
  const patch = saved(patchOf(flat('#20c050')));
  for (const [name, asked, size, words] of [
    ['odd.webm', '127x63', [127, 63], /^$/],
    ['odd.mp4', '127x63', [128, 64], /even sides, so the video is 128 × 64/],
    ['wide.mp4', '8192x2', [8192, 2], /cannot encode H.264 at 8192 × 2, so the video is VP9/],
  ]) {
    expect(await render(patch, '--size', asked, '--frames', '3', '--out', name)).toMatch(words);
    expect(probe(name)).toMatchObject({ size, frames: 3 });
    expect(framesOf(name)[2](size[0] - 1, size[1] - 1)).toEqual(near([0x20, 0xc0, 0x50]));
  }
});

test.each([
  [60, 1],
  [24, 1],
  [25, 25 / 30],
])('a video input stays in step at %i frames a second', async (fps, speed) => {
  const patch = saved(patchOf({ type: 'input/video', params: { fit: 'stretch', speed } }, {}, [64, 32]));
  const file = `source.file=${resolve('test/fixtures/counter.webm')}`;
  await render(patch, '--set', file, '--fps', String(fps), '--frames', '30', '--out', 'out.webm');
  const numbers = framesOf('out.webm').map((frame) =>
    [0, 1, 2, 3, 4, 5].reduce((sum, bit) => sum + (Number(frame(8 * bit + 4, 26)[1] > 128) << bit), 0),
  );
  // A video is read at the first step of 1/60 s that is not before the frame.
  const expected = numbers.map((_, frame) => Math.floor((Math.ceil((60 * frame) / fps) * speed) / 2 + 1e-6));
  expect([numbers.length, numbers]).toEqual([30, expected]);
});

test('a render carries its sound files, mixed, looped and in time', async () => {
  tones('0.5*sin(2*PI*if(lt(t,0.5),440,880)*t)', 'tune.wav');
  tones('0.5*sin(2*PI*2000*t)', 'drone.wav');
  const sounds = {
    tune: { type: 'input/sound-file' },
    drone: { type: 'input/sound-file', params: { volume: 0.5, loop: false } },
  };
  const args = [
    saved(patchOf(flat('#808080'), sounds)),
    '--set',
    'tune.file=tune.wav',
    '--set',
    'drone.file=drone.wav',
  ];
  for (const name of ['out.mp4', 'out.webm']) {
    await render(...args, '--fps', '24', '--frames', '36', '--out', name);
    expect(probe(name)).toMatchObject({ frames: 36, tracks: 2, seconds: expect.closeTo(1.5, 1) });
    const level = soundOf(name);
    expect([0.39, 0.51, 1.39].map((seconds) => [440, 880, 2000].map((hertz) => level(hertz, seconds)))).toEqual(
      [
        [0.5, 0, 0.25],
        [0, 0.5, 0.25],
        [0.5, 0, 0],
      ].map((row) => row.map((wanted) => expect.closeTo(wanted, 1))),
    );
  }
  await render(...args, '--no-sound', '--out', 'silent.webm');
  expect(probe('silent.webm').tracks).toBe(1);
});

test('a patch with only LEDs is rendered as its twin', async () => {
  const args = [resolve('patches/holohedron.json'), '--size', '128x64', '--frames', '5', '--out'];
  for (const name of ['twin.mp4', 'twin.png']) await render(...args, name);
  const twin = PNG.sync.read(readFileSync(at('twin.png')));
  const last = framesOf('twin.mp4')[4];
  expect(difference(last, twin)).toBeLessThan(difference(() => [0, 0, 0], twin) / 3);
});

test.each([
  ['mp4', 'SIGINT'],
  ['webm', 'SIGKILL'],
])('a render to %s that meets %s leaves the old file, and a partial one that plays', async (ending, signal) => {
  const out = `out.${ending}`;
  const partial = `out.partial.${ending}`;
  writeFileSync(at(out), 'yesterday');
  const { child, ended } = start([saved(patchOf({ type: 'generator/noise' })), '--frames', '1000000', '--out', out]);
  await eventually(() => expect(statSync(at(partial)).size).toBeGreaterThan(5000));
  child.kill(signal);
  const { status, said } = await ended;
  expect([status === 0, said.includes(`kept in ${partial}`)]).toEqual([false, signal === 'SIGINT']);
  expect(readFileSync(at(out), 'utf8')).toBe('yesterday');
  expect(probe(partial).frames).toBeGreaterThanOrEqual(60);
});

test('a size that cannot be drawn is refused, and leaves no file', async () => {
  const { status, said } = await start([saved(patchOf(flat('#000000'))), '--size', '8192x8192', '--out', 'a.mp4'])
    .ended;
  expect([status, readdirSync(home)]).toEqual([1, ['patch.json']]);
  expect(said).toMatch(/cannot (draw|encode) 8192 × 8192/);
});

test('a disk that takes no more ends the render with a message, and keeps what it had', async () => {
  writeFileSync(at('out.mp4'), 'yesterday');
  // The limit is soft, so that the browser can lift it for itself.
  const script = `#!/bin/bash\nulimit -Sf unlimited\nexec '${launchOptions().executablePath}' "$@"\n`;
  writeFileSync(at('browser'), script, { mode: 0o755 });
  const patch = saved(patchOf({ type: 'generator/noise', params: { scale: 8, speed: 2 } }));
  const limit = `ulimit -Sf 600; export FIELDWORK_BROWSER=${at('browser')};`;
  const { status, said } = await start([patch, '--frames', '1000000', '--out', 'out.mp4'], limit).ended;
  expect([status, said]).toEqual([1, 'out.mp4: file too large.\nWhat was rendered is kept in out.partial.mp4.\n']);
  expect(readFileSync(at('out.mp4'), 'utf8')).toBe('yesterday');
  expect(probe('out.partial.mp4').frames).toBeGreaterThanOrEqual(60);
});

/** The editor in a profile on disk, with downloads in place of a file dialog. */
async function editor(quotaSize) {
  const site = await listen(folder('dist/app'), 0);
  const options = launchOptions();
  const fakes = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];
  if (existsSync(at('voice.wav'))) fakes.push(`--use-file-for-fake-audio-capture=${at('voice.wav')}`);
  const profile = await chromium.launchPersistentContext(at('profile'), {
    ...options,
    args: [...options.args, ...fakes],
    serviceWorkers: 'block',
  });
  // A profile on disk hands out room a megabyte ahead, and one in memory as it is used.
  const context = quotaSize ? await profile.browser().newContext({ serviceWorkers: 'block' }) : profile;
  await context.addInitScript(() => {
    delete window.showSaveFilePicker;
    localStorage['fieldwork/previews-hidden'] = 'true';
    localStorage['fieldwork/open'] ??= '{"id":"1","template":"blank"}';
  });
  const visit = async () => {
    const page = await context.newPage();
    page.on('filechooser', () => {});
    await page.goto(site.url);
    const limit = { origin: new URL(site.url).origin, quotaSize };
    if (quotaSize) await (await context.newCDPSession(page)).send('Storage.overrideQuotaForOrigin', limit);
    await page.getByRole('tab', { name: 'Output' }).click();
    const open = async (patch, assets = new Map()) => {
      const chooser = page.waitForEvent('filechooser');
      await page.keyboard.press('Control+o');
      const buffer = Buffer.from(await (await writeBundle({ patch, assets }, format)).arrayBuffer());
      await (await chooser).setFiles({ name: 'patch.zip', mimeType: 'application/zip', buffer });
      await page.locator(`.picture canvas[width="${patch.stage[0]}"]`).waitFor();
    };
    const recorded = () => page.locator('.chip.taking').innerText();
    const goOn = async (seconds) => {
      const clock = async () => Number(/:(\d\d)/.exec(await recorded())?.[1]);
      const until = (await clock()) + seconds;
      await eventually(async () => expect(await clock()).toBeGreaterThanOrEqual(until));
    };
    const save = async (name) => {
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Save the video' }).click();
      await (await download).saveAs(at(name));
    };
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    return { page, open, goOn, save, press };
  };
  const close = () => Promise.all([profile.close(), site.close()]);
  return { context, visit, close };
}

async function inEditor(use, quotaSize?) {
  const opened = await editor(quotaSize);
  await use(await opened.visit(), opened).finally(opened.close);
}

test('a live recording has the sound file and the input, and goes on through a blackout and another patch', async () => {
  tones('0.4*sin(2*PI*440*t)', 'tune.wav');
  tones('0.4*sin(2*PI*1500*t)', 'voice.wav');
  const tune = new Blob([readFileSync(at('tune.wav'))], { type: 'audio/wav' });
  const hash = await hashOf(tune);
  const sounds = { tune: { type: 'input/sound-file', params: { file: hash } }, mic: { type: 'input/sound' } };
  const first = { ...patchOf(flat('#c03020'), sounds), assets: { [hash]: { name: 'tune.wav', type: 'audio/wav' } } };
  await inEditor(async ({ page, open, goOn, save, press }) => {
    await open(first, new Map([[hash, tune]]));
    const head = await page.locator('.graph').evaluate((canvas) => {
      const { graph, ds } = canvas.data;
      const { left, top } = canvas.getBoundingClientRect();
      const { pos } = graph.nodes.find(({ id }) => id === 'mic');
      return [left + (pos[0] + 60 + ds.offset[0]) * ds.scale, top + (pos[1] + 14 + ds.offset[1]) * ds.scale];
    });
    await page.mouse.click(...head);
    await page.getByRole('region', { name: 'Inspector' }).getByRole('button', { name: /^Use/ }).click();
    await page
      .getByRole('region', { name: 'Inspector' })
      .getByText(/^Hearing (?!a silent)/)
      .waitFor();
    await page.getByRole('tab', { name: 'Output' }).click();
    await press('Record');
    await goOn(2);
    await press('Blackout');
    await goOn(2);
    await press('Blackout');
    await open(patchOf(flat('#2040d0'), {}, [48, 48]));
    await goOn(2);
    await page.locator('.chip.taking').click();
    await save('live.mp4');
  });
  const { size, seconds } = probe('live.mp4');
  const frames = framesOf('live.mp4');
  const level = soundOf('live.mp4');
  expect([size, seconds > 5]).toEqual([[128, 64], true]);
  expect(frames[3](4, 32)).toEqual(near([0xc0, 0x30, 0x20]));
  expect(frames.some((frame) => frame(64, 32).every((part) => part < 4))).toBe(true);
  expect([frames.at(-1)(4, 32), frames.at(-1)(64, 32)]).toEqual([near([0, 0, 0]), near([0x20, 0x40, 0xd0])]);
  const loudest = (hertz) => Math.max(...[0.5, 0.8, 1.1, 1.4].map((time) => level(hertz, time)));
  expect([loudest(440), loudest(1500), level(440, seconds - 0.3)]).toEqual(
    [0.4, 0.4, 0].map((x) => expect.closeTo(x, 1)),
  );
});

test('a recording outlasts a crash of its page', async () => {
  await inEditor(async (first, { context, visit }) => {
    await first.open(patchOf({ type: 'generator/noise', params: { scale: 8, speed: 2 } }));
    await first.page.getByLabel('Format of the video').selectOption('webm');
    await first.press('Record');
    await first.goOn(4);
    const crashed = first.page.waitForEvent('crash');
    (await context.newCDPSession(first.page)).send('Page.crash').catch(() => {});
    await crashed;

    const { page, save } = await visit();
    await page.getByText('was cut off').waitFor();
    await save('crashed.webm');
  });
  expect(probe('crashed.webm').seconds).toBeGreaterThan(1.5);
});

test('a recording that fills the disk stops, says so, and keeps what it had', async () => {
  await inEditor(async ({ page, open, save, press }) => {
    await open(patchOf({ type: 'generator/noise', params: { scale: 8, speed: 2 } }));
    await press('Record');
    const cdp = await page.context().newCDPSession(page);
    await eventually(async () => {
      // The browser heeds a quota that was set from outside only once it has been asked about it.
      await cdp.send('Storage.getUsageAndQuota', { origin: new URL(page.url()).origin });
      expect(await page.locator('main').innerText()).toMatch(/is full\. What it had is kept/);
    });
    await save('full.mp4');
  }, 500_000);
  expect(probe('full.mp4').frames).toBeGreaterThan(2);
});

test('the editor renders every frame at another size, and a cancelled render keeps what it had', async () => {
  await inEditor(async ({ page, open, save, press }) => {
    const type = async (label, value) => {
      await page.getByLabel(label).focus();
      await page.keyboard.press('Enter');
      await page.getByRole('textbox', { name: label }).fill(String(value));
      await page.keyboard.press('Enter');
    };
    await open(patchOf(flat('#20c050')));
    await type('Width of the render', 200);
    await type('Length of the render', 0.5);
    await press('Render');
    await save('short.mp4');
    await type('Length of the render', 5000);
    await press('Render');
    await page.getByText(/^\d{2,} of 300000/).waitFor();
    await press('Cancel');
    await save('cancelled.mp4');
  });
  expect(probe('short.mp4')).toMatchObject({ frames: 30, size: [200, 64], seconds: 0.5 });
  expect(framesOf('short.mp4')[29](100, 32)).toEqual(near([0x20, 0xc0, 0x50]));
  expect(probe('cancelled.mp4').frames).toBeGreaterThanOrEqual(10);
});

test('a sound that stands in a scene has its distance and direction, in a render and in a live recording', async () => {
  tones('0.5*sin(2*PI*440*t)', 'tune.wav');
  const tune = new Blob([readFileSync(at('tune.wav'))], { type: 'audio/wav' });
  const hash = await hashOf(tune);
  // The ears face along x, so the sound is two radii to their right.
  const nodes = {
    ears: { type: 'scene/camera', params: { position: [0, 0, 0], target: [1, 0, 0] } },
    tune: { type: 'input/sound-file', params: { file: hash, centre: [0, 0, 2] }, inputs: { listener: 'ears.out' } },
  };
  const patch = { ...patchOf(flat('#808080'), nodes), assets: { [hash]: { name: 'tune.wav', type: 'audio/wav' } } };
  const levels = (name, times) =>
    [0, 1].map((side) => Math.max(...times.map((time) => soundOf(name, side)(440, time))));
  const expected = [Math.cos, Math.sin].map((part) => expect.closeTo(0.25 * part((1.85 * Math.PI) / 4), 1.5));
  await render(
    saved({ ...patch, assets: undefined }),
    '--set',
    'tune.file=tune.wav',
    '--frames',
    '40',
    '--out',
    'out.mp4',
  );
  expect(levels('out.mp4', [0.3])).toEqual(expected);
  await inEditor(async ({ page, open, goOn, save, press }) => {
    await open(patch, new Map([[hash, tune]]));
    await press('Record');
    await goOn(2);
    await page.locator('.chip.taking').click();
    await save('live.mp4');
  });
  expect(levels('live.mp4', [0.5, 0.8, 1.1])).toEqual(expected);
});
