import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Inbox } from '../../../src/features/osc/inbox';
import { OSC_LIMITS } from '../../../src/features/osc/limits';
import { packet } from './rig';

const NOW = Date.UTC(2025, 0, 1);
const AT_ONCE = [0, 1];
const raw = (text: string) => Buffer.from(text, 'latin1');
const bundle = (timetag, ...elements) => ({ timetag, elements });
const after = (seconds: number) => new Date(NOW + 1000 * seconds);
const addresses = (inbox: Inbox, seconds = 0) => inbox.take(NOW + 1000 * seconds).map(({ address }) => address);

function given(...packets) {
  const inbox = new Inbox();
  for (const content of packets) inbox.receive(Buffer.isBuffer(content) ? content : packet(content), 'desk', NOW);
  return inbox;
}

test('arguments of every type become numbers, text and booleans', () => {
  const args = [0.1, { type: 'integer', value: -3 }, { type: 'double', value: 0.25 }, 7n, 'a', true, false, [1, [2]]];
  const ignored = [null, 'bang', new Uint8Array(3)];
  expect(given({ address: '/a', args: [...args, ...ignored] }, raw('/b\0\0,r\0\0\xff\0\x33\xff')).take(NOW)).toEqual([
    { address: '/a', args: [0.1, -3, 0.25, 7, 'a', true, false, 1, 2] },
    { address: '/b', args: [1, 0, 0.2, 1] },
  ]);
});

test('a message may lack its type tags', () => {
  expect(given(raw('/cue/go\0'), raw('/a\0\0\0\0\0\x05\x3f\0\0\0')).take(NOW)).toEqual([
    { address: '/cue/go', args: [] },
    { address: '/a', args: [5, 0.5] },
  ]);
});

describe('malformed packets', () => {
  const good = packet(bundle(AT_ONCE, { address: '/good' }));
  test.each([
    ['nothing', raw('')],
    ['plain text', raw('hello!!\n')],
    ['no padding', raw('/a\0')],
    ['an endless address', raw('/abc')],
    ['a long address', packet({ address: `/${'a'.repeat(600)}` })],
    ['a missing argument', raw('/a\0\0,f\0\0')],
    ['an unknown type', raw('/a\0\0,Q\0\0')],
    ['NaN', packet({ address: '/a', args: [NaN] })],
    ['text without type tags', raw('/a\0\0star\0\0\0\0')],
    ['a bundle without a time', raw('#bundle\0')],
    ['a bad element after a good one', Buffer.concat([good, raw('\0\0\0\x04oops')])],
    ['an element that is too long', Buffer.concat([good, raw('\xff\xff\xff\xfc')])],
    ['deep bundles', packet(Array.from({ length: 9 }).reduce((inner) => bundle(AT_ONCE, inner), { address: '/a' }))],
  ])('%s is dropped whole, and counted', (_, bytes) => {
    const inbox = given(bytes, { address: '/next' });
    expect(addresses(inbox)).toEqual(['/next']);
    expect(inbox.counts).toMatchObject({ malformed: 1, received: 1 });
    expect(inbox.fault).toMatch(/^A packet from desk is not OSC: [a-z]/);
  });

  test('a damaged packet is either read or refused in our own words', () => {
    const whole = packet(bundle(AT_ONCE, { address: '/a', args: [1, 'b', new Uint8Array(2)] }, bundle(AT_ONCE, '/c')));
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 3 });
    const survives = fc.property(damage, fc.nat(whole.length / 4), (changes, cut) => {
      const bytes = Buffer.from(whole);
      for (const [at, byte] of changes) bytes[at] = byte;
      expect(given(bytes, bytes.subarray(0, 4 * cut)).fault).not.toMatch(/DataView|Offset|undefined/);
    });
    fc.assert(survives, { seed: 1, numRuns: 500 });
  });
});

describe('bundles', () => {
  test('nested ones keep their order, and past ones run at once', () => {
    expect(addresses(given(bundle(after(-5), '/1', bundle(AT_ONCE, '/2', '/3'), '/4')))).toEqual([
      '/1',
      '/2',
      '/3',
      '/4',
    ]);
  });

  test('future ones wait, and an inner one never runs before its outer', () => {
    const inbox = given(bundle(after(2), '/a', bundle(after(3), '/c'), bundle(AT_ONCE, '/b')), bundle(after(1), '/0'));
    expect(inbox.counts.held).toBe(4);
    expect([0.9, 1, 2, 3].map((seconds) => addresses(inbox, seconds))).toEqual([[], ['/0'], ['/a', '/b'], ['/c']]);
    expect(inbox.counts.held).toBe(0);
  });

  test('one that is timed too far ahead points to the clocks', () => {
    const inbox = given(bundle(after(3600), '/a'));
    expect(inbox.counts).toMatchObject({ held: 0, unheld: 1 });
    expect(inbox.fault).toContain('60 minutes ahead');
  });

  test('only so many can wait', () => {
    const inbox = new Inbox();
    const later = packet(bundle(after(60), '/a'));
    for (let count = 0; count < OSC_LIMITS.held + 5; count++) inbox.receive(later, 'desk', NOW + count);
    expect(inbox.counts).toMatchObject({ held: OSC_LIMITS.held, unheld: 5 });
  });
});

describe('floods', () => {
  const fader = packet({ address: '/fader', args: [1] });

  test('1,000 messages a second all pass', () => {
    const inbox = new Inbox();
    for (let at = 0; at < 10_000; at++) {
      inbox.receive(fader, 'desk', NOW + at);
      if (at % 100 === 0) inbox.take(NOW + at);
    }
    expect(inbox.counts).toMatchObject({ received: 10_000, flooded: 0 });
  });

  test('a flood is dropped and counted, while another sender is still heard', () => {
    const inbox = given(...Array(5000).fill(fader));
    inbox.receive(packet('/cue/go'), 'stage manager', NOW);
    expect(inbox.counts).toMatchObject({ received: 1001, flooded: 4000 });
    expect(addresses(inbox).at(-1)).toBe('/cue/go');
  });

  const sweep = () => Array.from({ length: 3000 }, (_, at) => ({ address: `/fader${at % 2}`, args: [at] }));
  const lastValues = (messages) => Object.fromEntries(messages.map(({ address, args }) => [address, args[0]]));

  test('faders that flood still end where they stopped', () => {
    const inbox = given(...sweep(), bundle(AT_ONCE, { address: '/bundled', args: [7] }));
    inbox.take(NOW);
    expect(inbox.take(inbox.nextDue)).toEqual([
      { address: '/fader0', args: [2998] },
      { address: '/fader1', args: [2999] },
      { address: '/bundled', args: [7] },
    ]);
    expect(inbox.nextDue).toBeUndefined();
  });

  test('what is left of a flood never undoes a later message', () => {
    const inbox = given(...sweep());
    inbox.receive(packet({ address: '/fader0', args: [-1] }), 'desk', NOW + 10);
    expect(lastValues(inbox.take(NOW + 1000))).toEqual({ '/fader0': -1, '/fader1': 2999 });
  });

  test('a flood of different addresses leaves a bounded remainder', () => {
    const inbox = given(...Array.from({ length: 3000 }, (_, at) => `/${at}`));
    expect(inbox.take(NOW + 1000)).toHaveLength(1000 + OSC_LIMITS.overflow);
  });

  test('many senders together are bounded too', () => {
    const inbox = new Inbox();
    for (let sender = 0; sender < 5000; sender++) inbox.receive(fader, String(sender), NOW);
    expect(inbox.counts).toMatchObject({ received: 2500, flooded: 2500 });
  });

  test('a page that takes nothing builds a bounded backlog', () => {
    const inbox = new Inbox();
    for (let at = 0; at < 10_000; at++) inbox.receive(fader, 'desk', NOW + at);
    expect(inbox.take(NOW)).toHaveLength(OSC_LIMITS.ready);
  });
});
