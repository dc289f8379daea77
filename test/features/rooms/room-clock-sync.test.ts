import { afterEach, describe, expect, test, vi } from 'vitest';
import { Awareness, applyAwarenessUpdate, encodeAwarenessUpdate } from 'y-protocols/awareness';
import * as Y from 'yjs';
import { consentIn } from '../../../src/core/browser/consent';
import { Master } from '../../../src/core/show/master';
import { LedOutputs } from '../../../src/features/leds/browser/outputs';
import { MidiHub } from '../../../src/features/midi/browser/hub';
import { ClockSync } from '../../../src/features/rooms/clock-sync';
import { ValidationCopy } from '../../../src/features/rooms/host/validation-copy';
import { playerOf, rig, watch } from '../../support/rig';
import { track } from '../../support/tracks';

const NODES = {
  lfo: { type: 'value/lfo', params: { speed: 0.3 } },
  meter: { type: 'test/meter', inputs: { number: 'lfo.out' } },
};
const SECTIONS = {
  presets: {
    low: { name: '', order: 1, values: { 'meter.vector': [1, 0, 0] } },
    high: { name: '', order: 2, values: { 'meter.vector': [2, 0, 0] } },
  },
  cues: { one: { order: 1, preset: 'low' }, two: { order: 2, follow: 0.2 }, three: { order: 3 }, four: { order: 4 } },
};

/** Machines whose clocks read differently, on a network that takes 1 to 6 frames. */
function network() {
  const screens = [];
  const inFlight = [];
  const state = { frame: 0, locked: false };
  const server = new ValidationCopy(Y.encodeStateAsUpdate(new Y.Doc()));
  const join = (leader = false, nodes = NODES, sections = SECTIONS) => {
    const doc = new Y.Doc();
    const awareness = new Awareness(doc);
    const skew = 1e5 * screens.length;
    const now = () => skew + (state.frame * 1000) / 60;
    const running = rig(nodes, { sections });
    awareness.setLocalState({ name: '', leader });
    const clockSync = new ClockSync({
      ...running,
      cues: playerOf(running.show).list,
      awareness,
      now,
      connected: () => true,
      locked: () => state.locked,
    });
    const screen = { ...running, doc, awareness, clockSync, now };
    let sent = 0;
    const send = (deliver) => {
      for (const other of screens)
        if (other !== screen) inFlight.push({ due: state.frame + 1 + ((sent++ * 7) % 6), run: () => deliver(other) });
    };
    // The room's server has to accept whatever is sent.
    doc.on('update', (update, origin) => origin || server.offer(update));
    doc.on('update', (update, origin) => origin || send((other) => Y.applyUpdate(other.doc, update, 'net')));
    awareness.on('update', (_, origin) => {
      const update = encodeAwarenessUpdate(awareness, [doc.clientID]);
      if (origin === 'local') send((other) => applyAwarenessUpdate(other.awareness, update, 'net'));
    });
    awareness.setLocalState(awareness.getLocalState());
    return (screens.push(screen), screen);
  };
  const run = (seconds) => {
    for (let left = seconds * 60; left > 0; left--) {
      state.frame++;
      for (const message of inFlight.filter(({ due }) => due === state.frame)) message.run();
      for (const { show, scheduler, clockSync, now } of screens) {
        show.withoutEvents(() => scheduler.frame(1 / 60));
        clockSync.tick(now(), false);
      }
    }
  };
  return { join, run, state };
}

const motionOf = ({ scheduler }) => scheduler.instance('lfo').motion;

describe('screens in a room', () => {
  test('someone who joins after a speed has changed has the same clock, beat and phase', () => {
    const { join, run } = network();
    const first = join();
    run(4.4);
    first.set('lfo', { speed: 0.05 });
    run(1);
    const later = { ...NODES, lfo: { ...NODES.lfo, params: { speed: 0.05 } } };
    const second = join(false, later);
    const before = first.scheduler.seconds;
    run(5);
    expect(first.scheduler.seconds).toBeCloseTo(before + 5, 6);
    expect(second.scheduler.seconds).toBeCloseTo(first.scheduler.seconds, 1);
    expect(second.show.tempo.beat).toBeCloseTo(first.show.tempo.beat, 0.8);
    expect(motionOf(second)).toBeCloseTo(motionOf(first), 2);
    // The clock alone would not have done it.
    const alone = watch({ lfo: later.lfo }, 'lfo.out', 'number', { startSeconds: first.scheduler.seconds });
    alone.run();
    expect(motionOf(alone)).not.toBeCloseTo(motionOf(first), 1);
  });

  test('anyone’s cue goes everywhere, once, and a late comer finds the cue and the live values', () => {
    const { join, run } = network();
    const screens = [join(), join()];
    run(4);
    playerOf(screens[1].show).list.go();
    run(0.2);
    expect(screens.map(({ show }) => playerOf(show).list.number)).toEqual([1, 1]);
    screens[0].show.press('/go', 1);
    playerOf(screens[1].show).recall('high', 0);
    run(1);
    playerOf(screens[1].show).recall('high', 0);
    screens.push(join());
    run(3);
    for (const { show } of screens)
      expect([playerOf(show).list.number, show.live.value('meter.vector')]).toEqual([3, [2, 0, 0]]);
    screens[2].scheduler.restart();
    run(3);
    for (const { show, scheduler } of screens)
      expect([playerOf(show).list.number, Math.round(scheduler.seconds)]).toEqual([0, 3]);
  });

  test.each([undefined, 'meter.vector'])('releasing live values (%s) releases them everywhere', (address) => {
    const { join, run } = network();
    const screens = [join(), join()];
    const live = () => (run(0.5), screens.map(({ show }) => show.live.changed().length));
    run(4);
    playerOf(screens[0].show).recall('high', 0);
    expect(live()).toEqual([1, 1]);
    screens[1].show.release(address);
    expect(live()).toEqual([0, 0]);
  });

  test('under a lock, the leader keeps time and a participant’s cue is taken back', () => {
    const { join, run, state } = network();
    const guest = join();
    run(3);
    const leader = join(true);
    run(4);
    state.locked = true;
    run(2);
    const before = leader.scheduler.seconds;
    guest.scheduler.shiftClock(100);
    playerOf(guest.show).list.go();
    run(3);
    expect(leader.scheduler.seconds).toBeCloseTo(before + 3, 6);
    expect(guest.scheduler.seconds).toBeCloseTo(before + 3, 1);
    expect([playerOf(leader.show).list.number, playerOf(guest.show).list.number]).toEqual([0, 0]);
  });
});

describe.each([
  ['a shared patch', 'room-1', false],
  ['a patch of one’s own', '1', true],
])('what was allowed in %s', (_, id, carriesOver) => {
  afterEach(() => vi.unstubAllGlobals());
  const consent = () => {
    const kept = new Map();
    const [getItem, setItem, removeItem] = ['get', 'set', 'delete'].map((name) => kept[name].bind(kept));
    vi.stubGlobal('localStorage', { getItem, setItem, removeItem });
    vi.stubGlobal('navigator', {});
    vi.stubGlobal('location', new URL('http://localhost/'));
    vi.stubGlobal(
      'WebSocket',
      class extends EventTarget {
        close() {}
      },
    );
    return consentIn((node) => `patch/${id}/${node}`);
  };

  test.each([
    [{ address: '127.0.0.2' }, false],
    [{ protocol: 'sacn' }, false],
    [{ universe: 7 }, carriesOver],
    [{ brightness: 0.5 }, true],
  ])('LEDs changed to %j are armed: %s', async (change, armed) => {
    const leds = new LedOutputs(consent().armingOf, new Master());
    const params = { protocol: 'artnet', address: '127.0.0.1' };
    const { run, set, gpu } = rig(
      { strip: { type: 'layout/strip' }, out: { type: 'output/leds', params, inputs: { layout: 'strip.out' } } },
      { devices: { leds: leds.open } },
    );
    gpu.picture = () => ({ upload: () => {}, dispose: () => {} });
    gpu.reader = () => ({ request: () => {}, take: () => {}, dispose: () => {} });
    run();
    const output = leds.outputs.get('out');
    await output.arm(output.links[0], true);
    expect(leds.sending).toBe(true);
    set('out', change);
    run(2);
    expect(leds.sending).toBe(armed);
    leds.close();
  });

  test(`MIDI goes to another device, and a camera opens unasked: ${carriesOver}`, () => {
    const { armingOf, memoryOf } = consent();
    const hub = new MidiHub(rig({}).show, armingOf(''));
    vi.spyOn(hub.ports, 'enable').mockResolvedValue();
    hub.enable('Synth');
    expect([hub.maySendTo('Synth'), hub.maySendTo('Desk')]).toEqual([true, carriesOver]);
    memoryOf('camera').remember({ id: 'front', label: '' });
    expect(memoryOf('camera').recall() !== undefined).toBe(carriesOver);
  });
});

test('a timeline is in one place for everyone: a late comer finds it, and anyone can pause it and move it', () => {
  const { join, run } = network();
  const sections = { timeline: { tracks: { 'lfo.high': track([0, 0], [100, 100]) } } };
  const screens = [join(false, NODES, sections)];
  run(5);
  screens.push(join(false, NODES, sections));
  const places = () =>
    screens.map(({ show, timeline }) => [
      show.live.value('lfo.high'),
      timeline.isPlaying,
      show.live.holder('lfo.high').name,
    ]);
  const everywhere = (seconds, playing, digits) =>
    screens.map(() => [expect.closeTo(seconds, digits), playing, 'Timeline']);
  run(5);
  expect(places()).toEqual(everywhere(10, true, 1));
  screens[1].show.press('/timeline/play', 0);
  screens[1].show.press('/timeline/position', 40);
  run(3);
  expect(places()).toEqual(everywhere(40, false, 6));
  screens[0].show.press('/timeline/play', 1);
  run(4);
  expect(places()).toEqual(everywhere(44, true, 1));
});
