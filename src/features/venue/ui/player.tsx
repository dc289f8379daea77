// Hands the open patch to the player: on this machine, or as a folder for a static host.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { localSettings } from '../../../core/browser/settings';
import { listed } from '../../../core/files/kind';
import type { Download } from '../../../core/node/definition';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { graphsOf } from '../../../core/patch/subpatches';
import { writePatch } from '../../../core/patch/write';
import { writeZip } from '../../../core/patch/zip';
import { BOOKMARKS } from '../../../core/storage/bookmarks';
import { warnOfMissingAssets, fileName, download } from '../../../editor/file-io';
import { ask } from '../../../editor/importing/dialogs';
import { sayRefusal } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { patchToExport } from '../../../editor/session/outgoing';
import { withoutNetworkAddresses } from '../network-addresses';

/** Opens the player in this tab, so that it gets the outputs that the editor releases. */
export function openPlayer(session: Session): void {
  localSettings.write(BOOKMARKS.player, session.bookmark.value);
  location.assign('?play');
}

const isExporting = signal(false);

export async function exportSite(session: Session): Promise<void> {
  if (isExporting.value) return;
  isExporting.value = true;
  await downloadSite(session).finally(() => (isExporting.value = false));
}

/** Asks before any network address is published. Resolves to undefined if the user closes the question. */
async function patchToPublish(session: Session): Promise<Patch | undefined> {
  const whole = patchToExport(session);
  const { patch, addresses } = withoutNetworkAddresses(whole, session.catalog);
  if (addresses.length === 0) return whole;
  const message = `The patch’s outputs send to ${listed(addresses)}. Anyone who visits the site could read that. Keep the addresses only if the site itself is to drive those outputs.`;
  const options = [
    { id: 'omit', label: 'Leave the addresses out' },
    { id: 'keep', label: 'Keep the addresses' },
  ];
  const answer = await ask({ message, options }, 'Export as a site').catch(() => undefined);
  if (answer === undefined) return undefined;
  return answer === 'keep' ? whole : patch;
}

async function downloadSite(session: Session): Promise<void> {
  const published = await patchToPublish(session);
  if (!published) return;
  const fetchFile = async (path: string): Promise<Blob> => {
    const response = await fetch(path).catch(() => undefined);
    if (!response?.ok) throw new Refusal(`The player’s file ${path} could not be fetched. Reload, and try again.`);
    return response.blob();
  };
  const { collect } = await import('../../../editor/collect');
  const { patch, assets } = await collect(published, session.library);
  warnOfMissingAssets(patch, assets);
  const files: Record<'always' | Download, string[]> = JSON.parse(await (await fetchFile('site-files.json')).text());
  const groups = graphsOf(patch).flatMap((nodes) =>
    Object.values(nodes).flatMap(({ type }) => session.catalog.get(type)?.downloads ?? []),
  );
  const paths = [...new Set(['always' as const, ...groups].flatMap((group) => files[group]))];
  const player = await Promise.all(
    paths.map(async (path) => [path.replace('site.html', 'index.html'), await fetchFile(path)] as const),
  );
  const media = [...assets].map(([hash, content]) => [`assets/${hash}`, content] as const);
  download(
    await writeZip([...player, ['patch.json', writePatch(patch, session.format)], ...media]),
    fileName(patch, 'site.zip'),
  );
}

export function PlayerButtons({ session }: { session: Session }): VNode {
  return (
    <div class="field">
      <span>Player</span>
      <div class="control">
        <button
          title="The picture alone. From now on, ?play starts with this patch."
          onClick={() => openPlayer(session)}
        >
          Open in the player
        </button>
        <button
          title="A folder that plays from any static host"
          disabled={isExporting.value}
          onClick={() => void exportSite(session).catch(sayRefusal)}
        >
          {isExporting.value ? 'Exporting…' : 'Export as a site'}
        </button>
      </div>
    </div>
  );
}
