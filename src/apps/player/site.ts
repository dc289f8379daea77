// The player in an exported folder, for the patch that lies beside it.
import { readPatch } from '../../core/patch/read';
import { Refusal } from '../../core/patch/refusal';
import { format } from '../format';
import { play } from './play';

void play(async () => {
  const answer = await fetch('patch.json').catch(() => undefined);
  if (!answer?.ok) throw new Refusal('patch.json is missing from this folder.');
  const patch = readPatch(await answer.text(), 'patch.json', format);
  // A host knows nothing of the type of a file without an extension.
  const asset = async (hash: string): Promise<Blob | undefined> => {
    const file = await fetch(`assets/${hash}`);
    return file.ok ? new Blob([await file.blob()], { type: patch.assets?.[hash]?.type }) : undefined;
  };
  return {
    patch,
    asset,
    notes: `site/${location.pathname}/`,
    forVisitors: !new URLSearchParams(location.search).has('outputs'),
  };
});
