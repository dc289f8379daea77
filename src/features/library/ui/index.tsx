// The library in the editor: Patches, Share, versions and a remix's ancestry, most of which are sheets.
import { GitBranch, LayoutGrid, Share2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Patch } from '../../../core/patch/schema';
import type { Nodes } from '../../../core/patch/sections';
import { loadExamples } from '../../../core/storage/examples';
import type { EditorFeature, SlotProps } from '../../../editor/feature';
import type { Files } from '../../../editor/files';
import type { Command } from '../../../editor/keys';
import { showSheet, sayFailure } from '../../../editor/overlays';
import './library.css';
import { onDemand } from '../../../editor/panels/on-demand';
import { IconButton } from '../../../editor/panels/parts';
import type { Session } from '../../../editor/session';
import { rememberShared } from '../../../editor/session/outgoing';
import { isArchive } from '../archive';
import { LibraryActions } from './actions';
import { remindOfBackup } from './backup-reminder';
import { titleAndAuthor } from './entries';
import { importLibrary } from './import';
import { Snapshots } from './snapshots';
import type { StillSource } from './still';

export type { Archived } from '../archive';
export { collectPatches } from '../browser/backup';
export { exportArchive, sayIncompleteExport, pendingTitleKey } from './actions';
export { NameField } from './name-field';
export { fetchFromShelf } from './parent';
export { type StillSource, takeThumbnail } from './still';

export async function findPicture(session: Session, nodes: Nodes): Promise<string | Blob | undefined> {
  return (await import('./pictures')).galleryPictureOf(session, nodes);
}

const Ancestry = onDemand(async () => (await import('./changes')).Ancestry);
const Share = onDemand(async () => (await import('./share')).Share);
const MediaSheet = onDemand(async () => (await import('./media')).MediaSheet);
const VersionList = onDemand(async () => (await import('./versions')).VersionList);

export function libraryUi(source: StillSource, files: Files): EditorFeature & { exportPng(): void; showMedia(): void } {
  const { session, monitor } = source;
  const actions = new LibraryActions(session);
  const snapshots = new Snapshots(source);
  const group = 'Patch';
  const sheetCommand = (title: string, name: string, Content: () => VNode): Command => ({
    label: title,
    group,
    run: () => showSheet({ title, name: `library ${name}`, Content }),
  });
  const Patches = onDemand(async () => {
    const [{ Gallery }, examples] = await Promise.all([import('./gallery'), loadExamples(session.format)]);
    return () => (
      <Gallery session={session} files={files} actions={actions} snapshots={snapshots} examples={examples} />
    );
  });
  const exportPng = (patch: Patch): void => void snapshots.exportPng(patch).catch(sayFailure);
  const exportLibrary = (): void => void actions.exportAll().catch(sayFailure);
  remindOfBackup(session, exportLibrary);
  const commands = {
    gallery: sheetCommand('Patches', 'gallery', () => <Patches />),
    share: sheetCommand('Share', 'share', () => (
      <Share session={session} monitor={monitor} files={files} exportPng={exportPng} />
    )),
    versions: {
      ...sheetCommand('Versions', 'history', () => <VersionList session={session} />),
      menu: 'history',
      keys: ['mod+shift+s'],
      whileTyping: true,
    },
    ancestry: {
      ...sheetCommand('What changed from its parent', 'history', () => <Ancestry session={session} />),
      menu: 'history',
      can: () => Boolean(session.patch.value.ancestry?.length),
    },
    media: { ...sheetCommand('Media', 'media', () => <MediaSheet session={session} />), menu: 'files' },
    exportPng: {
      label: 'Export picture',
      group,
      menu: 'files',
      run: () => exportPng(rememberShared(session, session.onScreen())),
    },
    exportLibrary: { label: 'Export library', group, run: exportLibrary },
  } satisfies Record<string, Command>;

  const PatchesButton = ({ inControls }: SlotProps): VNode => (
    <button class="quiet" aria-haspopup="dialog" onClick={() => commands.gallery.run()}>
      <LayoutGrid size={inControls ? 15 : 14} /> Patches
    </button>
  );
  const RemixButton = (): VNode | null => {
    const [parent] = session.patch.value.ancestry ?? [];
    return parent ? (
      <button
        class="quiet remix"
        title={`Remix of ${titleAndAuthor(parent)}. See what changed.`}
        onClick={() => commands.ancestry.run()}
      >
        <GitBranch size={13} /> <span class="word">Remix</span>
      </button>
    ) : null;
  };
  const ShareButton = ({ inControls }: SlotProps): VNode =>
    inControls ? (
      <IconButton icon={Share2} command={commands.share} />
    ) : (
      <button title="Share" aria-haspopup="dialog" onClick={() => commands.share.run()}>
        <Share2 size={14} /> <span class="word">Share</span>
      </button>
    );
  return {
    commands: Object.values(commands),
    slots: { beforeTitle: PatchesButton, afterTitle: RemixButton, sharing: ShareButton },
    takeZip: async (zip) => isArchive(zip) && importLibrary(session, zip).then(() => true),
    exportPng: commands.exportPng.run,
    showMedia: () => commands.media.run(),
  };
}
