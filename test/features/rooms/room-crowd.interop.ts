// Thirty people who walk and cross a trigger, through a real room on loopback.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { VisitSync } from '../../../src/features/rooms/visit-sync';
import { node } from '../../support/nodes';
import { patchOf, rig } from '../../support/rig';
import { TestRoom } from '../../support/room';

const PEOPLE = 30;
const NODES = {
  viewer: node('scene/viewer', { mode: 'fly', start: [0, 0, 4], move: [0, 0, -1], speed: 1 }),
  people: node('scene/visitors', {}, { viewer: 'viewer' }),
  near: node('scene/trigger', {}, { visitors: 'viewer' }),
  visits: node('logic/counter', {}, { up: 'near.enter' }),
  meter: node('test/meter', {}, { number: 'visits', vector: 'people.count' }),
};

test('nobody is cut off, everyone sees everyone, and each crossing counts once', async () => {
  const room = await new TestRoom().start();
  onTestFinished(() => room.dispose());
  const id = await room.put(patchOf({}));
  const idle = { read: () => ({}), dispose() {} };
  const pages = [];
  for (let seat = 0; seat < PEOPLE; seat++) {
    const member = await room.join(id);
    const { awareness } = member.connection;
    const page = {
      member,
      ...rig(NODES, { devices: { room: () => page.visits, keyboard: () => idle, pointer: () => idle } }),
    };
    awareness.setLocalState({ name: `Person ${seat}`, seat });
    const describe = (person) => ({ ...person, colour: [1, 1, 1, 1] });
    page.visits = new VisitSync({ ...page, awareness, connected: () => member.synced, locked: () => false, describe });
    pages.push(page);
  }
  const frame = async () => {
    const seen = pages.map(({ run, visits }) => {
      const [{ number, vector }] = run();
      visits.tick(performance.now());
      return [number, vector[0]];
    });
    await sleep(5);
    return seen;
  };
  for (let step = 0; step < 360; step++) await frame();
  await vi.waitFor(async () => expect(await frame()).toEqual(pages.map(() => [PEOPLE, PEOPLE])), 30_000);
  expect(pages.map(({ member }) => [member.synced, member.refusals])).toEqual(pages.map(() => [true, []]));
});
