// The buttons at the end of the inspector's header, whether one node is selected or many.
import { Ellipsis, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Commands } from '../commands';
import { showNodeMenu } from '../node-menu';
import { positionBelow } from '../overlays';
import { IconButton } from '../panels/parts';

export function SelectionButtons({ commands }: { commands: Commands }): VNode {
  return (
    <>
      <button
        class="quiet icon"
        aria-label="More"
        aria-haspopup="menu"
        onClick={(event) => showNodeMenu(positionBelow(event), commands)}
      >
        <Ellipsis size={16} />
      </button>
      <IconButton icon={Trash2} command={commands.remove} />
    </>
  );
}
