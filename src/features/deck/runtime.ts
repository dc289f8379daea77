// Decks, clips and held patches. The code that runs them is fetched when a patch first has one.
import type { RuntimeContext, RuntimeFeature } from '../../core/browser/feature';
import type { AssembleHeld, PageState } from './browser/player';
import type { SetRunner } from './browser/runner';
import type { DeckDevices } from './devices';

export type { AssembleHeld };

export interface DeckFeature extends RuntimeFeature<DeckDevices> {
  readonly page: PageState;
  /** Present once a patch has needed it. */
  runner?: SetRunner;
}

/** `loadAssembler` fetches what gives a held patch its devices. A held patch is given the `page` of the one around it. */
export function startDeck(
  context: RuntimeContext,
  loadAssembler: () => Promise<AssembleHeld>,
  page: PageState = { depth: 0, counts: { patches: 0, openClips: 0, keptBytes: 0 }, showsPictures: false },
): DeckFeature {
  let state: 'loading' | 'failed' | undefined;
  const load = async (): Promise<void> => {
    const [{ SetRunner }, assemble] = await Promise.all([import('./browser/runner'), loadAssembler()]);
    feature.runner = new SetRunner({ ...context, page, assemble });
  };
  const runnerOf: DeckDevices['runnerOf'] = (identity) => {
    if (!state) context.pending.add(load().catch(() => (state = 'failed')));
    state ??= 'loading';
    if (state === 'failed') return 'Its code could not be fetched. Check the connection to Fieldwork, and reload.';
    return feature.runner?.runnerOf(identity);
  };
  const feature: DeckFeature = { page, devices: { runnerOf } };
  return feature;
}
