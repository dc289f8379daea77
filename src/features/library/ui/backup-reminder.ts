// Reminds Safari's users to back up, since it deletes a site's storage after a week of use without a visit.
import { localSettings } from '../../../core/browser/settings';
import { say } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';

const LAST_BACKUP_SETTING = 'backed-up';
const DAY_MILLISECONDS = 86_400_000;

export const WEEK_WARNING = 'Safari deletes your patches after about a week without a visit here.';

/** Every browser on an iPhone or an iPad is Safari underneath. An app on the Home Screen or in the Dock is spared. */
export function clearsAfterAWeek(): boolean {
  return navigator.vendor.startsWith('Apple') && !matchMedia('(display-mode: standalone)').matches;
}

export function recordBackupTime(): void {
  localSettings.write(LAST_BACKUP_SETTING, Date.now());
}

/** Reminds once a visit, when work is first saved, but not within a day of an export, nor during a show. */
export function remindOfBackup(session: Session, exportLibrary: () => void): void {
  if (!clearsAfterAWeek()) return;
  let reminded = false;
  session.saveState.subscribe(({ kind }) => {
    const isDue = Date.now() - (localSettings.read<number>(LAST_BACKUP_SETTING) ?? 0) > DAY_MILLISECONDS;
    if (reminded || kind !== 'saving' || !isDue || session.locked.peek()) return;
    reminded = true;
    say('warning', `${WEEK_WARNING} Keep a backup.`, { label: 'Export library', run: exportLibrary });
  });
}
