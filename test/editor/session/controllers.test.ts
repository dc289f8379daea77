// What controllers store, and how undo takes it back.
import { signal } from '@preact/signals';
import { expect, test, vi } from 'vitest';
import { Workspace } from '../../../src/features/timeline/ui/workspace';
import { editorOf } from '../../support/editor';

vi.mock('../../../src/editor/controls/controls-view', () => ({ showsControls: { value: false } }));

function desk() {
  const editor = editorOf({
    noise: { type: 'generator/noise', params: { scale: 3, speed: 1 } },
    screen: { type: 'output/screen', inputs: { source: 'noise.out' } },
  });
  const { show, session, scheduler, run } = editor;
  const move = (param, value) => show.setParam('noise', param, value, 'MIDI');
  return {
    ...editor,
    move,
    rest: (param, value) => (move(param, value), show.storeSettled(Infinity)),
    /** The scale and the speed, which must be the same on screen as in the patch. */
    look() {
      run(2);
      const { scale, speed } = scheduler.instance('noise').inputs;
      expect(session.patch.value.nodes.noise.params).toEqual({ scale, speed });
      return [scale, speed];
    },
  };
}

test('the moves of one control in a row are one undo step', () => {
  const { session, rest, look } = desk();
  for (const scale of [4, 5, 6]) rest('scale', scale);
  rest('speed', 2);
  const after = (way) => (session[way](), look());
  expect(['undo', 'undo', 'redo', 'redo'].map(after).join(' ')).toBe('6,1 3,1 6,1 6,2');
});

test('undo after a move goes back to the value that was typed, and not past it', () => {
  const { session, turn, rest, look } = desk();
  turn('noise', 'scale', 5);
  rest('scale', 8);
  session.undo();
  expect(look()).toEqual([5, 1]);
});

test('undo takes back a move that has yet to come to rest, and spares the edit before it', () => {
  const { session, turn, move, look } = desk();
  turn('noise', 'speed', 2);
  move('scale', 8);
  session.undo();
  expect(look()).toEqual([3, 2]);
});

test('a control that comes to rest where it was costs no step', () => {
  const { session, show, rest } = desk();
  rest('scale', 3);
  show.press('/bpm', 120);
  show.storeSettled(Infinity);
  expect(session.can.value.undo).toBe(false);
});

test('moves that are recorded go into their tracks alone, and the pass is one step', () => {
  vi.stubGlobal('addEventListener', () => {});
  const { session, timeline, rest, run, look } = desk();
  const workspace = new Workspace(session, timeline, signal(false));
  workspace.setRecording(true);
  for (const param of ['scale', 'speed']) {
    run(10);
    rest(param, 4);
    run(120);
  }
  workspace.setRecording(false);
  expect(Object.keys(session.patch.value.timeline.tracks)).toEqual(['noise.scale', 'noise.speed']);
  session.undo();
  expect([session.patch.value.timeline?.tracks ?? {}, look()]).toEqual([{}, [3, 1]]);
});
