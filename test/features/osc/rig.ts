// Fake OSC targets that only record their calls, and a hub that reaches the real bridge as a page would.
import { toBuffer } from 'osc-min';
import { vi, type TestContext } from 'vitest';
import { WebSocket } from 'ws';
import { OutputLocks } from '../../../src/core/browser/output-locks';
import { OscHub } from '../../../src/features/osc/browser/hub';
import { bench } from '../leds/bridge-rig';

const PARAMS = {
  rings: { speed: 'number', on: 'toggle', shape: 'choice', reset: 'trigger', centre: 'xyz', tint: 'rgba', words: '' },
  rings2: { speed: 'number' },
  'rings2/inner': { size: 'number', centre: 'xyz' },
  'rings2/inner/deep': { size: 'number' },
  tempo: { tap: 'trigger', swing: 'number' },
  land: { x: 'number', y: 'number' },
};
const SHOW = {
  '/go': 'trigger',
  '/back': 'trigger',
  '/jump': 'trigger',
  '/tap': 'trigger',
  '/bpm': 'number',
  '/preset/p1': 'trigger',
  '/preset/p2': 'trigger',
};

function kindOf(target: string) {
  const [node, param, part] = target.split('.');
  const kind = SHOW[target] ?? PARAMS[node]?.[param];
  if (kind === 'xyz' || kind === 'rgba') return part && [...kind].includes(part) ? 'number' : undefined;
  return part ? undefined : kind;
}

export function fakeTargets() {
  const calls = [];
  const targets = {
    patch: {
      presets: { p1: { name: 'Dawn', order: 1 }, p2: { name: 'Deep sea', order: 2 } },
      cues: { a: {}, b: {}, c: {} },
    },
    names: (node) => Object.keys(node === undefined ? PARAMS : PARAMS[node]),
    knob: (target) =>
      kindOf(target) ? { kind: kindOf(target), label: target, set: (value) => calls.push([target, value]) } : undefined,
    setParam: (node, param, stored) =>
      stored === 'nonsense' ? 'That is nonsense.' : void calls.push(['store', `${node}.${param}`, stored]),
    surfaces: () => ['land'],
    glide: (node, to, seconds) => calls.push(['glide', node, to, seconds]),
  };
  return { targets, calls };
}

export function packet(content): Buffer {
  const view = toBuffer(content);
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export async function oscBench(context: TestContext, options = {}) {
  const bridge = await bench(context, { bridge: true, ...options });
  /** A port that was free a moment ago. */
  const freePort = async () => {
    const { port, close } = await bridge.udp();
    await close();
    return port;
  };
  return { ...bridge, freePort };
}

export async function hubBench(context: TestContext, mapped = (_address: string, _value: number) => false) {
  const bridge = await oscBench(context);
  const stored = new Map();
  vi.stubGlobal('location', { href: `http://127.0.0.1:${bridge.port}/` });
  vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) });
  vi.stubGlobal(
    'WebSocket',
    class extends WebSocket {
      constructor(url) {
        super(url, { origin: `http://127.0.0.1:${bridge.port}` });
        this.on('error', () => {});
      }
    },
  );
  const { targets, calls } = fakeTargets();
  const armed = new Set<string>();
  const armingOf = () => ({ has: (url) => armed.has(url), set: (url, on) => armed[on ? 'add' : 'delete'](url) });
  const newHub = () => {
    const hub = new OscHub(targets, { mapped, armingOf, locks: new OutputLocks() });
    context.onTestFinished(() => {
      hub.listener?.close();
      for (const output of hub.outputs) output.dispose();
    });
    return hub;
  };
  return { ...bridge, hub: newHub(), newHub, calls, armed };
}
