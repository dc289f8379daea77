// Decks in the editor: the panel across its foot, the slots in the inspector, and the grid in the controls view.
import { Grid3x3 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { EditorFeature, SlotProps } from '../../../editor/feature';
import { hintOf, type Command } from '../../../editor/keys';
import { onDemand } from '../../../editor/panels/on-demand';
import { DECK_NODE, PATCH_NODE } from '../devices';
import { DeckView, type DeckParts } from './view';

const DeckPanel = onDemand(async () => (await import('./panel')).DeckPanel);
const DeckControls = onDemand(async () => (await import('./panel')).DeckControls);
const SlotSettings = onDemand(async () => (await import('./settings')).SlotSettings);
const PatchChoice = onDemand(async () => (await import('./settings')).PatchChoice);

export function deckUi(parts: DeckParts): EditorFeature {
  const view = new DeckView(parts);
  const group = 'Deck';
  const toggle: Command = {
    label: 'Show or hide the deck',
    group,
    menu: 'panels',
    keys: ['f3'],
    whileTyping: true,
    run: () => (view.isOpen = !view.isOpen),
  };
  const preview: Command = {
    label: 'Preview the selected node',
    group,
    keys: ['shift+f3'],
    can: () => view.previewable !== undefined,
    run: () => view.previewSelected(),
  };
  const Button = ({ inControls }: SlotProps): VNode | null =>
    inControls || view.deck === undefined ? null : (
      <button
        class="quiet icon"
        style={{ color: 'var(--accent)' }}
        aria-label="Deck"
        aria-pressed={view.isOpen}
        title={`Deck (${hintOf(toggle)})`}
        onClick={() => toggle.run()}
      >
        <Grid3x3 size={16} />
      </button>
    );
  return {
    commands: [toggle, preview],
    slots: {
      transport: Button,
      foot: () => (view.isOpen ? <DeckPanel view={view} /> : null),
      controls: () => (view.deck === undefined ? null : <DeckControls view={view} />),
    },
    nodeParts: [
      { types: [DECK_NODE], Part: ({ id }) => <SlotSettings view={view} deck={id} /> },
      { types: [PATCH_NODE], Part: ({ id }) => <PatchChoice view={view} id={id} /> },
    ],
  };
}
