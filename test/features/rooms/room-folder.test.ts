import { mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Folder } from '../../../src/core/host/network/folder';
import { setParam } from '../../../src/core/patch/edits';
import { patchOf } from '../../support/rig';
import { TestRoom } from '../../support/room';
import { startServer } from '../../support/serve';

const PATCH = patchOf({ noise: { type: 'generator/noise' } }, { title: 'Clouds' });

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-folder-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Permissions do not stop root, but a file in place of the folder stops anyone. Returns a function that undoes it. */
function breakDisk(folder) {
  renameSync(folder, `${folder}-aside`);
  writeFileSync(folder, '');
  return () => (rmSync(folder), renameSync(`${folder}-aside`, folder));
}

test('a second server on a room’s folder is refused, until the first has gone, however it went', async () => {
  const room = scratch();
  const first = await startServer({ room });
  const second = await startServer({ room });
  await Promise.all([first.stop('SIGKILL'), second.stop()]);
  expect([await second.ended, second.errors]).toEqual([1, expect.stringContaining(`process ${first.child.pid}`)]);
  const third = await startServer({ room });
  expect([await third.stop(), third.key]).toEqual([0, first.key]);
  expect(readdirSync(room).filter((name) => name.endsWith('.lock'))).toEqual([]);
});

test('a folder that takes no writes is refused at the start', () => {
  const folder = new Folder(join(scratch(), 'room'));
  breakDisk(folder.path);
  expect(() => folder.prepare()).toThrow(/^The room cannot be saved in .*room: not a directory/);
});

test('while the disk fails everyone is told, only the leader is shown its path, and saving resumes', async () => {
  const room = await new TestRoom().start();
  onTestFinished(() => room.dispose());
  const id = await room.put(PATCH);
  const member = await room.join(id);
  const mend = breakDisk(join(room.folder, 'shelf'));
  const failing = (is) => vi.waitFor(async () => expect((await room.json('/room/shelf')).failing).toBe(is), 20_000);
  const body = JSON.stringify(PATCH);
  const participant = await room.ask('/room/put/', { body });
  const leader = await room.ask('/room/put/', { body, leader: true });
  expect([participant.status, participant.text]).toEqual([507, 'The room’s disk is full or failing. Tell the leader.']);
  expect(leader.text).toContain(room.folder);
  member.history.edit((patch) => setParam(patch, 'noise', 'scale', 9));
  await failing(true);
  mend();
  await failing(false);
  member.leave();
  await room.stop();
  await room.start();
  expect((await room.json(`/room/patch/${id}`)).nodes.noise.params).toEqual({ scale: 9 });
});

test('a room that stops with changes unsaved says so, keeps the patch elsewhere, and exits with 1', async () => {
  const room = scratch();
  const elsewhere = scratch();
  const server = await startServer({ room, env: { TMPDIR: elsewhere } });
  const origin = `http://127.0.0.1:${server.port}`;
  const ask = async (path, body) =>
    (await fetch(`${origin}/room/${path}`, { method: 'POST', headers: { origin }, body })).text();
  const id = await ask('put/', JSON.stringify(PATCH));
  await ask(`patch/${id}`);
  breakDisk(join(room, 'shelf'));
  await ask(`lock/${id}`);
  expect(await server.stop()).toBe(1);
  const [, rescued] = /“Clouds” are not on the shelf.*They are in (\S+),/.exec(server.errors);
  expect(JSON.parse(readFileSync(join(rescued, `${id}.json`)))).toEqual(PATCH);
});
