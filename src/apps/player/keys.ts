// The keys of the player, which are the editor's keys for running a show.
import { latinKey } from '../../core/browser/latin-key';
import type { Show } from '../../core/show/show';
import { cueWithKey } from '../../features/cues/sections';

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

export function actionOf(press: Press, show: Show, restart: () => void): (() => void) | undefined {
  const { master, patch } = show;
  const key = latinKey(press);
  const go = (): void => show.press('/go', 1);
  const back = (): void => show.press('/back', 1);
  const cue = cueWithKey(patch.cues, press.key, key);
  const playOrPause = (): void => show.press('/timeline/play', 1 - (show.knob('/timeline/play')?.get() ?? 0));
  const plain: Record<string, () => void> = { pagedown: go, pageup: back, home: restart, f8: playOrPause };
  const withModifier: typeof plain = {
    enter: press.shiftKey ? back : go,
    b: () => master.toggle('blackout'),
    '.': () => master.toggle('frozen'),
  };
  if (press.ctrlKey || press.metaKey) return withModifier[key];
  return cue === undefined ? plain[key] : () => show.press(`/cue/${cue}`, 1);
}
