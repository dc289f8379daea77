// Imports a timed sequence from a file, as cues.
import { quote } from '../../../core/node/params';
import { LIMITS } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { chooseFile, textOf } from '../../../editor/file-io';
import { say } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';

export function chooseSequence(session: Session): void {
  chooseFile('.txt,text/*', async (file) => {
    if (file.size > LIMITS.patchBytes) throw tooLarge(file.name, file.size, LIMITS.patchBytes);
    const { addSequence, readSequence } = await import('../sequence');
    const sequence = readSequence(await textOf(file), file.name);
    let unknown: string[] = [];
    session.edit((patch) => (unknown = addSequence(patch, sequence)));
    if (unknown.length > 0)
      say(
        'warning',
        `No preset is called ${unknown.slice(0, 8).map(quote).join(', ')}${unknown.length > 8 ? ', and so on' : ''}. Choose one for each of those cues.`,
      );
  });
}
