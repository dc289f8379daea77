import alea from 'alea';
import { expect, test } from 'vitest';
import { Tempo } from '../../../src/core/show/tempo';
import { ClockSender } from '../../../src/features/midi/clock-sender';

function sending(bpm) {
  const tempo = Object.assign(new Tempo(), { bpm });
  const sent = [];
  let now = 1000;
  const sender = new ClockSender(tempo, (bytes, at) => sent.push({ bytes, at, handedAt: now }));
  const frame = (milliseconds, paused = false) => {
    now += milliseconds;
    sender.tick(now);
    tempo.advance(paused ? 0 : milliseconds / 1000);
  };
  const run = (frames, paused) => Array.from({ length: frames }, () => frame(1000 / 60, paused));
  frame(0);
  return {
    tempo,
    sent,
    frame,
    run,
    transport: () => sent.filter(({ bytes }) => bytes[0] !== 0xf8).map(({ bytes }) => bytes),
  };
}

test('pulses are even, 24 to a beat, and handed over in time, however uneven the frames', () => {
  const { sent, frame, transport } = sending(125);
  const random = alea(1);
  for (let count = 0; count < 2000; count++) frame(5 + 80 * random() ** 4);
  const pulses = sent.slice(1);
  expect([transport(), pulses.length > 2000]).toEqual([[[0xfa]], true]);
  for (const [index, { at, handedAt }] of pulses.entries()) {
    expect(at).toBeCloseTo(1000 + 20 * index, 5);
    expect(handedAt).toBeLessThanOrEqual(at);
  }
});

test('a stall loses no pulse, a pause stops the receiver, and after a leap it starts again on the bar', () => {
  const { tempo, sent, frame, run, transport } = sending(120);
  run(60);
  frame(700);
  run(18);
  expect([transport(), Math.floor((sent.length - 1) / 24)]).toEqual([[[0xfa]], 4]);
  run(60, true);
  expect(transport().at(-1)).toEqual([0xfc]);
  run(130);
  expect(transport().slice(-2)).toEqual([[0xf2, 32, 0], [0xfb]]);
  tempo.beat = 37.5;
  run(120);
  expect(transport().slice(-3)).toEqual([[0xfc], [0xf2, 32, 1], [0xfb]]);
  expect(sent.every(({ at }, index) => at >= (sent[index - 1]?.at ?? 0))).toBe(true);
});

test.each([3, 4])('a receiver that joins late is started on the next bar of %i beats', (beatsPerBar) => {
  const { tempo, run, transport } = sending(120);
  Object.assign(tempo, { beatsPerBar, beat: 6.5 });
  run(120);
  expect(transport().slice(-2)).toEqual([[0xf2, beatsPerBar === 3 ? 36 : 32, 0], [0xfb]]);
});
