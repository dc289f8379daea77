import { keepOffline } from '../../core/browser/offline';
import { localSettings } from '../../core/browser/settings';
import { quote } from '../../core/node/params';
import { isLink, readLink } from '../../core/patch/link';
import { Refusal } from '../../core/patch/refusal';
import { BOOKMARKS, type Bookmark } from '../../core/storage/bookmarks';
// `?play`: the player, for a patch from the address or from this browser's library.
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
  return { patch, asset, notes: settingsPrefixOf(record.id), resumes: true };
}

async function fromExample(name: string, id = newId()): Promise<PlayerSource | undefined> {
  const patch = await loadExample(name, format);
  return patch && { patch, asset, notes: settingsPrefixOf(id) };
}

/** An example goes by its file's name or by its title. */
async function exampleCalled(name: string): Promise<string> {
  const plain = name.toLowerCase().replaceAll(' ', '-');
  if (await loadExample(plain, format)) return plain;
  return (
    [...(await loadExamples(format))].find(([, { title }]) => title?.toLowerCase() === name.toLowerCase())?.[0] ?? plain
  );
}

async function choose(): Promise<PlayerSource> {
  if (isLink(location.hash))
    return { patch: await readLink(location.hash, format), asset, notes: settingsPrefixOf(newId()) };
  // The power may have gone just after an edit.
  await library.recover();
  const name = new URLSearchParams(location.search).get('play')?.trim() ?? '';
  if (name) {
    const record = (await library.list()).find(
      ({ patch }) => String(patch?.title).trim().toLowerCase() === name.toLowerCase(),
    );
    const piece = record ? fromRecord(record) : await fromExample(await exampleCalled(name));
    if (!piece) throw new Refusal(`No patch in this browser’s library, and no example, is called ${quote(name)}.`);
    return piece;
  }
  const { id, template = '' } =
    localSettings.read<Bookmark>(BOOKMARKS.player) ?? localSettings.read<Bookmark>(BOOKMARKS.open) ?? {};
  const record = id === undefined ? undefined : await library.load(id);
  const piece = record ? fromRecord(record) : await fromExample(template, id);
  if (!piece) throw new Refusal('No patch has been chosen. In the editor’s Output tab, press “Open in the player”.');
  return piece;
}

addEventListener('hashchange', () => location.reload());
void play(choose).then(() => keepOffline(() => {}));
