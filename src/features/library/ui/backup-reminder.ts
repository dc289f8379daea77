// Safari deletes all that a site has stored once it has gone unvisited for a week of use, so its users are asked for a backup.
import { localSettings } from '../../../core/browser/settings';
import { say } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';

const BACKED_UP = 'backed-up';
const DAY_MILLISECONDS = 86_400_000;

export const WEEK_WARNING = 'Safari deletes your patches after about a week without a visit here.';

/** Every browser on an iPhone or an iPad is Safari underneath. An app on the Home Screen or in the Dock is spared. */
export function clearsAfterAWeek(): boolean {
  return navigator.vendor.startsWith('Apple') && !matchMedia('(display-mode: standalone)').matches;
}

export function noteBackup(): void {
  localSettings.write(BACKED_UP, Date.now());
}

/** Once a visit, when work is first saved, unless the library was exported within a day. Never during a show. */
export function remindOfBackup(session: Session, exportLibrary: () => void): void {
  if (!clearsAfterAWeek()) return;
  let reminded = false;
  session.saveState.subscribe(({ kind }) => {
    const isDue = Date.now() - (localSettings.read<number>(BACKED_UP) ?? 0) > DAY_MILLISECONDS;
    if (reminded || kind !== 'saving' || !isDue || session.locked.peek()) return;
    reminded = true;
    say('warning', `${WEEK_WARNING} Keep a backup.`, { label: 'Export library', run: exportLibrary });
  });
}
