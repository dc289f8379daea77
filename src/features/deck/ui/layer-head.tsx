// The controls at the start of a layer's row.
import { Repeat, Shuffle, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { setParameter } from '../../../editor/inspector/set-parameter';
import { launchTarget } from '../grid';
import { DeckControl, useLiveValue } from './deck-control';
import type { DeckView } from './view';

interface Props {
  view: DeckView;
  deck: string;
  layer: number;
  /** Leaves out what is set up beforehand. */
  isCompact: boolean;
  clear(): void;
}

const ADVANCES = ['never', 'in order', 'shuffled'];

export function LayerHead({ view, deck, layer, isCompact, clear }: Props): VNode {
  const set = (name: string, value: string): void => setParameter(view.parts.session, deck, name + layer, value);
  const side = useLiveValue(view, `${deck}.side${layer}`);
  const advance = String(useLiveValue(view, `${deck}.advance${layer}`));
  const control = (name: string, label: string): VNode => (
    <DeckControl view={view} deck={deck} name={name + layer} label={`Layer ${layer} ${label}`} />
  );
  const Icon = advance === 'shuffled' ? Shuffle : Repeat;
  return (
    <div class="layer" role="rowheader">
      <div>
        <button
          class="quiet icon"
          aria-label={`Clear layer ${layer}`}
          title="Clear it"
          data-target={launchTarget(deck, 0, layer)}
          onClick={clear}
        >
          <Square size={11} />
        </button>
        {control('opacity', 'opacity')}
      </div>
      {!isCompact && (
        <div>
          {control('blend', 'blend')}
          {['A', 'B'].map((name) => (
            <button
              class="quiet icon"
              aria-label={`Layer ${layer} on side ${name}`}
              title={`Side ${name} of the crossfader`}
              aria-pressed={side === name}
              onClick={() => set('side', side === name ? 'both' : name)}
            >
              {name}
            </button>
          ))}
          <button
            class="quiet icon"
            aria-label={`Layer ${layer} advances: ${advance}`}
            title={`Advances by itself: ${advance}`}
            aria-pressed={advance !== 'never'}
            data-target={`${deck}.advance${layer}`}
            onClick={() => set('advance', ADVANCES[(ADVANCES.indexOf(advance) + 1) % ADVANCES.length] as string)}
          >
            <Icon size={13} />
          </button>
        </div>
      )}
    </div>
  );
}
