import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { frameOf, streamOf } from '../../support/streams';

const LIT = '010203';
const NEXT = '0a0b0c';
const BLACK = '000000';
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

let sockets: FakeSocket[];
let openSender, chooseSerialPort, discoverArtNet, Refusal;

class FakeSocket extends EventTarget {
  static OPEN = 1;
  readyState = 0;
  bufferedAmount = 0;
  sent: string[] = [];

  constructor(readonly url: string) {
    super();
    sockets.push(this);
  }
  accept() {
    this.readyState = 1;
    this.dispatchEvent(new Event('open'));
  }
  say(message) {
    this.dispatchEvent(new MessageEvent('message', { data: JSON.stringify(message) }));
  }
  send(data) {
    this.sent.push(typeof data === 'string' ? data : hex(data));
  }
  close() {
    this.readyState = 3;
    this.dispatchEvent(new Event('close'));
  }
}

beforeEach(async () => {
  // The chosen serial port belongs to the page, so each test has a new page.
  vi.resetModules();
  ({ openSender } = await import('../../../src/features/leds/browser/senders'));
  ({ chooseSerialPort } = await import('../../../src/features/leds/browser/serial-sender'));
  ({ discoverArtNet } = await import('../../../src/features/leds/browser/queries'));
  ({ Refusal } = await import('../../../src/core/patch/refusal'));
  vi.useFakeTimers();
  sockets = [];
  vi.stubGlobal('WebSocket', FakeSocket);
  vi.stubGlobal('location', new URL('http://localhost:7470/index.html?patch=a#b'));
  vi.stubGlobal('navigator', {});
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a stream that cannot be sent says why, and opens nothing', () => {
  expect(openSender(streamOf('sacn', 1, { universe: 0 })).status.message).toContain('no universe 0');
  expect(sockets).toEqual([]);
});

describe('through the bridge', () => {
  const stream = streamOf('ddp', 1);
  const report = (frames) => ({ state: 'sending', message: '', frames, packets: 2 * frames, dropped: 1 });

  test('the stream goes first, a backlog drops frames, and the newest is caught up with', async () => {
    const sender = openSender(stream);
    const [socket] = sockets;
    expect(socket.url).toBe('ws://localhost:7470/bridge');
    socket.accept();
    sender.send(frameOf(stream));
    socket.bufferedAmount = 100;
    const frame = frameOf(stream, 9);
    for (const dropped of [frameOf(stream, 5), frame, new Uint8Array(4)]) sender.send(dropped);
    frame.fill(0);
    socket.bufferedAmount = 0;
    await pass(5000);
    expect(socket.sent).toEqual([JSON.stringify(stream), LIT, NEXT]);
    expect(sender.status.dropped).toBe(3);
    sender.close();
    expect([socket.readyState, vi.getTimerCount()]).toEqual([3, 0]);
  });

  test('says how to start the bridge, reconnects, and keeps its totals', async () => {
    const { status } = openSender(stream);
    sockets[0].accept();
    for (const message of [report(3), null, report(5)]) sockets[0].say(message);
    sockets[0].close();
    expect(status).toMatchObject({ state: 'failed', message: expect.stringMatching(/npm start.*fieldwork serve/) });
    await pass(1000);
    sockets[1].accept();
    sockets[1].say(report(2));
    expect(status).toEqual({ state: 'sending', message: '', frames: 7, packets: 14, dropped: 2 });
  });

  test("keeps the bridge's reason for hanging up", () => {
    const { status } = openSender(stream);
    sockets[0].accept();
    sockets[0].say({ ...report(0), state: 'failed', message: 'Too many.', refused: true });
    sockets[0].close();
    expect(status.message).toBe('Too many.');
  });

  test('discovery gives the nodes, or a refusal', async () => {
    const nodes = [{ address: '127.0.0.1', name: 'Porch', universes: [1] }];
    const found = discoverArtNet('127.0.0.1');
    sockets[0].accept();
    sockets[0].say({ nodes });
    expect(await found).toEqual(nodes);
    expect(sockets[0].sent).toEqual(['{"discover":"127.0.0.1","port":6454}']);
    const alone = discoverArtNet('127.0.0.1');
    sockets[1].close();
    await expect(alone).rejects.toThrow('npm start');
    await expect(discoverArtNet('')).rejects.toThrow(Refusal);
  });
});

describe("WLED's WebSocket", () => {
  const stream = streamOf('wled', 1, { port: 8080 });

  test('sends, keeps alive without counting, and ends in black', async () => {
    const sender = openSender(stream);
    const [socket] = sockets;
    expect(socket.url).toBe('ws://127.0.0.1:8080/ws');
    socket.accept();
    sender.send(frameOf(stream));
    await pass(1000);
    sender.close();
    expect(socket.sent).toEqual(
      [LIT, LIT, BLACK].map((data, index) => `02410${index + 1}0b01000000000003${data}`.padEnd(2 * 528, '0')),
    );
    expect(sender.status).toMatchObject({ state: 'sending', frames: 1, packets: 1 });
  });

  test.each([
    ['16.0.0', 'ESP32-S3', 1, 'sending'],
    ['0.16.0-alpha', 'esp8266', 3, 'sending'],
    ['0.15.1', 'esp32', 1, 'failed'],
  ])('version %s on an %s takes %i messages, and is %s', (ver, arch, packets, state) => {
    const long = streamOf('wled', 400);
    const sender = openSender(long);
    sockets[0].accept();
    sockets[0].say({ state: {}, info: { ver, arch } });
    sender.send(frameOf(long));
    expect(sender.status).toMatchObject({ packets, state });
  });

  test('a device that stalls, or never answers, is tried again', async () => {
    const { status } = openSender(stream);
    sockets[0].accept();
    sockets[0].bufferedAmount = 100;
    await pass(6000);
    expect(status).toMatchObject({ state: 'failed', message: expect.stringContaining('127.0.0.1:8080') });
    await pass(11_000);
    sockets[2].accept();
    expect(status.state).toBe('sending');
  });
});

describe('Adalight', () => {
  const stream = streamOf('adalight', 1, { host: '' });
  const framed = (...frames) => frames.map((data) => `416461000055${data}`);

  function fakePort(usbVendorId = 1) {
    const port = {
      written: [] as string[],
      /** What each write waits for. */
      wire: async () => {},
      writable: null as WritableStream | null,
      getInfo: () => ({ usbVendorId, usbProductId: 1 }),
      open: vi.fn(async () => {
        if (port.writable) throw new Error('already open');
        port.writable = new WritableStream({
          write: (bytes) => port.wire().then(() => void port.written.push(hex(bytes))),
        });
      }),
      async close() {
        if (port.writable?.locked) throw new Error('locked');
        port.writable = null;
      },
    };
    return port;
  }

  function plug(granted, requestPort = async () => granted.at(-1)) {
    vi.stubGlobal('navigator', { serial: { getPorts: async () => granted, requestPort } });
  }

  async function running(settings = stream) {
    const sender = openSender(settings);
    await pass(2000);
    return sender;
  }

  test('refuses without Web Serial, or when the user cancels', async () => {
    await expect(chooseSerialPort()).rejects.toThrow(Refusal);
    expect((await running()).status.message).toContain('no Web Serial');
    plug([], () => Promise.reject(new DOMException('none', 'NotFoundError')));
    await expect(chooseSerialPort()).rejects.toThrow('No serial port was chosen');
  });

  test('waits after opening, keeps one write in flight, and ends in black', async () => {
    const port = fakePort();
    plug([port]);
    const sender = openSender(stream);
    await pass(1950);
    sender.send(frameOf(stream, 5));
    expect([port.open.mock.calls, sender.status.state]).toEqual([[[{ baudRate: 115_200 }]], 'connecting']);
    await pass(60);
    port.wire = () => new Promise((resolve) => setTimeout(resolve, 50));
    sender.send(frameOf(stream));
    await pass(20);
    sender.send(frameOf(stream, 9));
    sender.close();
    await pass(200);
    expect([port.written, port.writable]).toEqual([framed(LIT, BLACK), null]);
    expect(sender.status).toMatchObject({ frames: 1, dropped: 2 });
  });

  test('sends no faster than the wire carries', async () => {
    plug([fakePort()]);
    const long = streamOf('adalight', 300);
    const sender = await running(long);
    for (let frame = 0; frame < 400; frame++) {
      sender.send(frameOf(long));
      await pass(25);
    }
    expect(Math.floor(sender.status.frames / 10)).toBe(12);
  });

  test('survives unplugging, and never moves to another kind of device', async () => {
    const other = fakePort(2);
    const first = fakePort();
    const again = fakePort();
    plug([other, first]);
    await chooseSerialPort();
    const sender = await running();
    first.wire = () => Promise.reject(new Error('The device has been lost.'));
    plug([other]);
    sender.send(frameOf(stream, 9));
    await pass(3000);
    expect(sender.status).toMatchObject({ state: 'failed', message: expect.stringContaining('Plug it in again') });
    plug([other, again]);
    await pass(3500);
    expect([sender.status.state, again.written[0]]).toEqual(['sending', ...framed(NEXT)]);
    expect(other.open).not.toHaveBeenCalled();
  });

  test('does not guess between ports, and gives each output its own', async () => {
    const ports = [fakePort(1), fakePort(2)];
    plug(ports);
    const one = await running();
    expect(one.status.message).toContain('Several');
    await chooseSerialPort();
    await pass(3000);
    const two = await running();
    one.send(frameOf(stream));
    two.send(frameOf(stream, 9));
    await pass(10);
    expect(ports.map(({ written }) => written)).toEqual([framed(NEXT), framed(LIT)]);
  });

  test('hands its port to the sender that replaces it', async () => {
    const port = fakePort();
    plug([port]);
    (await running()).close();
    expect((await running({ ...stream, baud: 500_000 })).status.state).toBe('sending');
    expect(port.open).toHaveBeenLastCalledWith({ baudRate: 500_000 });
  });
});
