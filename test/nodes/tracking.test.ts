// The Body and Hands nodes in the real scheduler, with a model that reports whoever the test puts on the stage.
import { expect, test } from 'vitest';
import { handAt } from '../../src/features/media/stand-in-hand';
import { BODY_JOINT } from '../../src/features/tracking/detection';
import { Trackers } from '../../src/features/tracking/trackers';
import { person } from '../features/tracking/recorded';
import { node } from '../support/nodes';
import { RecordingGpu, rig } from '../support/rig';

const feed = { update() {}, picture() {}, notice() {}, dispose() {} };
const body = (params = {}, source = 'camera') => node('vision/body', params, { source });

async function studio(nodes, people = [person(0)]) {
  const model = { people, pictures: 0, disposed: 0, masks: 0 };
  const find = async (_source, _image, { wantsMask }) => {
    model.pictures++;
    model.masks += Number(wantsMask);
    return model.hangs ? new Promise(() => {}) : { detections: model.people };
  };
  const trackers = new Trackers(
    nodes.hands ? 'hands' : 'bodies',
    () => ({ find, forget() {}, notice() {}, dispose: () => model.disposed++ }),
    () => {},
  );
  const gpu = new RecordingGpu();
  gpu.reader = () => {
    let requests = 0;
    return { request: () => (requests = 1), take: () => requests-- > 0 && new Uint8Array(4), dispose() {} };
  };
  const watched = Object.keys(nodes).flatMap((id) =>
    /^vision.(body|hands)/.test(nodes[id].type) ? `${id}.count` : [],
  );
  const devices = { camera: () => feed, tracker: async () => trackers.open(), unseen: new Set(), waitFor() {} };
  const running = rig({ camera: node('input/camera', { mirror: false }), ...nodes }, { gpu, devices, watched });
  const fired = [];
  const run = async (steps) => {
    for (let step = 0; step < steps; step++) {
      running.scheduler.frame(1 / 60);
      await new Promise((resolve) => setImmediate(resolve));
      for (const name of ['enter', 'leave'])
        fired.push(...(running.scheduler.result(`body.${name}`) ?? []).map((number) => `${name} ${number}`));
    }
  };
  await run(20);
  return { ...running, model, run, fired, value: (wire) => running.scheduler.result(wire) };
}

const FLIP = { stretch: [-1, 1, 1] };
const mirroredCamera = node('input/camera');
const rearProjected = { topLeft: [1, 1, 0], topRight: [-1, 1, 0], bottomLeft: [1, -1, 0], bottomRight: [-1, -1, 0] };

test.each([
  ['a plain camera', {}, false],
  ['a mirrored camera', { camera: mirroredCamera }, true],
  ['a flip', { seen: node('space/transform', FLIP, { source: 'camera' }) }, true],
  ['two mirrors', { camera: mirroredCamera, seen: node('space/transform', FLIP, { source: 'camera' }) }, false],
  ['Align with its corners exchanged', { seen: node('vision/align', rearProjected, { source: 'camera' }) }, true],
  [
    'a mirrored camera over a colour',
    { camera: mirroredCamera, seen: node('colour/blend', {}, { layer: 'camera' }) },
    true,
  ],
  [
    'a switch that passes over a mirrored camera',
    { other: mirroredCamera, seen: node('colour/switch', {}, { a: 'camera', b: 'other' }) },
    false,
  ],
  ['a mirrored file beside a node that does not swap', { a: body(), body: body({ swapSides: true }) }, true],
  ['a mirrored file', { body: body({ swapSides: true }) }, true],
])('left is the dancer’s own through %s', async (_, nodes, isMirrored) => {
  const { value } = await studio({ body: body({}, nodes.seen ? 'seen' : 'camera'), ...nodes });
  expect(value('body.leftHand')).toEqual([...person(0).places[BODY_JOINT[isMirrored ? 'rightHand' : 'leftHand']], 0]);
});

test('it chooses the first, the nearest or a number, with one model for all three', async () => {
  const nodes = { body: body(), near: body({ person: 'nearest' }), third: body({ person: 'by number', number: 3 }) };
  const { value, model, run } = await studio(nodes, [person(0, 0.2)]);
  expect(value('third.who')).toBe(0);
  model.people = [person(-1, 0.5, { size: 2.5 }), person(0, 0.2), person(1, 0.8)];
  model.pictures = 0;
  await run(60);
  expect(Object.keys(nodes).map((id) => [value(`${id}.who`), value(`${id}.centre`)[0]])).toEqual([
    [1, expect.closeTo(0)],
    [2, expect.closeTo(-1)],
    [3, expect.closeTo(1)],
  ]);
  expect(model.pictures).toBe(30);
});

test('it fires once for an entrance and once for an exit, and the places then stay', async () => {
  const { value, model, run, fired } = await studio({ body: body() });
  const head = value('body.head');
  model.people = [];
  await run(120);
  expect(fired).toEqual(['enter 1', 'leave 1']);
  expect([value('body.count'), value('body.who'), value('body.head'), value('body.speed')]).toEqual([0, 0, head, 0]);
});

test('a joint that is lost holds its place as it fades', async () => {
  const { scheduler, model, run } = await studio({ body: body({ fade: 1 }) });
  const { leftHand } = BODY_JOINT;
  const row = () => [
    ...scheduler
      .instance('body')
      .process.feeds.table.picture()
      .source.floats.subarray(8 * leftHand, 8 * leftHand + 3),
  ];
  const [x, y] = row();
  model.people = [
    person(0, 0.5, { places: person(0).places.with(leftHand, [0, 0]), scores: person(0).scores.with(leftHand, 0.02) }),
  ];
  await run(32);
  expect(row()).toEqual([x, y, expect.closeTo(0.5, 1)]);
  await run(60);
  expect(row()).toEqual([x, y, 0]);
});

test('the mask is worked out only while something reads it', async () => {
  const { model, run, edit } = await studio({ body: body() });
  expect(model.masks).toBe(0);
  edit(({ nodes }) => (nodes.screen = node('output/screen', {}, { source: 'body.mask' })));
  await run(60);
  expect(model.masks).toBeGreaterThan(10);
});

test('edits while paused move nothing, and compiling again loses nobody', async () => {
  const { scheduler, value, model, run, edit, fired } = await studio({ body: body() });
  for (let step = 0; step < 30; step++) {
    model.people = [person(step / 60)];
    await run(1);
  }
  scheduler.pausedFrame();
  const head = value('body.head');
  for (const thickness of [0.1, 0.2, 0.3]) {
    edit(({ nodes }) => (nodes.body.params.thickness = thickness));
    scheduler.pausedFrame();
  }
  expect(value('body.head')).toEqual(head);
  edit(({ nodes }) => (nodes.screen = node('output/screen', {}, { source: 'body.bones' })));
  await run(90);
  expect([fired, value('body.centre')[0]]).toEqual([['enter 1'], expect.closeTo(29 / 60, 1)]);
});

test('the model does not run for a node with no source, and ends with the last node', async () => {
  const { model, run, edit } = await studio({ body: node('vision/body') });
  expect(model.pictures).toBe(0);
  edit(({ nodes }) => (nodes.body.inputs.source = 'camera.out'));
  await run(10);
  expect([model.pictures > 0, model.disposed]).toEqual([true, 0]);
  edit(({ nodes }) => delete nodes.body.inputs.source);
  model.pictures = 0;
  await run(10);
  expect(model.pictures).toBe(0);
  edit(({ nodes }) => delete nodes.body);
  expect(model.disposed).toBe(1);
});

test('a ninth source is refused', async () => {
  const nine = Array.from({ length: 9 }, (_, at) => [
    [`noise${at}`, node('generator/noise')],
    [`body${at}`, body({}, `noise${at}`)],
  ]);
  const { scheduler } = await studio(Object.fromEntries(nine.flat()));
  expect(scheduler.notices()).toMatchObject([
    { severity: 'error', message: expect.stringContaining('8 different fields') },
  ]);
});

test.each([0, 1])('compiling again costs no more than one picture (%i)', async (steps) => {
  const { model, run, edit } = await studio({ body: body() });
  await run(steps);
  edit(({ nodes }) => (nodes.screen = node('output/screen', {}, { source: 'camera' })));
  model.pictures = 0;
  await run(20);
  expect(model.pictures).toBeGreaterThanOrEqual(9);
});

test.each([0, 1])(
  'renumbering one node renumbers those that share with it, once, and moves no place (%i)',
  async (steps) => {
    const { scheduler, value, model, run, fired } = await studio({ a: body(), body: body() }, [person(1, 0.2)]);
    model.people = [person(-1, 0.8), person(1, 0.2)];
    await run(10 + steps);
    fired.length = 0;
    scheduler.instance('a').fire('renumber', 1);
    await run(1);
    expect(Math.abs(value('a.centre')[0])).toBeCloseTo(1);
    await run(30);
    expect(fired.toSorted()).toEqual(['enter 1', 'enter 2', 'leave 1', 'leave 2']);
    expect([value('body.count'), value('body.centre')[0]]).toEqual([2, expect.closeTo(-1)]);
  },
);

test('a model that stops answering leaves nobody standing', async () => {
  const { value, model, run } = await studio({ body: body() });
  model.hangs = true;
  await run(200);
  expect(value('body.count')).toBe(0);
});

test('it goes on after a bypass, and on a stage of another shape', async () => {
  const { value, model, run, edit } = await studio({ body: body() });
  edit(({ nodes }) => (nodes.body.bypass = true));
  await run(10);
  model.people = [person(0.3)];
  edit((patch) => {
    delete patch.nodes.body.bypass;
    patch.stage = [400, 900];
  });
  await run(60);
  expect([value('body.who'), value('body.centre')[0]]).toEqual([1, expect.closeTo(0.3, 1)]);
});

/** The stand-in's hand at a time, with each joint moved by `bend`. */
function hand(seconds, leftness, bend = (place) => place) {
  const fingers = handAt(seconds);
  const places = [
    fingers[0][0],
    ...fingers.flatMap((finger) => finger.slice(1).map((place, at) => bend(place, at, finger))),
  ];
  return { places, scores: places.map(() => 1), size: 0.94, appearance: [leftness] };
}
const rolledIn = (place, at, [wrist, knuckle]) =>
  at === 3 ? knuckle.map((part, axis) => 0.6 * part + 0.4 * wrist[axis]) : place;

test.each([
  ['open', hand(0, 0), { pinching: false, pinch: expect.closeTo(0, 1), open: expect.closeTo(1, 1) }],
  ['pinching', hand(3, 0), { pinching: true, pinch: expect.closeTo(1, 1) }],
  ['a fist, which is no pinch', hand(0, 0, rolledIn), { pinching: false, open: 0 }],
])('Hands tells a hand that is %s', async (_, seen, expected) => {
  const { scheduler } = await studio({ hands: node('vision/hands', {}, { source: 'camera' }) }, [seen]);
  expect(scheduler.instance('hands').results).toMatchObject(expected);
});

test.each([false, true])('Hands chooses the person’s own left hand, in a mirror too (%s)', async (mirror) => {
  const nodes = {
    camera: node('input/camera', { mirror }),
    hands: node('vision/hands', { hand: 'left' }, { source: 'camera' }),
  };
  const both = [hand(0, 0.9), hand(3, 0.1)];
  const { value } = await studio(nodes, both);
  expect(value('hands.index')).toEqual([...both[Number(mirror)].places[8], 0]);
});

test('when a real camera takes over, the stand-in leaves at once and the dancer is number 1', async () => {
  const { value, model, run, fired } = await studio({ body: body() }, [person(0, 0.9)]);
  model.people = [person(0.3, 0.2)];
  feed.isLive = true;
  await run(6);
  feed.isLive = false;
  expect([value('body.count'), value('body.who'), fired.toSorted()]).toEqual([1, 1, ['enter 1', 'enter 1', 'leave 1']]);
});

test.each([
  ['body', body(), 'centre', person(0)],
  ['hands', node('vision/hands', {}, { source: 'camera' }), 'palm', hand(0, 1)],
])('a zone at the centre is empty until %s has seen someone', async (id, tracker, place, someone) => {
  const zone = { type: 'logic/zone', params: { radius: 2 }, inputs: { position: `${id}.${place}` } };
  const entries = { type: 'logic/counter', inputs: { up: 'zone.enter' } };
  const screen = { type: 'output/screen', inputs: { source: 'entries.out' } };
  const { model, run, value } = await studio({ [id]: tracker, zone, entries, screen }, []);
  expect([value('zone.inside'), value('entries.out')]).toEqual([false, 0]);
  model.people = [someone];
  await run(30);
  expect([value('zone.inside'), value('entries.out')]).toEqual([true, 1]);
});

test.each([
  ['is empty behind nodes that only pass on the place', { x: 'parts.x', y: 'parts.y' }, false],
  ['goes by a place that has another source too', { x: 'parts.x', y: 'level.out' }, true],
])('before anyone has been seen, a zone at the centre %s', async (_, wires, isInside) => {
  const nodes = {
    body: body(),
    parts: node('value/split', {}, { source: 'body.centre' }),
    level: node('value/number', { value: 0 }),
    place: node('value/vector', {}, wires),
    zone: node('logic/zone', { radius: 2 }, { position: 'place' }),
    screen: node('output/screen', {}, { source: 'zone.inside' }),
  };
  const { model, run, value } = await studio(nodes, []);
  expect(value('zone.inside')).toBe(isInside);
  model.people = [person(0)];
  await run(30);
  expect(value('zone.inside')).toBe(true);
});
