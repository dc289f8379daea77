// A show's decks as plain lists of targets, for a surface that has no deck panel of its own.
import { nameOf } from '../../core/node/names';
import { valuesOf } from '../../core/node/params';
import { nodeOf } from '../../core/patch/schema';
import type { ControlApi } from '../../core/show/control-api';
import { DECK_INPUTS, LAYER_NUMBERS } from './deck-ports';
import { Grid, launchTarget, parseLaunchTarget } from './grid';

type Labelled = readonly [target: string, label: string];

/** For each deck: its crossfader and columns, and then its layers from the top. */
export function deckGroups({ patch, nested }: ControlApi): { title: string; targets: Labelled[] }[] {
  const decks = new Set(nested?.targets().map((target) => parseLaunchTarget(target)?.deck ?? ''));
  return [...decks].flatMap((deck) => {
    const node = nodeOf(patch, deck);
    if (!node) return [];
    const values = valuesOf(node, { inputs: DECK_INPUTS });
    const grid = new Grid(node, values);
    const columns = Array.from({ length: grid.columns }, (_, at): Labelled => [
      launchTarget(deck, at + 1),
      `Column ${at + 1}`,
    ]);
    const layers = LAYER_NUMBERS.slice(0, Number(values.layers)).map((layer) => ({
      title: `Layer ${layer}`,
      targets: [
        [`${deck}.opacity${layer}`, 'Opacity'] as const,
        ...grid.inLayer(layer).map(({ column, node: held, wire }): Labelled => {
          const file = patch.assets?.[String(held?.params?.file)]?.name;
          return [launchTarget(deck, column, layer), held ? held.label || file || nameOf(held) : `Wire ${wire}`];
        }),
        [launchTarget(deck, 0, layer), 'Clear'] as const,
      ],
    }));
    return [
      { title: nameOf(node), targets: [[`${deck}.crossfader`, 'Crossfader'] as const, ...columns] },
      ...layers.toReversed(),
    ];
  });
}
