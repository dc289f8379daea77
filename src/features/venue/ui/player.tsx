// Hands the open patch to the player: on this machine, or as a folder for a static host.
import type { VNode } from 'preact';
import { BOOKMARKS } from '../../../core/storage/bookmarks';
import { notes } from '../../../core/browser/settings';
import { Refusal } from '../../../core/patch/refusal';
import { writePatch } from '../../../core/patch/write';
import { writeZip } from '../../../core/patch/zip';
import { download, fileName, sayLacking } from '../../../editor/files';
import { forFile } from '../../../editor/session/outgoing';
import { sayRefusal } from '../../../editor/overlays';
import type { Workbench } from '../../../editor/workbench';

/** In this tab, so that the player gets the outputs that the editor lets go of. */
export function openPlayer({ session }: Workbench): void {
  notes.write(BOOKMARKS.player, session.bookmark.value);
  location.assign('?play');
}

export async function exportSite({ session, show }: Workbench): Promise<void> {
  const fetched = async (path: string): Promise<Blob> => {
    const answer = await fetch(path).catch(() => undefined);
    if (!answer?.ok) throw new Refusal(`The player’s file ${path} could not be fetched. Reload, and try again.`);
    return answer.blob();
  };
  const patch = forFile({ session, show });
  const assets = await session.library.assetsOf(patch);
  sayLacking(patch, assets);
  const paths: string[] = JSON.parse(await (await fetched('site-files.json')).text());
  const player = await Promise.all(
    paths.map(async (path) => [path.replace('site.html', 'index.html'), await fetched(path)] as const),
  );
  const media = [...assets].map(([hash, content]) => [`assets/${hash}`, content] as const);
  download(
    await writeZip([...player, ['patch.json', writePatch(patch, session.format)], ...media]),
    fileName(patch, 'site.zip'),
  );
}

export function PlayerButtons({ bench }: { bench: Workbench }): VNode {
  return (
    <div class="field">
      <span>Player</span>
      <div class="control">
        <button title="The picture alone. From now on, ?play starts with this patch." onClick={() => openPlayer(bench)}>
          Open in the player
        </button>
        <button
          title="A folder that plays from any static host"
          onClick={() => void exportSite(bench).catch(sayRefusal)}
        >
          Export as a site
        </button>
      </div>
    </div>
  );
}
