// The inspector's parts: the selected slot of a deck, and the choice of what a Patch node holds.
import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { nameOf, titleOf } from '../../../core/node/names';
import { setLabel } from '../../../core/patch/edits';
import { scopeOf, nodeOf, type Patch } from '../../../core/patch/schema';
import { exposedWithin } from '../../../core/show/exposed';
import { Parameters } from '../../../editor/controls/panel';
import { TextBox } from '../../../editor/inspector/text-box';
import { positionBelow } from '../../../editor/overlays';
import { IconButton } from '../../../editor/panels/parts';
import './deck.css';
import { holdPatch } from '../held-patch';
import { choosePatch } from './filling';
import type { DeckView } from './view';

export function SlotSettings({ view, deck }: { view: DeckView; deck: string }): VNode | null {
  const { session, monitor, files } = view.parts;
  const id = view.selected.value;
  const patch = session.patch.value;
  const node = scopeOf(id) === `${deck}/` ? nodeOf(patch, id) : undefined;
  const definition = node && session.catalog.get(node.type);
  const exposed = useMemo(() => (node ? exposedWithin(patch, session.catalog, id) : []), [patch, id]);
  if (!node || !definition) return null;
  // What lies beyond the stage is the deck's to say.
  const ports = Object.entries(definition.inputs).filter(([name]) => name !== 'edges');
  const knobs = exposed.map((group) => ({ ...group, title: group.title.slice(nameOf(node).length + ' › '.length) }));
  return (
    <div class="slot-settings" role="group" aria-label="Slot" key={id}>
      <header>
        <TextBox
          name="title grow"
          label="Name of the slot"
          placeholder={titleOf(node.type)}
          value={node.label ?? ''}
          change={(label, gesture) => session.edit((draft) => setLabel(draft, id, label), gesture)}
        />
        {definition.holds && <button onClick={() => session.enter(`${id}/`)}>Edit it</button>}
        <IconButton icon={X} command={{ label: 'Close the slot', run: () => (view.selected.value = '') }} />
      </header>
      <Parameters
        {...{ session, monitor, files }}
        groups={[...knobs, { id, title: titleOf(node.type), definition, ports }]}
      />
    </div>
  );
}

export function PatchChoice({ view: { parts }, id }: { view: DeckView; id: string }): VNode {
  const { session } = parts;
  const patch = session.patch.value;
  const groups = useMemo(() => exposedWithin(patch, session.catalog, id), [patch, id]);
  const hold = (source: Patch): void => session.edit((draft) => holdPatch(draft, id, source));
  return (
    <div class="slot-settings">
      <button onClick={(event) => choosePatch(session, positionBelow(event), hold)}>Choose a patch…</button>
      <Parameters {...parts} groups={groups} />
    </div>
  );
}
