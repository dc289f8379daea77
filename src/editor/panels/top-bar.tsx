// The bar along the top: which patch is open, whether it is saved, and the ways in and out.
import { Check, Ellipsis, Plus, Redo2, SlidersHorizontal, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { retitle } from '../../core/patch/edits';
import { SHARED } from '../../core/storage/bookmarks';
import './top-bar.css';
import { BLANK } from '../../core/storage/examples';
import type { Commands } from '../commands';
import { Slot } from '../feature';
import { TextBox } from '../inspector/text-box';
import { hintOf, itemOf, type Command } from '../keys';
import type { Monitor } from '../monitor';
import { positionBelow, showMenu } from '../overlays';
import type { Session } from '../session';
import { IconButton, SeverityIcon } from './parts';
import { ShowControls } from './show-controls';

interface Props {
  session: Session;
  monitor: Monitor;
  commands: Commands;
  /** The editor's and the features' together. */
  allCommands: readonly Command[];
}

export function TopBar({ session, monitor, commands, allCommands }: Props): VNode {
  const { title = '' } = session.patch.value;
  const showMore = (event: Event): void => {
    const sections = ['help', 'panels', 'history', 'files'].map((name) =>
      allCommands.filter(({ menu }) => menu === name),
    );
    showMenu(
      positionBelow(event),
      ...sections.map((all) => ({ items: all.filter(({ can }) => can?.() ?? true).map(itemOf) })),
    );
  };
  return (
    <header class="top">
      <div class="which">
        <h1>
          <img src="icon.svg" alt="" />
          <span>Fieldwork</span>
        </h1>
        <Slot name="beforeTitle" />
        <TextBox
          key={session.opened.value}
          name="title"
          label="Title"
          placeholder="Untitled"
          value={title}
          change={(text, gesture) => session.edit((patch) => retitle(patch, text), gesture)}
        />
        <Saved session={session} />
        <Slot name="afterTitle" />
      </div>
      <div class="doing">
        <ShowControls session={session} monitor={monitor} />
        <Slot name="toolbar" />
        <div class="undo">
          <IconButton icon={Undo2} command={commands.undo} disabled={!session.can.value.undo} />
          <IconButton icon={Redo2} command={commands.redo} disabled={!session.can.value.redo} />
        </div>
        <button
          class="add"
          disabled={session.locked.value}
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
        <Slot name="sharing" />
        <button class="quiet icon" aria-label="More" title="More" aria-haspopup="menu" onClick={showMore}>
          <Ellipsis size={16} />
        </button>
      </div>
    </header>
  );
}

function Saved({ session }: { session: Session }): VNode {
  const { kind } = session.saveState.value;
  const { template } = session.bookmark.value;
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
