// A command with a remote, as a process of its own, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { freePort } from './ports';

export async function withRemote(...command) {
  const home = mkdtempSync(join(tmpdir(), 'fieldwork-remote-'));
  const port = await freePort();
  const flags = ['--remote', '--host', '127.0.0.1', '--remote-port', port];
  const child = spawn(process.execPath, ['bin/fieldwork.js', ...command, ...flags], {
    env: { ...process.env, XDG_DATA_HOME: home, XDG_STATE_HOME: home },
  });
  const ended = once(child, 'close');
  let output = '';
  const [link, key] = await new Promise((resolve, reject) => {
    child.stdout.on('data', (more) => {
      const found = /http:\S+#remote=(\S+)\n/.exec((output += more));
      if (found) resolve([found[0].trim(), found[1]]);
    });
    child.stderr.on('data', (more) => (output += more));
    void ended.then(() => reject(new Error(output)));
  });
  const ask = async (
    body = {},
    { path = '/remote/', method = 'POST', headers = { authorization: `Bearer ${key}` } } = {},
  ) => {
    const asking = request({ host: '127.0.0.1', port, path, method, headers, rejectUnauthorized: false, agent: false });
    const [response] = await once(asking.end(method === 'POST' ? JSON.stringify(body) : undefined), 'response');
    return { status: response.statusCode, text: await text(response) };
  };
  return {
    link,
    key,
    port,
    child,
    ask,
    state: async (move) => JSON.parse((await ask({ move })).text),
    stop: () => (child.kill(), ended.then(() => rmSync(home, { recursive: true }))),
  };
}
