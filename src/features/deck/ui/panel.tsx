// The deck's panel across the foot of the editor, and its part of the controls view.
import { useComputed } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../../core/node/names';
import { nodeOf } from '../../../core/patch/schema';
import { exposedWithin } from '../../../core/show/exposed';
import { Parameters } from '../../../editor/controls/panel';
import { setParameter } from '../../../editor/inspector/set-parameter';
import { IconButton } from '../../../editor/panels/parts';
import { LAYER_NUMBERS } from '../deck-ports';
import { DECK_LIMITS } from '../devices';
import './deck.css';
import { addDeck } from './add-deck';
import { DeckControl, useLiveValue } from './deck-control';
import { PadLearning } from './pad-learning';
import { Preview } from './preview';
import { SlotGrid } from './slot-grid';
import type { DeckView } from './view';

type Props = { view: DeckView };

export function DeckPanel({ view }: Props): VNode {
  const { deck } = view;
  const close = (
    <IconButton icon={X} command={{ label: 'Hide the deck', keys: ['f3'], run: () => (view.isOpen = false) }} />
  );
  return (
    <section class="deck" aria-label="Deck">
      {deck === undefined ? (
        <div class="no-deck">
          <p>A deck holds clips, pictures, shaders and whole patches, to launch on the beat.</p>
          <button onClick={() => addDeck(view.parts.session)}>Add a deck</button>
          {close}
        </div>
      ) : (
        <div class="launcher" key={`${view.parts.session.opened.value}/${deck}`}>
          <Toolbar view={view} deck={deck}>
            {close}
          </Toolbar>
          <SlotGrid view={view} deck={deck} />
        </div>
      )}
      <Preview view={view} />
    </section>
  );
}

function Toolbar({ view, deck, children }: Props & { deck: string; children: ComponentChildren }): VNode {
  const { session, monitor, feature } = view.parts;
  const transition = useLiveValue(view, `${deck}.transition`);
  const unprepared = useComputed(() => (monitor.now.value >= 0 && feature.runner?.unprepared) || 0).value;
  const decks = view.decks.value;
  const layers = Number(session.show.live.stored(`${deck}.layers`));
  const control = (name: string, label: string): VNode => <DeckControl {...{ view, deck, name, label }} />;
  return (
    <div class="toolbar">
      {decks.length > 1 && (
        <select
          aria-label="Deck"
          value={deck}
          onChange={({ currentTarget }) => (view.chosenDeck.value = currentTarget.value)}
        >
          {decks.map((id) => (
            <option value={id}>{nodeOf(session.patch.value, id)?.label ?? id}</option>
          ))}
        </select>
      )}
      <small>Launch</small>
      {control('quantise', 'Quantise')}
      {control('transition', 'Transition')}
      {transition !== 'cut' && control('duration', 'Length of the transition')}
      <Crossfader view={view} deck={deck} />
      <small class="grow">{unprepared > 0 && `Preparing ${counted(unprepared, 'slot')}…`}</small>
      <button
        class="quiet"
        disabled={session.locked.value || layers >= DECK_LIMITS.layers}
        onClick={() => setParameter(session, deck, 'layers', layers + 1)}
      >
        Add a layer
      </button>
      <PadLearning view={view} deck={deck} />
      <button class="quiet" aria-haspopup="dialog" onClick={view.parts.showMedia}>
        Media
      </button>
      {children}
    </div>
  );
}

function Crossfader({ view, deck }: Props & { deck: string }): VNode {
  return (
    <span class="crossfader">
      <small>A</small>
      <DeckControl view={view} deck={deck} name="crossfader" label="Crossfader" />
      <small>B</small>
    </span>
  );
}

/** The grids, and the exposed parameters of the patches that are playing. */
export function DeckControls({ view }: Props): VNode {
  const { session, monitor, files } = view.parts;
  const patch = session.patch.value;
  const playing = useComputed(() =>
    JSON.stringify((monitor.now.value >= 0 && session.show.nested?.playing()) || []),
  ).value;
  const groups = useMemo(
    () => (JSON.parse(playing) as string[]).flatMap((id) => exposedWithin(patch, session.catalog, id)),
    [patch, playing],
  );
  const hasSides = (deck: string): boolean =>
    LAYER_NUMBERS.some((layer) => session.show.live.value(`${deck}.side${layer}`) !== 'both');
  return (
    <>
      {view.decks.value.map((deck) => (
        <section class="deck compact" aria-label="Deck" key={deck}>
          <SlotGrid view={view} deck={deck} isCompact />
          {hasSides(deck) && <Crossfader view={view} deck={deck} />}
        </section>
      ))}
      <Parameters {...{ session, monitor, files, groups }} />
    </>
  );
}
