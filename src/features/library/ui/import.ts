// Imports a library's zip, keeping the patches that are already stored.
import { counted } from '../../../core/node/names';
import { Refusal } from '../../../core/patch/refusal';
import type { Zip } from '../../../core/patch/zip';
import { causeOf } from '../../../core/storage/stores';
import { say, withProgressToast } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { openArchive } from '../archive';
import { mergeArchive } from '../browser/backup';

export async function importLibrary(session: Session, zip: Zip): Promise<void> {
  const { library, credit } = session;
  const archive = await openArchive(zip, session.format);
  const merging = mergeArchive(library, archive, (patch) => credit.isSignedByAnother(patch));
  const { added, known } = await withProgressToast(`Importing ${zip.name}…`, merging)
    .catch((error: unknown) => {
      throw new Refusal(`Not all of ${zip.name} could be stored. ${causeOf(error)} Keep it, and import it again.`);
    })
    .finally(() => library.notifyChanged());
  const already = known > 0 ? ` ${counted(known, 'other was', 'others were')} here already.` : '';
  say('info', `Imported ${counted(added, 'patch', 'patches')} from ${zip.name}.${already}`);
  const [fault] = archive.faults;
  if (fault) say('error', `${counted(archive.faults.length, 'file')} in it could not be read. ${fault}`);
}
