// The ways in which a patch comes to be open: from the library, an example, a file or a link.
import type { Session } from '.';
import { localSettings, tabSettings } from '../../core/browser/settings';
import type { Bundle } from '../../core/patch/bundle';
import { hashOfPatch } from '../../core/patch/hash';
import { readLink } from '../../core/patch/link';
import type { RecordDetails } from '../../core/patch/records';
import { Refusal } from '../../core/patch/refusal';
import { BOOKMARKS, SHARED, type Bookmark } from '../../core/storage/bookmarks';
import { BLANK, FIRST, blankPatch, loadExample } from '../../core/storage/examples';
import { acceptStored, settingsPrefixOf, type StoredPatch } from '../../core/storage/library';
import { newId } from '../../core/storage/stores';
import { withPlaces } from '../moves/arrange';
import { say, sayRefusal } from '../overlays';

/** Opens the link, or else what this tab had open, or else what this browser had open last. */
export async function resume(session: Session, link?: string): Promise<void> {
  await session.library.recover();
  if (link !== undefined && (await openLink(session, link))) return;
  await openLast(session);
  session.resumePerformance();
}

async function openLast(session: Session): Promise<void> {
  const last: Bookmark | undefined =
    tabSettings.read(BOOKMARKS.open) ?? localSettings.read(BOOKMARKS.open) ?? (await session.library.list())[0];
  if (last && (await openSaved(session, last.id))) return;
  const template = last?.template ?? '';
  if (template.startsWith(SHARED) && (await openSaved(session, template))) return;
  const example = await loadExample(template, session.format);
  if (example || template === BLANK) openTemplate(session, template, example, last?.id);
  else openTemplate(session, FIRST, await loadExample(FIRST, session.format));
}

export function openTemplate(
  session: Session,
  template: string,
  patch = blankPatch(session.catalog),
  id = newId(),
): void {
  session.open(patch, { bookmark: { id, template }, borrowed: template !== BLANK });
}

export async function openSaved(session: Session, id: string): Promise<boolean> {
  if (id.startsWith(SHARED) && (await session.rejoin?.(id))) return true;
  const record = await session.library.load(id);
  if (!record) return false;
  const patch = acceptStored(record, session.format);
  if (patch instanceof Refusal) {
    say('error', `${patch.message} Look under Patches for an earlier version.`);
    return false;
  }
  const borrowed = session.credit.isSomeoneElses(record);
  if (!id.startsWith(SHARED)) session.open(patch, { bookmark: { id }, borrowed, origin: record.origin });
  else {
    // The room's version will replace that record on rejoining, so edits made outside the room go into a copy.
    session.open(patch, { bookmark: { id: newId(), template: id }, borrowed, origin: 'room' });
    say('info', 'This patch is shared in a room that is not open here, so your edits go into a copy.');
  }
  return true;
}

/**
 * Opens the library's own record if it already holds this patch, unless that record is shared in a room. Any other
 * patch gets a new record, and replaces nothing. Unless `details` say otherwise, a patch with no author is taken to be
 * the user's.
 */
export async function openBundle(
  session: Session,
  bundle: Bundle,
  details: Partial<RecordDetails> = {},
): Promise<void> {
  const { library, credit, catalog } = session;
  for (const [hash, content] of bundle.assets) library.saveAsset(hash, content);
  // Until it is stored, media is read from the user's file, which may be moved.
  if (bundle.assets.size > 0) await library.flushed();
  const patch = withPlaces(await library.parents.takeFrom(bundle.patch), catalog);
  const hash = hashOfPatch(patch);
  // A record with local settings would start to use its devices, which a patch opened from outside must never do.
  const hasNoDevice = ({ id }: StoredPatch): boolean => localSettings.keys(settingsPrefixOf(id)).length === 0;
  const identical = (await library.list())
    .filter(hasNoDevice)
    .find(
      (record) =>
        !record.id.startsWith(SHARED) && record.patch?.title === patch.title && hashOfPatch(record.patch) === hash,
    );
  if (identical && (await openSaved(session, identical.id))) return;
  const isOwn = (await library.parents.find(hash))?.sharedFrom !== undefined;
  const borrowed = !isOwn && credit.isSomeoneElses({ patch, received: details.received ?? Boolean(patch.author) });
  session.open(patch, { bookmark: { id: newId() }, borrowed, origin: details.origin ?? (isOwn ? 'link' : undefined) });
  session.keepInLibrary();
}

export async function openLink(session: Session, link: string): Promise<boolean> {
  const patch = await readLink(link, session.format).catch(sayRefusal);
  return patch !== undefined && offerBundle(session, { patch, assets: new Map() }, { received: true });
}

/**
 * Opens a bundle that may have come by accident: from a paste, a drop or a link. In show mode it asks first, and
 * resolves to false.
 */
export async function offerBundle(
  session: Session,
  bundle: Bundle,
  details?: Partial<RecordDetails>,
): Promise<boolean> {
  const open = (): Promise<void> => openBundle(session, bundle, details);
  if (!session.locked.value) return open().then(() => true);
  say('warning', `Show mode is on. Replace the running show with “${bundle.patch.title || 'Untitled'}”?`, {
    label: 'Replace it',
    run: () => void open().catch(sayRefusal),
  });
  return false;
}
