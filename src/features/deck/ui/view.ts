// What the editor shows of the decks: whether the panel is open, which deck and slot are chosen, and what Preview has.
import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import { definitionOf } from '../../../core/compile/definitions';
import { activeNodes } from '../../../core/compile/flatten';
import { hasPicturePreview } from '../../../core/node/values';
import { withOwners } from '../../../core/patch/schema';
import type { Files } from '../../../editor/files';
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import type { MidiHub } from '../../midi/runtime';
import { DECK_NODE } from '../devices';
import type { DeckFeature } from '../runtime';

/** In such a window, an open panel takes the graph's place. */
const NARROW_QUERY = '(max-width: 720px)';

export interface DeckParts {
  session: Session;
  monitor: Monitor;
  files: Files;
  feature: DeckFeature;
  midi: MidiHub;
  showMedia(): void;
}

export class DeckView {
  readonly parts: DeckParts;
  /** The ids of the patch's decks. */
  readonly decks: ReadonlySignal<string[]>;
  readonly chosenDeck = signal('');
  /** The id of the slot that the inspector shows. */
  readonly selected = signal('');
  /** The id of a slot, or a wire such as `noise.out`. */
  readonly previewed = signal('');
  /** Unless the user has said otherwise, the panel is open while there is a deck and room beside the graph. */
  readonly #wantsOpen = signal<boolean | undefined>(undefined);

  constructor(parts: DeckParts) {
    const { session, feature, monitor } = (this.parts = parts);
    feature.page.showsPictures = true;
    this.decks = computed(() => activeNodes(session.patch.value, session.catalog, (_, type) => type === DECK_NODE));
    session.opened.subscribe(() => {
      this.#wantsOpen.value = undefined;
      this.selected.value = this.previewed.value = '';
    });
    session.selection.subscribe(([id = '']) => this.decks.peek().includes(id) && (this.chosenDeck.value = id));
    // The runner comes some time after the patch, so it is told again at each poll.
    effect(() => {
      const previewed = this.isOpen && this.previewed.value;
      const entered = session.scope.value ? withOwners(session.scope.value.slice(0, -1)) : [];
      if (monitor.now.value >= 0 && feature.runner)
        Object.assign(feature.runner, { previewed: previewed || undefined, entered });
    });
  }

  get isOpen(): boolean {
    return this.#wantsOpen.value ?? (this.decks.value.length > 0 && !matchMedia(NARROW_QUERY).matches);
  }

  set isOpen(isOpen: boolean) {
    this.#wantsOpen.value = isOpen;
  }

  get deck(): string | undefined {
    const decks = this.decks.value;
    return decks.includes(this.chosenDeck.value) ? this.chosenDeck.value : decks[0];
  }

  /** The output of the selected node that Preview could show. */
  get previewable(): string | undefined {
    const { patch, catalog, selection } = this.parts.session;
    const id = selection.value.at(-1) ?? '';
    const { outputs = {} } = definitionOf(patch.value, catalog, id) ?? {};
    const name = Object.keys(outputs).find(
      (each) => hasPicturePreview(outputs[each]?.kind) && outputs[each]?.kind !== 'rule',
    );
    return name && `${id}.${name}`;
  }

  previewSelected(): void {
    this.previewed.value = this.previewable ?? '';
    this.isOpen = true;
  }
}
