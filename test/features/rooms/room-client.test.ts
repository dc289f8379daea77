import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { format } from '../../../src/apps/format';
import { emptyPatch } from '../../../src/core/patch/schema';
import { HEARTBEAT_MILLISECONDS } from '../../../src/features/rooms/protocol';
import { RoomClient, OutOfReach } from '../../../src/features/rooms/ui/client';

let sockets;
beforeEach(() => {
  sockets = [];
  vi.stubGlobal('location', new URL('https://127.0.0.1/'));
  vi.stubGlobal(
    'WebSocket',
    class extends EventTarget {
      order = sockets.push(this);
      close() {}
      receive(data) {
        this.dispatchEvent(new MessageEvent('message', { data }));
      }
    },
  );
});
afterEach(() => (vi.unstubAllGlobals(), vi.useRealTimers()));

test('a line that has gone silent is given up, and the shelf is followed on one new line', () => {
  vi.useFakeTimers();
  const client = new RoomClient('key', format);
  client.follow();
  sockets[0].receive('{"projected":"a"}');
  for (let beat = 0; beat < 5; beat++) {
    vi.advanceTimersByTime(HEARTBEAT_MILLISECONDS);
    sockets[0].receive('');
  }
  expect([sockets.length, client.online.value, client.shelf.value]).toEqual([1, true, { projected: 'a' }]);
  vi.advanceTimersByTime(3 * HEARTBEAT_MILLISECONDS);
  expect(client.online.value).toBe(false);
  sockets[0].dispatchEvent(new Event('close'));
  vi.advanceTimersByTime(HEARTBEAT_MILLISECONDS);
  sockets[1].receive('{"projected":"b"}');
  expect([sockets.length, client.online.value, client.shelf.value]).toEqual([2, true, { projected: 'b' }]);
});

test.each([
  [429, true],
  [502, true],
  [403, false],
])('after a %i, the key and the media that are owed are kept for another try: %s', async (status, kept) => {
  vi.stubGlobal('fetch', async () => new Response('Not now.', { status }));
  const error = await new RoomClient('key', format).ask('shelf').catch((thrown) => thrown);
  expect([error.message, error instanceof OutOfReach]).toEqual(['Not now.', kept]);
});

test('an export keeps what it can, past a damaged patch and up to the loss of the room', async () => {
  const asked = [];
  vi.stubGlobal('fetch', async (url) => {
    asked.push(url);
    if (url.endsWith('lost')) throw new TypeError('Failed to fetch');
    return url.endsWith('damaged') ? new Response('Damaged.', { status: 400 }) : Response.json(emptyPatch());
  });
  const client = new RoomClient('key', format);
  client.online.value = true;
  const copies = await client.copies(['first', 'damaged', 'third', 'lost', 'fifth'].map((id) => ({ id })));
  expect([[...copies.keys()], asked.length]).toEqual([['first', 'third'], 4]);
});
