// The player in an exported folder, for the patch that lies beside it.
import { readPatch } from '../../core/patch/parse';
import { Refusal } from '../../core/patch/refusal';
import { format } from '../format';
import { play } from './play';

void play(async () => {
  const response = await fetch('patch.json').catch(() => undefined);
  if (!response?.ok) throw new Refusal('patch.json is missing from this folder.');
  const patch = readPatch(await response.text(), 'patch.json', format);
  // A web host cannot tell the type of a file without an extension, so it is taken from the patch.
  const asset = async (hash: string): Promise<Blob | undefined> => {
    const file = await fetch(`assets/${hash}`);
    return file.ok ? new Blob([await file.blob()], { type: patch.assets?.[hash]?.type }) : undefined;
  };
  return {
    patch,
    asset,
    settingsPrefix: `site/${location.pathname}/`,
    isSite: true,
    forVisitors: !new URLSearchParams(location.search).has('outputs'),
  };
});
