// `?play`: the player, for a patch from the address or from this browser's library.
import { keepOffline } from '../../core/browser/offline';
import { localSettings } from '../../core/browser/settings';
import { quote } from '../../core/node/params';
import { Refusal } from '../../core/patch/refusal';
import { BOOKMARKS, type Bookmark } from '../../core/storage/bookmarks';
import { loadExample, loadExamples } from '../../core/storage/examples';
import { Library, acceptStored, settingsPrefixOf, type StoredPatch } from '../../core/storage/library';
import { newId } from '../../core/storage/stores';
import { format } from '../format';
import { play, type PlayerSource } from './play';

const library = new Library({ state: () => {}, forked: () => {} });
const asset: PlayerSource['asset'] = (hash) => library.asset(hash);

function fromRecord(record: StoredPatch): PlayerSource {
  const patch = acceptStored(record, format);
  if (patch instanceof Refusal) throw patch;
  library.use(record.id);
  library.useMediaOf(patch);
  return { patch, asset, settingsPrefix: settingsPrefixOf(record.id), resumes: true };
}

async function fromExample(name: string, id = newId()): Promise<PlayerSource | undefined> {
  const patch = await loadExample(name, format);
  return patch && { patch, asset, settingsPrefix: settingsPrefixOf(id) };
}

/** An example goes by its file's name or by its title. */
async function findExample(name: string): Promise<string> {
  const fileName = name.toLowerCase().replaceAll(' ', '-');
  if (await loadExample(fileName, format)) return fileName;
  return (
    [...(await loadExamples(format))].find(([, { title }]) => title?.toLowerCase() === name.toLowerCase())?.[0] ??
    fileName
  );
}

async function chooseSource(): Promise<PlayerSource> {
  const links = location.hash ? await import('../../core/patch/link') : undefined;
  if (links?.isLink(location.hash))
    return { patch: await links.readLink(location.hash, format), asset, settingsPrefix: settingsPrefixOf(newId()) };
  // Recover journalled edits, since the power may have failed just after one.
  await library.recover();
  const name = new URLSearchParams(location.search).get('play')?.trim() ?? '';
  if (name) {
    const record = (await library.list()).find(
      ({ patch }) => String(patch?.title).trim().toLowerCase() === name.toLowerCase(),
    );
    const source = record ? fromRecord(record) : await fromExample(await findExample(name));
    if (!source) throw new Refusal(`No patch in this browser’s library, and no example, is called ${quote(name)}.`);
    return source;
  }
  const { id, template = '' } =
    localSettings.read<Bookmark>(BOOKMARKS.player) ?? localSettings.read<Bookmark>(BOOKMARKS.open) ?? {};
  const record = id === undefined ? undefined : await library.load(id);
  const source = record ? fromRecord(record) : await fromExample(template, id);
  if (!source) throw new Refusal('No patch has been chosen. In the editor’s Output tab, press “Open in the player”.');
  return source;
}

addEventListener('hashchange', () => location.reload());
void play(chooseSource).then(() => keepOffline(() => {}));
