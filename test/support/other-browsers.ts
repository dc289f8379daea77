// Debian's Firefox and WebKitGTK on a virtual display, behind one small interface. Both draw with Mesa's llvmpipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { WebSocket } from 'ws';

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

/** Firefox's own traffic goes to a closed port on loopback. */
const FIREFOX_SETTINGS = {
  'webgl.force-enabled': true,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 9,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 9,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
};

async function firefox(start, home) {
  const settings = Object.entries(FIREFOX_SETTINGS).map((entry) => `user_pref(${JSON.stringify(entry).slice(1, -1)});`);
  writeFileSync(join(home, 'user.js'), settings.join('\n'));
  const child = start('firefox-esr', '--no-remote', '--profile', home, '--remote-debugging-port', '0', 'about:blank');
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  const socket = new WebSocket(`${await eventually(() => /ws:\S+/.exec(said)[0])}/session`).on('error', () => {});
  await once(socket, 'open');
  const waiting = [];
  socket.on('message', (text) => waiting[JSON.parse(text).id]?.(JSON.parse(text)));
  const send = async (method, params) => {
    const { result, message } = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
    );
    if (!result || result.exceptionDetails) throw new Error(message ?? result.exceptionDetails.text);
    return result;
  };
  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport: { width: 1280, height: 720 } });
  return {
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    evaluate: async (expression) =>
      (await send('script.evaluate', { expression, target: { context }, awaitPromise: true })).result.value,
    act: (actions) => send('input.performActions', { context, actions }),
    screenshot: async () => (await send('browsingContext.captureScreenshot', { context })).data,
  };
}

async function webkit(start) {
  const trial = createServer();
  await once(trial.listen(0, '127.0.0.1'), 'listening');
  const { port } = trial.address();
  await once(trial.close(), 'close');
  start('WebKitWebDriver', `--port=${port}`, '--host=127.0.0.1');
  const send = async (path, body) => {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await eventually(() => send('status'));
  const { sessionId } = await send('session', { capabilities: {} });
  const inSession = (path, body?) => send(`session/${sessionId}/${path}`, body);
  await inSession('timeouts', { script: 110_000 });
  await inSession('window/rect', { width: 1280, height: 760 });
  return {
    goto: (url) => inSession('url', { url }),
    evaluate: (expression) => inSession('execute/sync', { script: `return ${expression}`, args: [] }),
    act: (actions) => inSession('actions', { actions }),
    screenshot: () => inSession('screenshot'),
  };
}

export const OTHER_BROWSERS = { Firefox: firefox, WebKitGTK: webkit };

const KEYS = { Enter: '\uE006', Home: '\uE011', Control: '\uE009' };

export async function openOther(name) {
  const home = mkdtempSync(join(tmpdir(), 'fieldwork-browser-'));
  const children = [];
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !/_proxy$|^XDG_|^WAYLAND/i.test(key))),
    HOME: home,
    LIBGL_ALWAYS_SOFTWARE: '1',
  };
  const start = (command, ...flags) => children[children.push(spawn(command, flags, { env, detached: true })) - 1];
  const close = async () => {
    for (const child of children.toReversed().filter(({ pid, exitCode }) => pid && exitCode === null)) {
      process.kill(-child.pid);
      await once(child, 'exit');
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const [display] = await once(
      start('Xvfb', '-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x900x24').stdout,
      'data',
    );
    env.DISPLAY = `:${String(display).trim()}`;
    const driver = await OTHER_BROWSERS[name](start, home);
    const pointer = (...actions) =>
      driver.act([{ type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions }]);
    const to = ([x, y]) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
    const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
    /** Keys that are held together. */
    const chord = (...keys) => [
      ...keys.map((key) => ['keyDown', key]),
      ...keys.toReversed().map((key) => ['keyUp', key]),
    ];
    const keyboard = (strokes) =>
      driver.act([
        { type: 'key', id: 'keyboard', actions: strokes.map(([type, key]) => ({ type, value: KEYS[key] ?? key })) },
      ]);
    return {
      ...driver,
      close,
      /** Runs a function in the page. Its argument and its result are JSON. */
      run: async (work, given = null) =>
        JSON.parse(
          await driver.evaluate(
            `Promise.resolve((${work})(${JSON.stringify(given)})).then((result) => JSON.stringify(result ?? null))`,
          ),
        ),
      click: (place) => pointer(to(place), down, up),
      doubleClick: (place) => pointer(to(place), down, up, down, up),
      drag: (from, place) =>
        pointer(to(from), down, to([from[0] + 9, from[1] + 9]), to([place[0] - 3, place[1]]), to(place), up),
      press: (...keys) => keyboard(chord(...keys)),
      type: (text) => keyboard([...text, 'Enter'].flatMap((key) => chord(key))),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
