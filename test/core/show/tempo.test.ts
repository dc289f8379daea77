import alea from 'alea';
import { expect, test } from 'vitest';
import { Tempo } from '../../../src/core/show/tempo';
import { receiveClock } from '../../../src/features/midi/clock-receiver';

const PULSE = [0xf8];
const START = [0xfa];
const CONTINUE = [0xfb];
const STOP = [0xfc];

/** A sender of clock, and frames at 60 Hz. `run` returns the beat after each frame. */
function followingClock(jitter = 0) {
  const tempo = Object.assign(new Tempo(), { follows: true });
  const random = alea('clock');
  let now = 0;
  let due = 0;
  const run = (seconds, bpm, heard = true) =>
    Array.from({ length: Math.round(seconds * 60) }, () => {
      for (now += 1000 / 60; due < now; due += 2500 / bpm)
        if (heard) receiveClock(tempo, PULSE, due + jitter * (random() - 0.5));
      tempo.advance(1 / 60);
      return tempo.beat;
    });
  return { tempo, run, send: (bytes) => receiveClock(tempo, bytes, now) };
}

const steps = (beats) => beats.slice(1).map((beat, at) => beat - beats[at]);

test('on its own it counts exactly, and ignores clock', () => {
  const tempo = new Tempo();
  receiveClock(tempo, STOP, 0);
  tempo.advance(1.5);
  expect(tempo.beat).toBe(3);
});

test('taps set the tempo, a bounce is one tap, and a pause starts afresh', () => {
  const tempo = new Tempo();
  for (const at of [0, 605, 620, 1195, 1800]) tempo.tap(at);
  expect(tempo.bpm).toBeCloseTo(100, 0);
  for (const at of [9000, 9400]) tempo.tap(at);
  expect(tempo.bpm).toBe(150);
});

test('the beat moves on to the taps without going back', () => {
  const tempo = new Tempo();
  tempo.advance(0.2);
  for (const at of [0, 500]) tempo.tap(at);
  const beats = Array.from({ length: 120 }, () => (tempo.advance(1 / 60), tempo.beat));
  expect(Math.min(...steps([0.4, ...beats]))).toBeGreaterThanOrEqual(0);
  expect(tempo.beat).toBeCloseTo(4);
});

test.each([45, 93, 174, 300])('it is steady at %d bpm under 8 ms of jitter, and does not drift', (bpm) => {
  const { tempo, run, send } = followingClock(8);
  send(START);
  run(10, bpm);
  const paces = steps(run(50, bpm)).map((step) => (step * 3600) / bpm);
  expect(Math.abs(tempo.bpm / bpm - 1)).toBeLessThan(0.01);
  expect(Math.max(...paces.map((pace) => Math.abs(pace - 1)))).toBeLessThan(0.06);
  expect(Math.abs(tempo.beat - bpm)).toBeLessThan(0.04);
});

test('it follows a sudden slowing without going back', () => {
  const { tempo, run } = followingClock();
  expect(Math.min(...steps([...run(3, 200), ...run(5, 50)]))).toBeGreaterThanOrEqual(0);
  expect(tempo.bpm).toBeCloseTo(50);
});

test('it holds from Stop, and goes on from a song position at the pulse after Continue', () => {
  const { tempo, run, send } = followingClock();
  run(2, 90);
  send(STOP);
  expect(new Set([tempo.beat, ...run(1, 90)]).size).toBe(1);
  send([0xf2, 0, 1]);
  send(CONTINUE);
  tempo.advance(0.01);
  expect(tempo.beat).toBe(32);
  expect(run(2, 90).at(-1)).toBeCloseTo(35, 1);
  send(START);
  expect(tempo.beat).toBe(0);
});

test('it runs on when the clock drops out, and is in time when that returns', () => {
  const { tempo, run, send } = followingClock();
  send(START);
  run(4, 90);
  expect(run(4, 90, false).at(-1)).toBeCloseTo(12, 1);
  expect(tempo.clock).toBe('silent');
  expect(Math.abs(run(4, 90).at(-1) - 18)).toBeLessThan(0.06);
  expect(tempo.clock).toBe('locked');
});

test('a stopped clock that is no longer followed lets go', () => {
  const { tempo, send } = followingClock();
  send(STOP);
  tempo.follows = false;
  tempo.advance(1);
  expect(tempo.beat).toBe(2);
});
