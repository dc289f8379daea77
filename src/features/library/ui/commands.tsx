// The library's commands, most of which open a sheet.
import './library.css';
import type { VNode } from 'preact';
import { loadExamples } from '../../../core/patch/examples';
import type { Patch } from '../../../core/patch/schema';
import type { Command } from '../../../editor/keys';
import { showSheet } from '../../../editor/overlays';
import { onDemand } from '../../../editor/panels/on-demand';
import type { Workbench } from '../../../editor/workbench';
import { remindOfBackup } from './backup-reminder';
import { rememberShared } from '../../../editor/session/outgoing';
import { Shelf, sayFailure } from './actions';
import { Snapshots } from './snapshots';

const Ancestry = onDemand(async () => (await import('./changes')).Ancestry);
const Share = onDemand(async () => (await import('./share')).Share);
const VersionList = onDemand(async () => (await import('./versions')).VersionList);

export type LibraryCommands = Record<
  'gallery' | 'share' | 'versions' | 'ancestry' | 'exportPng' | 'exportLibrary',
  Command
>;

export function libraryCommands(bench: Workbench): LibraryCommands {
  const [shelf, snapshots] = [new Shelf(bench.session), new Snapshots(bench)];
  const group = 'Patch';
  const sheet = (title: string, name: string, Content: () => VNode): Command => ({
    label: title,
    group,
    run: () => showSheet({ title, name: `library ${name}`, Content }),
  });
  const Patches = onDemand(async () => {
    const [{ Gallery }, examples] = await Promise.all([import('./gallery'), loadExamples(bench.session.format)]);
    return () => <Gallery bench={bench} shelf={shelf} snapshots={snapshots} examples={examples} />;
  });
  const exportPng = (patch: Patch): void => void snapshots.exportPng(patch).catch(sayFailure);
  const exportLibrary = (): void => void shelf.exportAll().catch(sayFailure);
  remindOfBackup(bench.session, exportLibrary);
  return {
    gallery: sheet('Patches', 'gallery', () => <Patches />),
    share: sheet('Share', 'share', () => <Share bench={bench} exportPng={exportPng} />),
    versions: {
      ...sheet('Versions', 'history', () => <VersionList session={bench.session} />),
      keys: ['mod+shift+s'],
      whileTyping: true,
    },
    ancestry: {
      ...sheet('What changed from its parent', 'history', () => <Ancestry session={bench.session} />),
      can: () => Boolean(bench.session.patch.value.ancestry?.length),
    },
    exportPng: {
      label: 'Export picture',
      group,
      run: () => exportPng(rememberShared(bench.session, bench.session.onScreen())),
    },
    exportLibrary: { label: 'Export library', group, run: exportLibrary },
  };
}
