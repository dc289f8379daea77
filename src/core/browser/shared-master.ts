// Master, freeze and blackout belong to the machine: every page of this browser starts from them, and follows them.
import * as v from 'valibot';
import type { Master, MasterState } from '../show/master';
import type { FrozenFrames } from './frozen-frames';
import { localSettings } from './settings';

/** Each control is a setting of its own, so that a page that moves the fader cannot write back a stale blackout. */
const KEY_PREFIX = 'master/';
const NAMES = ['level', 'blackout', 'frozen'] as const;

const stateSchema = v.object({
  level: v.fallback(v.number(), 1),
  blackout: v.fallback(v.boolean(), false),
  frozen: v.fallback(v.boolean(), false),
});

function storedState(): MasterState {
  return v.parse(stateSchema, Object.fromEntries(NAMES.map((name) => [name, localSettings.read(KEY_PREFIX + name)])));
}

export function shareMaster(master: Master, frames: FrozenFrames): void {
  let before = storedState();
  let following = false;
  master.set(before);
  master.onChange(() => {
    const changed = following ? [] : NAMES.filter((name) => master.state[name] !== before[name]);
    before = master.state;
    for (const name of changed) localSettings.write(KEY_PREFIX + name, master.state[name]);
    if (changed.includes('frozen') && !master.state.frozen) frames.forget();
  });
  localSettings.onChange((key) => {
    if (!key.startsWith(KEY_PREFIX)) return;
    following = true;
    master.follow(storedState());
    following = false;
  });
}
