// The keys of the player, which are the editor's keys for running a show.
import { latinKey } from '../../core/browser/latin-key';
import { cueWithKey } from '../../features/cues/sections';
import type { Show } from '../../core/show/show';

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

export function actionOf(press: Press, show: Show, restart: () => void): (() => void) | undefined {
  const [{ master, cues, patch }, key] = [show, latinKey(press)];
  const cue = cueWithKey(patch.cues, press.key) ?? cueWithKey(patch.cues, key);
  const plain: Record<string, () => void> = { pagedown: () => cues.go(), pageup: () => cues.back(), home: restart };
  const chorded: typeof plain = {
    enter: () => (press.shiftKey ? cues.back() : cues.go()),
    b: () => master.set({ blackout: !master.state.blackout }),
    '.': () => master.set({ frozen: !master.state.frozen }),
  };
  if (press.ctrlKey || press.metaKey) return chorded[key];
  return cue === undefined ? plain[key] : () => show.press(`/cue/${cue}`, 1);
}
