// The bar along the top: which patch is open, whether it is saved, and the ways in and out.
import './top-bar.css';
import { Check, Ellipsis, GitBranch, LayoutGrid, Plus, Redo2, Share2, SlidersHorizontal, Undo2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { SHARED } from '../../core/storage/bookmarks';
import type { Commands } from '../commands';
import { TextBox } from '../inspector/text-box';
import { hintOf, itemOf, type Command } from '../keys';
import type { LibraryCommands } from '../../features/library/ui/commands';
import { credit } from '../../features/library/ui/entries';
import { retitle } from '../../features/library/ui/actions';
import { below, showMenu } from '../overlays';
import { roomButton } from '../../features/rooms/ui/invitation';
import type { Session } from '../session';
import { BLANK } from '../../core/patch/examples';
import type { Workbench } from '../workbench';
import { IconButton, SeverityIcon } from './parts';

interface Props {
  bench: Workbench;
  commands: Commands & LibraryCommands & Record<'controls' | 'palette' | 'shortcuts', Command>;
  children: ComponentChildren;
}

export function TopBar({ bench: { session }, commands, children }: Props): VNode {
  const { title = '', ancestry: [parent] = [] } = session.patch.value;
  const showMore = (event: Event): void => {
    const sections = [
      [commands.palette, commands.shortcuts],
      [commands.versions, commands.ancestry],
      [commands.open, commands.export, commands.exportPng],
    ];
    showMenu(below(event), ...sections.map((all) => ({ items: all.filter(({ can }) => can?.() ?? true).map(itemOf) })));
  };
  return (
    <header class="top">
      <div class="which">
        <h1>
          <img src="icon.svg" alt="" />
          <span>Fieldwork</span>
        </h1>
        <button class="quiet" aria-haspopup="dialog" onClick={() => commands.gallery.run()}>
          <LayoutGrid size={14} /> Patches
        </button>
        <TextBox
          key={session.opened.value}
          name="title"
          label="Title"
          placeholder="Untitled"
          value={title}
          change={(text, gesture) => session.edit((patch) => retitle(patch, text), gesture)}
        />
        <Saved session={session} />
        {parent && (
          <button
            class="quiet remix"
            title={`Remix of ${credit(parent)}. See what changed.`}
            onClick={() => commands.ancestry.run()}
          >
            <GitBranch size={13} /> <span class="word">Remix</span>
          </button>
        )}
      </div>
      <div class="doing">
        {children}
        <div class="undo">
          <IconButton icon={Undo2} command={commands.undo} disabled={!session.can.value.undo} />
          <IconButton icon={Redo2} command={commands.redo} disabled={!session.can.value.redo} />
        </div>
        <button
          class="add"
          title={`Add node (${hintOf(commands.add)}), or double-click the canvas`}
          onClick={() => commands.add.run()}
        >
          <Plus size={15} /> <span class="word">Add node</span>
        </button>
        <button class="quiet" title="Only the picture and its controls" onClick={() => commands.controls.run()}>
          <SlidersHorizontal size={14} /> <span class="word">Controls</span>
        </button>
      </div>
      <div class="out">
        {roomButton.value}
        <button title="Share" aria-haspopup="dialog" onClick={() => commands.share.run()}>
          <Share2 size={14} /> <span class="word">Share</span>
        </button>
        <button class="quiet icon" aria-label="More" title="More" aria-haspopup="menu" onClick={showMore}>
          <Ellipsis size={16} />
        </button>
      </div>
    </header>
  );
}

function Saved({ session }: { session: Session }): VNode {
  const [{ kind }, { template }] = [session.saveState.value, session.bookmark.value];
  const isExample = kind !== 'failed' && template !== undefined && template !== BLANK;
  return (
    <span class="saved" role="status" title={isExample ? 'Your changes go into a copy.' : undefined}>
      {kind === 'failed' ? (
        <>
          <SeverityIcon severity="error" /> Not saved
        </>
      ) : template !== undefined ? (
        isExample && (
          <span class="grow">
            {template.startsWith(SHARED) ? 'From a room' : 'Example'}
            <span class="aside">. Edits go into a copy.</span>
          </span>
        )
      ) : kind === 'saving' ? (
        'Saving…'
      ) : (
        <>
          <Check size={14} /> Saved
        </>
      )}
    </span>
  );
}
