// People in one scene: what they see of one another, and what their triggers set off.
import alea from 'alea';
import { expect, test } from 'vitest';
import { Awareness, applyAwarenessUpdate, encodeAwarenessUpdate, removeAwarenessStates } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { ClockSync } from '../../../src/features/rooms/clock-sync';
import { ROOM } from '../../../src/features/rooms/limits';
import { VisitSync } from '../../../src/features/rooms/visit-sync';
import { worldOf } from '../../../src/features/scene/world';
import { group, node, shape } from '../../support/nodes';
import { playerOf, rig } from '../../support/rig';

const TREES = [0, 1, 2];
const AWAY = [0, 1.6, 50];
const atTree = (tree) => [10 * tree, 1.6, 0];
const NODES = {
  viewer: node('scene/viewer', { mode: 'fly', start: AWAY }, { world: 'world' }),
  people: node('scene/visitors', {}, { viewer: 'viewer' }),
  ...Object.fromEntries(
    TREES.flatMap((tree) => [
      [`near${tree}`, node('scene/trigger', { centre: atTree(tree) }, { visitors: 'viewer' })],
      [`visits${tree}`, node('logic/counter', {}, { up: `near${tree}.enter` })],
      [`growth${tree}`, node('logic/timer', { automatic: false, duration: 4 }, { start: `visits${tree}` })],
      [`tree${tree}`, node('scene/shape', {}, { size: `growth${tree}.progress` })],
    ]),
  ),
  door: node('scene/trigger', { centre: [0, 1.6, 20] }, { visitors: 'viewer' }),
  lift: node('scene/teleport', { who: 'named', destination: [0, 99, 0] }, { trigger: 'door.enter' }),
  world: group('people', 'tree0', 'tree1', 'tree2', 'lift'),
  render: node('scene/render', {}, { source: 'world', camera: 'viewer' }),
  screen: node('output/screen', {}, { source: 'render' }),
};

/** Pages on a network that takes 1 to 3 frames, in order. */
function network(nodes = NODES) {
  const pages = [];
  let inFlight = [];
  let frame = 0;
  const now = () => (frame * 1000) / 60;
  const send = (from, to) => {
    const update = encodeAwarenessUpdate(from.awareness, [from.client]);
    if (to !== from && to.online && from.online)
      inFlight.push({ due: frame + 1 + ((from.seat + to.seat) % 3), from, to, update });
    return update.length;
  };
  const join = () => {
    const awareness = new Awareness(new Y.Doc());
    const seat = pages.length;
    const page = { awareness, seat, client: awareness.clientID, online: true, sent: [], entered: [], held: new Set() };
    const devices = {
      room: () => page.visits,
      keyboard: () => ({ read: (key) => ({ held: page.held.has(key) }), dispose() {} }),
      pointer: () => ({ read: () => ({ x: 0, y: 0, held: false, fingers: 0 }), dispose() {} }),
    };
    Object.assign(
      page,
      rig(nodes, { devices, sections: { cues: { one: { order: 1 }, two: { order: 2 }, three: { order: 3 } } } }),
    );
    awareness.setLocalState({ name: `Person ${seat}`, seat });
    const parts = { ...page, cues: playerOf(page.show).list, now, connected: () => page.online, locked: () => false };
    page.clock = new ClockSync(parts);
    page.visits = new VisitSync({ ...parts, describe: (person) => ({ ...person, colour: [1, 0, 0, 1] }) });
    awareness.on('update', (_, origin) => {
      if (origin === 'local') page.sent.push(pages.map((other) => send(page, other))[0]);
      else page.visits.receive(now());
    });
    page.results = (id) => page.scheduler.instance(id).results;
    page.goTo = (start) => page.set('viewer', { start });
    page.avatars = () => worldOf(page.results('world').out).avatars.map(({ part }) => part);
    /** With `noticed`, the server sees the socket close. Otherwise the page just falls silent. */
    page.drop = (noticed = true) => {
      page.online = false;
      for (const other of noticed ? pages : [])
        if (other !== page) removeAwarenessStates(other.awareness, [page.client], 'net');
    };
    page.return = () => {
      page.online = true;
      for (const each of pages) each.awareness.setLocalState({ ...each.awareness.getLocalState() });
    };
    pages.push(page);
    page.return();
    return page;
  };
  const run = (seconds) => {
    for (let left = Math.round(seconds * 60); left > 0; left--) {
      frame++;
      const due = inFlight.filter((message) => message.due <= frame);
      inFlight = inFlight.filter((message) => message.due > frame);
      for (const { from, to, update } of due)
        if (from.online && to.online) applyAwarenessUpdate(to.awareness, update, 'net');
      for (const page of pages) {
        page.show.withoutEvents(() => page.scheduler.frame(1 / 60));
        page.entered.push(...(page.scheduler.instance('near0')?.results.enter ?? []));
        page.clock.tick(now(), false);
        page.visits.tick(now());
      }
    }
  };
  const each = (read) => pages.map(read);
  return { join, run, each, visits: () => each((page) => TREES.map((tree) => page.results(`visits${tree}`).out)) };
}

function settledRoom(people, nodes) {
  const room = network(nodes);
  const pages = Array.from({ length: people }, () => room.join());
  room.run(4);
  return { ...room, pages };
}

test('a trigger fires once for everyone, with the id of whoever crossed it', () => {
  const { pages, run, each } = settledRoom(3);
  pages[2].goTo(atTree(0));
  run(0.1);
  expect(each(({ entered }) => entered)).toEqual([[20_001], [20_001], [20_001]]);
  pages[0].goTo(atTree(0));
  run(2);
  expect(each(({ entered, results }) => [entered, results('near0').count])).toEqual(each(() => [[20_001, 1], 2]));
});

test('a trigger that is not shared fires only for whoever crossed it', () => {
  const { pages, run, each } = settledRoom(2, {
    ...NODES,
    near0: node('scene/trigger', { centre: atTree(0), shared: false }, { visitors: 'viewer' }),
  });
  pages[1].goTo(atTree(0));
  run(1);
  expect(each(({ entered }) => entered)).toEqual([[], [10_001]]);
});

test('a teleport moves only whoever is named', () => {
  const { pages, run, each } = settledRoom(3);
  pages[1].goTo([0, 1.6, 20]);
  run(1);
  expect(each(({ results }) => results('viewer').position[1])).toEqual([1.6, 99, 1.6]);
});

test('a late comer finds a tree as far grown as it is, though whoever grew it has left', () => {
  const { pages, run, join, visits } = settledRoom(2);
  pages[0].goTo(atTree(1));
  run(5);
  pages[0].drop();
  const late = join();
  pages[1].goTo(atTree(2));
  run(3);
  expect(visits().slice(1)).toEqual([[0, 1, 1], [0, 1, 1]]); // prettier-ignore
  expect(TREES.map((tree) => late.results(`growth${tree}`).progress)).toEqual([0, 1, expect.closeTo(0.75, 1.5)]);
  expect([late.results('near2').count, late.results('near1').who]).toEqual([1, 1]);
});

test.each([0, 1])('what is grown on either side of a gap is grown for all, once page %i is back', (away) => {
  const { pages, run, visits } = settledRoom(3);
  pages[away].drop();
  pages[away].goTo(atTree(0));
  pages[2].goTo(atTree(1));
  run(1);
  pages[away].goTo(AWAY);
  run(1);
  expect([visits()[away], visits()[2]]).toEqual([[1, 0, 0], [0, 1, 0]]); // prettier-ignore
  pages[away].return();
  run(2);
  expect(visits()).toEqual(pages.map(() => [1, 1, 0]));
});

test('after a restart nothing has grown, and triggers are shared again', () => {
  const { pages, run, visits } = settledRoom(3);
  pages[1].goTo(atTree(0));
  run(1);
  pages[1].goTo(atTree(2));
  run(1);
  for (const { scheduler } of pages) scheduler.restart();
  run(3);
  expect(visits()).toEqual(pages.map(() => [0, 0, 1]));
});

test.each([1, 2, 3])('everyone agrees after people wander, join, drop off and return (seed %i)', (seed) => {
  const random = alea(seed);
  const { pages, run, join, visits } = settledRoom(2);
  for (let turn = 0; turn < 40; turn++) {
    const page = pages[Math.floor(random() * pages.length)];
    const roll = random();
    if (roll < 0.08) pages.push(join());
    else if (roll < 0.3) page[page.online ? 'drop' : 'return']();
    else page.goTo(roll < 0.5 ? AWAY : atTree(Math.floor(random() * 3)));
    run(random() * 0.7);
  }
  for (const page of pages) page.return();
  run(5);
  expect(visits()).toEqual(pages.map(() => visits()[0]));
  expect(Math.min(...visits()[0])).toBeGreaterThan(0);
});

test.each([
  [true, 0],
  [false, 5],
])('someone is seen where they are, and fades once they drop off (noticed: %s)', (noticed, silence) => {
  const { pages, run } = settledRoom(2);
  pages[1].goTo([3, 1.6, 45]);
  run(1);
  const [{ label, opacity }] = pages[0].avatars();
  expect([label.text, opacity, label.position[0], label.position[2]]).toEqual([
    'Person 1',
    1,
    expect.closeTo(3),
    expect.closeTo(45),
  ]);
  pages[1].drop(noticed);
  run(silence + 0.5);
  expect(pages[0].avatars()[0].opacity).toSatisfy((left) => left > 0.2 && left < 0.8);
  run(2);
  expect([pages[0].avatars(), pages[0].results('people').count]).toEqual([[], 1]);
});

test('someone who has gone through a portal is in the world beyond, and nobody bumps into anyone', () => {
  const { pages, run } = settledRoom(2, {
    ...NODES,
    viewer: node('scene/viewer', { start: AWAY }, { world: 'world' }),
    pane: shape({ shape: 'plane', size: [9, 9, 1], centre: [0, 1, 45] }),
    portal: node('scene/portal', {}, { mask: 'pane' }),
    world: group('people', 'portal', 'tree0'),
  });
  pages[1].goTo([0, 1.6, 52]);
  pages[1].held.add('w');
  run(4);
  const world = worldOf(pages[0].results('world').out);
  expect([world.avatars.length, world.portals[0].beyond.avatars.length]).toEqual([0, 1]);
});

test('30 people who all walk stay within a tenth of the room’s rates', () => {
  const { pages, run } = settledRoom(30);
  for (const page of pages) {
    page.held.add('w').add('left');
    page.sent.length = 0;
  }
  run(2);
  expect(pages[0].results('people').count).toBe(30);
  for (const { sent } of pages) {
    expect(sent.length / 2).toSatisfy((rate) => rate > 8 && rate < ROOM.messages.perSecond / 10);
    expect(sent.reduce((sum, bytes) => sum + bytes) / 2).toBeLessThan(ROOM.bytes.perSecond / 10);
  }
});

test('a report that makes no sense is ignored', () => {
  const { pages, run, visits } = settledRoom(2);
  const state = pages[1].awareness.getLocalState();
  pages[1].visits.tick = () => {};
  pages[1].awareness.setLocalState({
    ...state,
    visit: { ...state.visit, viewers: [['viewer', { position: [1e99, 'x'] }]], recent: 7 },
  });
  run(1);
  expect([pages[0].results('people').count, pages[0].scheduler.notices(), visits()[0]]).toEqual([1, [], [0, 0, 0]]);
});

test('a shared trigger that presses Go moves everyone on by one cue', () => {
  const { pages, run, each } = settledRoom(3, { ...NODES, cues: node('control/cues', {}, { go: 'near0.enter' }) });
  pages[2].goTo(atTree(0));
  run(3);
  expect(each(({ show }) => playerOf(show).list.number)).toEqual([1, 1, 1]);
});

test('someone who drops off for a moment inside a trigger does not fire it again', () => {
  const { pages, run, visits } = settledRoom(3);
  pages[1].goTo(atTree(0));
  run(1);
  pages[1].drop();
  run(1);
  pages[1].return();
  run(4);
  expect(visits()).toEqual(pages.map(() => [1, 0, 0]));
});

test('a crossing waits for a trigger that starts later on one page', () => {
  const { pages, run, visits } = settledRoom(2, { ...NODES, world: group('people', 'tree1', 'tree2') });
  pages[1].goTo(atTree(0));
  for (const page of pages.toReversed()) {
    page.edit(({ nodes }) => (nodes.world.inputs.d = 'tree0.out'));
    run(0.5);
  }
  expect(visits().map(([first]) => first)).toEqual([1, 1]);
});

test('a newcomer does not wipe the world of someone who was cut off', () => {
  const { pages, run, join, visits } = settledRoom(2);
  pages[1].goTo(atTree(0));
  run(1);
  for (const page of pages) page.drop();
  const late = join();
  run(4);
  late.goTo(atTree(2));
  run(1);
  pages[0].return();
  run(5);
  expect([visits()[0], visits()[2]]).toEqual([[1, 0, 1], [1, 0, 1]]); // prettier-ignore
});
