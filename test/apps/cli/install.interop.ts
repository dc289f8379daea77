// Installs the package in each way that a user might, and has the installed command serve, track, render and play.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { version } from '../../../package.json';
import { redSquares } from '../../support/models';
import { node } from '../../support/nodes';
import { freePort } from '../../support/ports';
import { receiver } from '../../support/receiver';

const home = mkdtempSync(join(tmpdir(), 'fieldwork-install-'));
afterAll(() => rmSync(home, { recursive: true }));

/** Under `npm run`, these would point a second npm back at this project. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);
const run = (command, args, cwd) => promisify(execFile)(command, args, { cwd, env });
const npm = (cwd, ...args) => run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], cwd);

const source = join(home, 'source');
let tarball;

// From a copy, since packing builds again, and a git URL gives only what has been committed.
beforeAll(async () => {
  cpSync('.', source, { recursive: true, filter: (path) => !/^(node_modules|dist|\.git|test-results)$/.test(path) });
  const git = (...args) => run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], source);
  for (const step of [['init'], ['add', '.'], ['commit', '--message', 'All']]) await git(...step);
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'));
  await npm(source, 'pack', '--pack-destination', home);
  tarball = join(home, `fieldwork-${version}.tgz`);
}, 300_000);

const WAYS = {
  'a tarball': async (project) => {
    await npm(project, 'install', tarball);
    return join(project, 'node_modules/.bin/fieldwork');
  },
  'a tarball, with -g': async (project) => {
    await npm(project, 'install', '-g', '--prefix', project, tarball);
    return join(project, 'bin/fieldwork');
  },
  'a git URL': async (project) => {
    await npm(project, 'install', `git+${pathToFileURL(source)}`);
    return join(project, 'node_modules/.bin/fieldwork');
  },
};

test.for(Object.keys(WAYS))('from %s', { timeout: 900_000 }, async (way, { onTestFinished }) => {
  const project = join(home, way.replaceAll(/\W/g, ''));
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  const fieldwork = await WAYS[way](project);

  const port = await freePort();
  const roomPort = await freePort();
  const room = ['--room', 'shelf', '--host', '127.0.0.1', '--room-port', roomPort];
  const server = spawn(fieldwork, ['serve', '--no-open', '--port', port, ...room], { cwd: project, env });
  onTestFinished(() => void server.kill());
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
  expect(String(output)).toContain('Fieldwork is at');
  const page = await (await fetch(`http://localhost:${port}/`)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], `http://localhost:${port}/`));
  expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);

  await run(fieldwork, ['render', 'Tumbling blocks', '--size', '128x64', '--frames', '3', '--out', 'it.png'], project);
  const { width, data } = PNG.sync.read(readFileSync(join(project, 'it.png')));
  expect([width, new Set(data).size > 50]).toEqual([128, true]);

  // These need weights and decoders, which are files beside the app's code.
  const nodes = {
    dancer: node('input/camera'),
    body: node('vision/body', {}, { source: 'dancer' }),
    hand: node('input/camera', { standIn: 'hand' }),
    hands: node('vision/hands', {}, { source: 'hand' }),
  };
  writeFileSync(join(project, 'people.json'), JSON.stringify({ format: 'fieldwork', version: 3, nodes }));
  const counts = ['--watch', 'body.count', '--watch', 'hands.count'];
  const { stdout } = await run(fieldwork, ['render', 'people.json', '--size', '320x180', ...counts], project);
  expect(JSON.parse(stdout)).toMatchObject({ 'body.count': 1, 'hands.count': 1 });

  const { draco, ktx2 } = await redSquares();
  for (const files of [draco, ktx2]) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(project, name), content);
    await run(fieldwork, ['render', 'm.gltf', '--size', '64x64', '--out', 'model.png'], project);
    const [red, green] = PNG.sync.read(readFileSync(join(project, 'model.png'))).data.subarray(4 * (64 * 32 + 32));
    expect([red > 120, green < 60]).toEqual([true, true]);
  }

  const ddp = await receiver();
  onTestFinished(ddp.close);
  await run(fieldwork, ['play', 'wled', '--send', `ddp://127.0.0.1:${ddp.port}`, '--seconds', '3'], project);
  expect(ddp.packets.some((packet) => packet.subarray(10).some(Boolean))).toBe(true);
});
