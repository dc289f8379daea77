// What needs a browser that is really killed, or really throttled.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { bridgeRoutes } from '../../../src/apps/cli/features';
import { findBrowser } from '../../../src/core/host/browser';
import { withMediaFolder } from '../../../src/core/host/media-folder';
import { folder, listen } from '../../../src/core/host/server';
import { clip, flat, held, setOf } from '../../features/deck/sets';
import { receiver } from '../../support/receiver';

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const patchOf = (nodes, source, more = {}, params = {}) => ({
  format: 'fieldwork',
  version: 3,
  stage: [64, 32],
  nodes: {
    one: { type: 'layout/strip', params: { count: 1 } },
    ...nodes,
    leds: { type: 'output/leds', params: { gamma: 1, supply: 5, ...params }, inputs: { source, layout: 'one.out' } },
  },
  ...more,
});

/** Runs `fieldwork play` with a browser that has Chromium's fake devices, and that leaves its process id in a file. */
async function setUpPlay({ onTestFinished }, patch) {
  const home = mkdtempSync(join(tmpdir(), 'fieldwork-play-'));
  const [path, browser, pidFile] = ['patch.json', 'browser', 'pid'].map((name) => join(home, name));
  writeFileSync(path, JSON.stringify(patch));
  const script = `#!/bin/sh\necho $$ > '${pidFile}'\nexec '${findBrowser()}' --use-fake-device-for-media-stream "$@"\n`;
  writeFileSync(browser, script, { mode: 0o755 });
  const leds = await receiver();
  const players = [];
  onTestFinished(async () => {
    for (const { stop } of players) await stop('SIGINT');
    leds.close();
    rmSync(home, { recursive: true });
  });
  const start = (...flags) => {
    const env = { ...process.env, FIELDWORK_BROWSER: browser, XDG_STATE_HOME: home };
    const child = spawn(
      process.execPath,
      ['bin/fieldwork.js', 'play', path, '--send', `ddp://127.0.0.1:${leds.port}`, ...flags],
      { env },
    );
    const ended = once(child, 'close');
    const player = { log: '', stop: (signal) => (child.kill(signal), ended) };
    child.stderr.on('data', (text) => (player.log += text));
    return players[players.push(player) - 1];
  };
  const last = () => [...(leds.packets.at(-1)?.subarray(10) ?? [])];
  return { start, last, leds, browserId: () => Number(readFileSync(pidFile, 'utf8')) };
}

test('play blacks out and starts again when its browser hangs, without waiting for that one to end', async (context) => {
  const wash = { type: 'generator/constant', params: { colour: '#0000ff' } };
  const { start, last, browserId } = await setUpPlay(context, patchOf({ wash }, 'wash.out'));
  const shows = (colour) => eventually(() => expect(last()).toEqual(colour));
  const player = start();
  await shows([0, 0, 255]);
  await sleep(600);
  const hung = browserId();
  process.kill(-hung, 'SIGSTOP');
  await shows([0, 0, 0]);
  await shows([0, 0, 255]);
  expect(player.log).toContain('the browser has stopped answering');
  // This throws if the hung browser is gone already.
  process.kill(-hung, 'SIGKILL');
});

test('play restarts a browser that died, blacks out on a signal, and resumes at its last cue', async (context) => {
  const look = (order, colour) => ({ name: colour, order, values: { 'wash.colour': colour } });
  const score = {
    presets: { red: look(1, '#ff0000'), blue: look(2, '#0000ff') },
    cues: { first: { order: 1, preset: 'red', follow: 1 }, second: { order: 2, name: 'Night', preset: 'blue' } },
    cueList: { start: true },
  };
  const { start, last, leds, browserId } = await setUpPlay(
    context,
    patchOf({ wash: { type: 'generator/constant' } }, 'wash.out', score),
  );
  const shows = (colour) => eventually(() => expect(last()).toEqual(colour));
  const wasRed = () => leds.packets.splice(0).some((packet) => packet[10] > 0);
  const first = start();
  await shows([0, 0, 255]);
  await sleep(600);
  expect(wasRed()).toBe(true);
  process.kill(browserId(), 'SIGKILL');
  await shows([0, 0, 0]);
  await shows([0, 0, 255]);
  expect(first.log).toMatch(
    /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d .*the browser stopped.*Starting it again\.\n.*resuming at the cue Night/m,
  );
  expect(await first.stop('SIGTERM')).toEqual([0, null]);
  await shows([0, 0, 0]);

  const second = start();
  await shows([0, 0, 255]);
  expect(wasRed()).toBe(false);
  await second.stop('SIGINT');
  start();
  await shows([255, 0, 0]);
});

test('play opens the camera and the sound input that it is told to, and logs what is missing', async (context) => {
  const nodes = {
    camera: { type: 'input/camera', params: { resolution: '360p' } },
    sound: { type: 'input/sound' },
    lit: { type: 'colour/pack', inputs: { red: 'sound.level', green: 'camera.out' } },
  };
  const { start, leds } = await setUpPlay(context, patchOf(nodes, 'lit.out', {}, { centre: [-1.5, 0, 0] }));
  const missing = start('--camera', 'Hasselblad', '--audio', 'Neumann', '--midi');
  await eventually(() => {
    for (const line of [/error in camera: “Hasselblad” is not plugged in/, /error in sound: “Neumann” is not/, /MIDI/])
      expect(missing.log).toMatch(line);
  });
  await missing.stop('SIGINT');
  // The stand-in's room is nearly black, Chromium's camera is green, and its microphone beeps.
  const found = start('--camera', 'FAKE', '--audio');
  leds.packets.length = 0;
  await eventually(() =>
    expect(leds.packets.some(([, , , , , , , , , , red, green]) => red > 20 && green > 70)).toBe(true),
  );
  expect(found.log).not.toMatch(/error/);
});

/** Playwright keeps every page visible and unthrottled, so this speaks to a plain Chromium itself. */
async function plainBrowser({ onTestFinished }) {
  const profile = mkdtempSync(join(tmpdir(), 'fieldwork-profile-'));
  const flags = [
    '--headless',
    '--no-sandbox',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
  ];
  const child = spawn(findBrowser(), [
    ...flags,
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    'about:blank',
  ]);
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const socket = new WebSocket(await eventually(() => /ws:\S+/.exec(stderr)[0]));
  await once(socket, 'open');
  const waiting = [];
  socket.on('message', (text) => waiting[JSON.parse(text).id]?.(JSON.parse(text).result));
  const send = (method, params = {}, sessionId?) =>
    new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params, sessionId })));
  onTestFinished(async () => {
    void send('Browser.close');
    await once(child, 'close');
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  const attach = async (targetId) => {
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
    return async (expression) =>
      (
        await send(
          'Runtime.evaluate',
          { expression, userGesture: true, awaitPromise: true, returnByValue: true },
          sessionId,
        )
      )?.result.value;
  };
  return { send, attach };
}

/** The editor in a plain browser, on a patch whose LEDs are armed. */
async function armedEditor(context, nodes, source, { media = undefined, ...more } = {}) {
  const leds = await receiver();
  const site = await listen(await withMediaFolder(media, folder('dist/app')), 0, { routes: await bridgeRoutes() });
  context.onTestFinished(() => site.close());
  const patch = patchOf(nodes, source, more, { address: `127.0.0.1:${leds.port}` });
  const { send, attach } = await plainBrowser(context);
  const { targetId } = await send('Target.createTarget', { url: `${site.url}icon.svg` });
  const editor = await attach(targetId);
  const waitUntil = (expression) =>
    eventually(async () => expect(await editor(`Boolean(${expression})`), expression).toBe(true));
  const press = async (words) => {
    const button = `[...document.querySelectorAll('button')].find((button) => (button.ariaLabel ?? button.textContent).trim().startsWith('${words}'))`;
    await waitUntil(button);
    await editor(`${button}.click()`);
  };
  await waitUntil(`location.pathname === '/icon.svg'`);
  const settings = {
    open: { id: '1', template: 'blank' },
    'previews-hidden': true,
    projection: { resolution: 'stage' },
  };
  await editor(
    `Object.entries(${JSON.stringify(settings)}).forEach(([key, value]) => localStorage['fieldwork/' + key] = JSON.stringify(value)); location.href = '/'`,
  );
  await waitUntil(`document.querySelector('.graph')`);
  await editor(`{ const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(JSON.stringify(patch))}], 'patch.json'));
    dispatchEvent(new DragEvent('drop', { dataTransfer })); }`);
  await press('LEDs');
  await press('Arm ddp');

  /** Different frames in two seconds. A throttled page manages two. */
  const ledFrames = async () => {
    leds.packets.length = 0;
    await sleep(2000);
    return leds.packets.filter((packet, at) => packet[10] !== leds.packets[at - 1]?.[10]).length;
  };
  const hide = async () => {
    await send('Target.activateTarget', { targetId });
    await send('Target.createTarget', { url: 'about:blank' });
    await waitUntil('document.hidden');
  };
  return { leds, send, attach, targetId, editor, press, ledFrames, hide };
}

test('with the editor hidden, a camera goes on', async (context) => {
  // Chromium's camera shows a disc that turns, and a clock.
  const nodes = {
    camera: { type: 'input/camera', params: { resolution: '360p' } },
    one: { type: 'layout/matrix' },
  };
  const { leds, press, hide, editor } = await armedEditor(context, nodes, 'camera.out');
  const pictures = async () => {
    leds.packets.length = 0;
    await sleep(2000);
    return new Set(leds.packets.map((packet) => packet.subarray(10).toString('hex'))).size;
  };
  await press('Stand-in');
  await eventually(() => expect(leds.packets.at(-1)[11]).toBeGreaterThan(70));
  await hide();
  await sleep(12_000);
  expect([(await pictures()) > 4, await editor('document.hidden')]).toEqual([true, true]);
});

test('with the editor hidden, a deck launches its clip and its patch in turn, and the clip moves', async (context) => {
  const media = 'src/editor/help/examples/media';
  const key = 'c'.repeat(64);
  const file = {
    name: 'ribbon.webm',
    type: 'video/webm',
    path: 'ribbon.webm',
    size: statSync(`${media}/ribbon.webm`).size,
  };
  const slots = { ribbon: clip(key, 1), green: held(flat('#00ff00'), 2) };
  const { deck } = setOf(slots, { slot1: 1, advance1: 'in order', every1: 4 }).nodes;
  const nodes = { deck, one: { type: 'layout/matrix' } };
  const { leds, hide } = await armedEditor(context, nodes, 'deck.out', { media, assets: { [key]: file } });
  await hide();
  await sleep(12_000);
  leds.packets.length = 0;
  await eventually(() => {
    const isGreen = leds.packets.map((packet) => packet[11] > 0 && packet[10] + packet[12] === 0);
    const ofClip = leds.packets.filter((_, at) => !isGreen[at]).map((packet) => packet.subarray(10).toString('hex'));
    expect(isGreen.filter((green, at) => at > 0 && green !== isGreen[at - 1]).length).toBeGreaterThan(2);
    expect(new Set(ofClip).size).toBeGreaterThan(10);
  });
});

test('with the editor hidden, LEDs and the projector keep their rate, and a recording goes on', async (context) => {
  const nodes = {
    wave: { type: 'generator/oscillator', params: { wave: 'saw', speed: 1 } },
    screen: { type: 'output/screen', inputs: { source: 'wave.out' } },
  };
  const { send, attach, targetId, editor, press, ledFrames, hide } = await armedEditor(context, nodes, 'wave.out');
  await eventually(async () => expect(await ledFrames()).toBeGreaterThan(20));
  await press('Output');
  await press('Record');
  await hide();
  await editor(
    'window.animated = 0; requestAnimationFrame(function count() { animated++; requestAnimationFrame(count); })',
  );
  await eventually(async () => expect(await ledFrames()).toBeGreaterThan(20));
  const spooled = () =>
    editor(`(async () => {
      const recordings = await (await navigator.storage.getDirectory()).getDirectoryHandle('recordings');
      return (await (await recordings.values().next()).value.getFile()).size;
    })()`);
  const before = await spooled();
  await eventually(async () => expect(await spooled()).toBeGreaterThan(before + 20_000));
  expect(await editor('animated')).toBeLessThan(3);
  await press('Stop');

  await send('Target.activateTarget', { targetId });
  await press('Output');
  await press('Open an output window');
  const output = await eventually(async () =>
    attach((await send('Target.getTargets')).targetInfos.find(({ url }) => url.includes('output.html')).targetId),
  );
  await hide();
  const shownFrames = `new Promise((resolve) => {
    const [seen, end, pen] = [[], performance.now() + 2000, new OffscreenCanvas(1, 1).getContext('2d')];
    requestAnimationFrame(function look() {
      pen.drawImage(document.querySelector('canvas'), 10, 16, 1, 1, 0, 0, 1, 1);
      const [red] = pen.getImageData(0, 0, 1, 1).data;
      if (red !== seen.at(-1)) seen.push(red);
      performance.now() < end ? requestAnimationFrame(look) : resolve(seen.length);
    });
  })`;
  await eventually(async () => {
    const counts = await Promise.all([output(shownFrames), ledFrames()]);
    expect([Math.min(...counts) > 20, await editor('document.hidden')]).toEqual([true, true]);
  });
});
