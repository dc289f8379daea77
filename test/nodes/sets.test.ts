import { describe, expect, test, vi } from 'vitest';
import { lookOnScreen } from '../../src/core/show/look';
import { Playhead } from '../../src/features/deck/playhead';
import { route, targetsOf } from '../../src/features/osc/route';
import { deckRig } from '../features/deck/rig';
import { flat, held, patchOf, screen, setOf } from '../features/deck/sets';
import { node } from '../support/nodes';
import { playerOf } from '../support/rig';

const slotsOf = (names, layer = 1) =>
  Object.fromEntries([...names].map((name, at) => [name, held(flat('#ff0000', name), at + 1, layer)]));
/** The frame in which each slot came, counting from 1. */
const changesOf = (names) => names.flatMap((name, at) => (at > 0 && name !== names[at - 1] ? [[at + 1, name]] : []));
const clouds = (more = {}) =>
  patchOf({ noise: { ...node('generator/noise', { scale: 1 }), exposed: ['scale'] }, screen: screen('noise') }, more);

describe('set/deck', () => {
  test('plays only while it is wired or its panel shows it, and then starts with the slot that was chosen', () => {
    const set = setOf(slotsOf('ab'), { slot1: 1 });
    const { show, run, runner, prepare } = deckRig(set);
    const loadedAfter = (change) => (change(), prepare(), run(3), [...runner.schedulers.keys()]);
    const unwire = () => show.update({ ...set, nodes: { deck: set.nodes.deck } });
    expect(loadedAfter(() => show.press('deck.slot1.2', 1))).toEqual(['deck/b']);
    expect(loadedAfter(unwire)).toEqual([]);
    expect(loadedAfter(() => show.update(set))).toEqual(['deck/b']);
    expect(runner.holders[0].layers[0].current.isRunning).toBe(true);
    expect(loadedAfter(unwire)).toEqual([]);
    expect(loadedAfter(() => (runner.holders[0].watchedUntil = Infinity))).toEqual(['deck/b']);
  });

  test.each([
    ['at once', 11],
    ['beat', 30],
    ['bar', 120],
    ['phrase', 240],
  ])('a launch with quantise %s comes in frame %i', (quantise, frame) => {
    const { show, watch } = deckRig(setOf(slotsOf('ab'), { slot1: 1, quantise, phrase: 2 }));
    const before = watch(10);
    show.press('deck.slot1.2', 1);
    expect(changesOf([...before, ...watch(250)])).toEqual([[frame, 'b']]);
  });

  test('a launch just after the beat goes at once, and a later one takes the place of one that waits', () => {
    const { show, watch } = deckRig(setOf(slotsOf('abc'), { slot1: 1, quantise: 'beat' }));
    watch(31);
    show.press('deck.slot1.2', 1);
    expect(watch(10)[0]).toBe('b');
    show.press('deck.slot1.1', 1);
    watch(2);
    expect(
      ['deck.slot1.1', 'deck.slot1.2', 'deck.slot1.3', 'deck.slot1.4'].map((target) => show.knob(target).launchState()),
    ).toEqual(['waiting', 'playing', 'loaded', 'empty']);
    show.press('deck.slot1.3', 1);
    expect(new Set(watch(60))).toEqual(new Set(['b', 'c']));
  });

  test('a column launches every layer, and clears those where it is empty', () => {
    const { show, run, playing } = deckRig(setOf({ ...slotsOf('ab'), ...slotsOf('x', 2) }));
    const after = (press) => (press(), run(1), [playing(1), playing(2)]);
    expect(after(() => show.press('deck.column.1', 1))).toEqual(['a', 'x']);
    expect(after(() => show.press('deck.column', 2))).toEqual(['b', undefined]);
    expect(after(() => route(targetsOf(show, playerOf(show)), { address: '/deck/slot2/1', args: [1] }))).toEqual([
      'b',
      'x',
    ]);
    expect(after(() => route(targetsOf(show, playerOf(show)), { address: '/deck/slot1', args: [1] }))).toEqual([
      'a',
      'x',
    ]);
    expect(lookOnScreen(show, show.catalog).nodes.deck.params).toMatchObject({ slot1: 1, slot2: 1 });
  });

  test('a column that a preset names launches each time, and is no part of the performance', () => {
    const presets = { two: { name: 'Two', order: 1, values: { 'deck.column': 2 } } };
    const { show, watch } = deckRig(setOf(slotsOf('abc'), { slot1: 1 }, { presets }));
    const after = (target) => (show.press(target, 1), watch(3).at(-1));
    expect(['/preset/two', 'deck.slot1.3', '/preset/two', 'deck.slot1.3'].map(after)).toEqual(['b', 'c', 'b', 'c']);
    expect(show.performance().values).toEqual({ 'deck.slot1': 3 });
  });

  test('a launch in the middle of a fade goes on from what shows most', () => {
    const { show, run, runner } = deckRig(setOf(slotsOf('abc'), { slot1: 1, transition: 'fade', duration: 1 }));
    const after = (column, frames) => {
      show.press(`deck.slot1.${column}`, 1);
      run(frames);
      const [{ outgoing, current, progress }] = runner.holders[0].layers;
      return [outgoing.id.at(-1), current.id.at(-1), Math.round(60 * progress)];
    };
    expect([after(2, 6), after(3, 6), after(3, 6), after(1, 1)]).toEqual([
      ['a', 'b', 6],
      ['a', 'c', 6],
      ['a', 'c', 12],
      ['c', 'a', 49],
    ]);
  });

  test('a slot at fault is not launched, then or when it is mended, and a replaced one waits for no beat', () => {
    const set = setOf({ ...slotsOf('a'), b: { type: 'set/patch', at: [2, 1] } }, { slot1: 1, quantise: 'phrase' });
    const { show, watch, edit } = deckRig(set);
    show.press('deck.slot1.2', 1);
    edit(({ nodes }) => (nodes.deck.nodes.b.nodes = flat('#ffffff').nodes));
    expect(new Set(watch(1000))).toEqual(new Set(['a']));
    edit(({ nodes }) => (nodes.deck.nodes = slotsOf('z')));
    expect(watch(5).at(-1)).toBe('z');
  });

  test('a preset’s fade and a track go straight to their slot, past those between', () => {
    const presets = { last: { name: 'Last', order: 1, values: { 'deck.slot1': 4 } } };
    const faded = deckRig(setOf(slotsOf('abcd'), { slot1: 1 }, { presets }));
    faded.show.press('/preset/last', 1);
    expect(new Set(faded.watch(90))).toEqual(new Set(['d']));
    const timeline = { tracks: { 'deck.slot1': { keys: { one: { at: 0, value: 1 }, two: { at: 1, value: 4 } } } } };
    const tracked = deckRig(setOf(slotsOf('abcd'), {}, { timeline }));
    tracked.timeline.setPlaying(true);
    expect(changesOf(tracked.watch(90))).toEqual([[60, 'd']]);
  });

  test('a metasurface blends a fader, and launches the nearest preset’s slot and none between', () => {
    const preset = (order, slot, fader, x) => ({
      name: `P${order}`,
      order,
      values: { 'deck.slot1': slot, 'deck.opacity1': fader },
      places: { pad: [x, 0] },
    });
    const presets = { left: preset(1, 1, 0, -1), right: preset(2, 4, 1, 1) };
    const nodes = { pad: node('control/metasurface', { x: -1 }) };
    const { show, watch, scheduler } = deckRig(setOf(slotsOf('abcd'), {}, { presets, nodes }));
    const at = (x) => {
      show.knob('pad.x').set(x, 'MIDI');
      return [watch(30).at(-1), Number(scheduler.instance('deck').inputs.opacity1.toFixed(2))];
    };
    expect([-1, -0.2, 0.2, 1].map(at)).toEqual([
      ['a', 0],
      ['a', 0.4],
      ['d', 0.6],
      ['d', 1],
    ]);
  });

  test('a wire chooses the slot, and keys launch slots and columns', () => {
    const pressed = [];
    const keyboard = () => ({ readCodes: () => ({ pressed: pressed.splice(0) }), dispose() {} });
    const nodes = { which: node('value/number', { value: 2 }) };
    const set = setOf(
      { ...slotsOf('ab'), ...slotsOf('xy', 2) },
      { keys2: 'q w', columnKeys: '12' },
      { wires: { slot1: 'which' }, nodes },
    );
    const { run, playing } = deckRig(set, { keyboard });
    const after = (key) => (pressed.push(key.charCodeAt(0)), run(2), [playing(1), playing(2)]);
    expect([after('W'), after('1')]).toEqual([
      ['b', 'y'],
      ['b', 'x'],
    ]);
  });

  test('a layer advances in order on the beat, without drifting', () => {
    const { watch } = deckRig(
      setOf(slotsOf('abc'), { slot1: 1, advance1: 'in order', every1: 1 }, { tempo: { bpm: 133 } }),
    );
    const changes = changesOf(watch(3000));
    expect(changes.slice(0, 4).map(([, name]) => name)).toEqual(['b', 'c', 'a', 'b']);
    expect(changes.map(([frame]) => frame)).toEqual(changes.map((_, at) => Math.ceil(((at + 1) * 3600) / 133)));
  });

  test('a shuffle plays no slot twice in a row, leaves none out, and is the same every time', () => {
    const shuffle = () =>
      changesOf(deckRig(setOf(slotsOf('abcde'), { slot1: 1, advance1: 'shuffled', every1: 1 })).watch(900));
    const changes = shuffle();
    expect(changes).toHaveLength(30);
    const names = changes.map(([, name]) => name).join('');
    expect(new Set(names.slice(0, 4))).toEqual(new Set('bcde'));
    expect(names).not.toMatch(/abcde.*abcde/);
    expect(shuffle()).toEqual(changes);
  });

  test('only what plays, leaves or is previewed is drawn, or holds a texture', () => {
    const slots = Object.fromEntries([...'abcdef'].map((name, at) => [name, held(clouds(), at + 1)]));
    const { gpu, run, show, runner } = deckRig(setOf(slots, { slot1: 1, transition: 'fade' }));
    const cost = () => (
      run(1),
      (gpu.draws.length = 0),
      run(1),
      { draws: gpu.draws.length, textures: gpu.targets.size }
    );
    const { compiles } = gpu;
    const one = cost();
    expect(one.draws).toBe(2);
    show.press('deck.slot1.2', 1);
    expect(cost()).toEqual({ draws: 4, textures: one.textures + 2 });
    run(60);
    expect(cost()).toEqual(one);
    runner.previewed = 'deck/f';
    expect(cost()).toEqual({ draws: 3, textures: one.textures + 1 });
    expect(gpu.compiles).toBe(compiles);
  });

  test('a slot that is deleted while it plays comes back with an undo', () => {
    const set = setOf(slotsOf('a'), { slot1: 1 });
    const { edit, prepare, playing, page } = deckRig(set);
    edit((patch) => delete patch.nodes.deck.nodes.a);
    prepare();
    expect([playing(), page.counts.patches]).toEqual([undefined, 0]);
    edit((patch) => (patch.nodes.deck.nodes = set.nodes.deck.nodes));
    prepare();
    expect(playing()).toBe('a');
  });
});

describe('set/patch', () => {
  const around = (inner, params = {}, more = {}) =>
    patchOf({ it: { ...held(inner, 1), params }, screen: screen('it') }, more);

  test('its knobs are played from outside, and an edit keeps its motion', () => {
    const { show, scheduler, run, edit } = deckRig(around(clouds()));
    show.press('it/noise.scale', 5);
    run(30);
    const noise = scheduler.instance('it/noise');
    expect([noise.inputs.scale, noise.motion > 0]).toEqual([5, true]);
    show.release();
    edit((patch) => (patch.nodes.it.nodes.noise.params.roughness = 0.1));
    run(2);
    expect(scheduler.instance('it/noise')).toBe(noise);
    expect(noise.inputs).toMatchObject({ scale: 1, roughness: 0.1 });
    expect(show.names()).toContain('it/noise');
  });

  test('a node that is stopped inside it keeps its place in what is saved', () => {
    const { show, scheduler, run } = deckRig(around(clouds()));
    run(30);
    show.press('it/noise.speed', 0);
    run(2);
    expect(lookOnScreen(show, show.catalog).nodes.it.nodes.noise.stoppedAt).toBeCloseTo(
      scheduler.instance('it/noise').motion,
      6,
    );
  });

  test('it has its own presets and cues, at the tempo of the patch around it', () => {
    const preset = (order, scale) => ({ name: `P${order}`, order, values: { 'noise.scale': scale } });
    const cues = { one: { order: 1, preset: 'a', follow: 1, beats: true }, two: { order: 2, preset: 'b' } };
    const inner = clouds({ presets: { a: preset(1, 2), b: preset(2, 3) }, presetFade: 0, cues, tempo: { bpm: 20 } });
    const { show, scheduler, run } = deckRig(around(inner, {}, { tempo: { bpm: 240 } }));
    const scaleAfter = (frames) => (run(frames), scheduler.instance('it/noise').inputs.scale);
    show.press('it.go', 1);
    expect([scaleAfter(10), scaleAfter(10)]).toEqual([2, 3]);
    show.press('it.preset', 1);
    expect(scaleAfter(2)).toBe(2);
    expect(show.live.changed()).toEqual(['it.preset']);
  });

  test('it holds nothing while it is not wired, and shows nothing once its screen has gone', () => {
    const { gpu, edit, prepare, scheduler } = deckRig(
      patchOf({ it: held(clouds(), 1), screen: node('output/screen') }),
    );
    expect([...gpu.targets].filter(({ spec }) => spec.filter !== 'nearest')).toEqual([]);
    edit(({ nodes }) => (nodes.screen.inputs = { source: 'it.out' }));
    prepare();
    expect(scheduler.instance('it').process.supply('layer')).toBeDefined();
    edit(({ nodes }) => delete nodes.it.nodes.screen);
    prepare();
    expect(scheduler.instance('it').process.supply('layer')).toBeUndefined();
    expect(scheduler.notices()).toMatchObject([{ node: 'it', message: expect.stringContaining('has no screen') }]);
  });

  test('its outputs open nothing and send nothing', () => {
    const open = vi.fn();
    const outputs = {
      leds: node('output/leds', {}, { source: 'noise' }),
      osc: node('control/osc-out'),
      midi: node('control/midi-out'),
    };
    const { run, scheduler } = deckRig(around(patchOf({ ...clouds().nodes, ...outputs })), {
      leds: open,
      oscOut: open,
      osc: open,
      midi: open,
    });
    run(3);
    expect(open).not.toHaveBeenCalled();
    expect(scheduler.notices()).toEqual([]);
  });

  test('on a terrain, it rests while the cursor is elsewhere', () => {
    const map = node(
      'control/terrain',
      { x: -1, place1: [-1, 0, 0.5], place2: [1, 0, 0.5] },
      { animation1: 'near', animation2: 'far' },
    );
    const { run, scheduler } = deckRig(
      patchOf({ near: held(clouds(), 1), far: held(clouds(), 2), map, screen: screen('map') }),
    );
    run(30);
    expect(['near/noise', 'far/noise'].map((id) => scheduler.instance(id).motion > 0)).toEqual([true, false]);
  });

  test('one that holds itself, through a subpatch, stops at a limit and says so', () => {
    const inside = { again: node('subpatch/loop'), screen: screen('again') };
    const out = node('canvas/outlet', {}, { source: 'one' });
    const subpatches = { loop: { nodes: { one: { type: 'set/patch', nodes: inside }, out } } };
    const { prepare, scheduler, page } = deckRig(patchOf(inside, { subpatches }));
    for (let round = 0; round < 5; round++) prepare();
    expect(page.counts.patches).toBe(4);
    expect(scheduler.notices().map(({ message }) => message)).toEqual(['Patches hold one another at most 4 deep.']);
  });
});

describe('set/clip', () => {
  const positions = (params, count, beats = 0) => {
    const settings = { mode: 'loop', speed: 1, beats: 0, inPoint: 2, outPoint: 5, ...params };
    const playhead = new Playhead(10, settings);
    return Array.from({ length: count }, () => {
      const position = Math.round(playhead.position(settings));
      playhead.advance(settings, 1, beats);
      return position;
    });
  };

  test('it loops, bounces or rests between its two points, either way', () => {
    expect(positions({}, 5)).toEqual([2, 3, 4, 2, 3]);
    expect(positions({ mode: 'bounce' }, 8)).toEqual([2, 3, 4, 5, 4, 3, 2, 3]);
    expect(positions({ mode: 'once' }, 6)).toEqual([2, 3, 4, 5, 5, 5]);
    expect(positions({ mode: 'once', speed: -1 }, 5)).toEqual([5, 4, 3, 2, 2]);
  });

  test('stretched, it goes by beats and not by seconds', () => {
    expect(positions({ beats: 6, inPoint: 0, outPoint: 6 }, 4, 2)).toEqual([0, 2, 4, 0]);
  });

  test('points beyond the file, or the wrong way round, stay within it', () => {
    expect(positions({ inPoint: 8, outPoint: 3 }, 3)).toEqual([8, 9, 8]);
    expect(positions({ inPoint: 50, outPoint: 60 }, 2)).toEqual([10, 10]);
  });
});
