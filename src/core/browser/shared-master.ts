// Master, freeze and blackout belong to the machine: every page of this browser starts from them, and follows them.
import * as v from 'valibot';
import type { Master, MasterState } from '../show/master';
import type { FrozenFrames } from './frozen-frames';
import { localSettings } from './settings';

/** Each has a note of its own, so that a page that moves the fader cannot write back a stale blackout. */
const NOTE = 'master/';
const NAMES = ['level', 'blackout', 'frozen'] as const;

const stateSchema = v.object({
  level: v.fallback(v.number(), 1),
  blackout: v.fallback(v.boolean(), false),
  frozen: v.fallback(v.boolean(), false),
});

function noted(): MasterState {
  return v.parse(stateSchema, Object.fromEntries(NAMES.map((name) => [name, localSettings.read(NOTE + name)])));
}

export function shareMaster(master: Master, frames: FrozenFrames): void {
  let before = noted();
  let following = false;
  master.set(before);
  master.onChange(() => {
    const changed = following ? [] : NAMES.filter((name) => master.state[name] !== before[name]);
    before = master.state;
    for (const name of changed) localSettings.write(NOTE + name, master.state[name]);
    if (changed.includes('frozen') && !master.state.frozen) frames.forget();
  });
  localSettings.onChange((key) => {
    if (!key.startsWith(NOTE)) return;
    following = true;
    master.follow(noted());
    following = false;
  });
}
