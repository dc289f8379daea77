// The targets that decks and held patches add to a show.
import { Memo } from '../../../core/node/memo';
import { nameOf } from '../../../core/node/names';
import { nodeOf, splitAddress } from '../../../core/patch/schema';
import type { NestedControls } from '../../../core/show/control-api';
import { exposedWithin } from '../../../core/show/exposed';
import { triggerKnob } from '../../../core/show/knobs';
import type { Show } from '../../../core/show/show';
import { DECK_NODE } from '../devices';
import { parseLaunchTarget, launchTarget } from '../grid';
import { Deck } from './deck';
import type { SlotHolder } from './holder';
import type { Slot } from './slot';

export function nestedControls(show: Show, holders: () => readonly SlotHolder[]): NestedControls {
  const decks = (): Deck[] => holders().filter((holder) => holder instanceof Deck);
  const slots = (): Slot[] => holders().flatMap((holder) => [...holder.slots]);
  const ids = new Memo<string[]>();
  const find = (target: string): { deck: Deck; column: number; layer?: number } | undefined => {
    const { deck: id, ...cell } = parseLaunchTarget(target) ?? { deck: '', column: 0 };
    const deck = id ? decks().find((each) => each.id === id) : undefined;
    return deck && (cell.layer ?? 1) <= deck.layers.length ? { deck, ...cell } : undefined;
  };
  return {
    knob(target) {
      const found = find(target);
      if (!found) return undefined;
      const { deck, column, layer } = found;
      const where = [
        layer && `Layer ${layer}`,
        column > 0 ? `${layer ? 'slot' : 'Column'} ${column}` : layer ? 'clear' : 'Clear',
      ];
      const label = `${nameOf(nodeOf(show.patch, deck.id) ?? { type: DECK_NODE })} · ${where.filter(Boolean).join(', ')}`;
      const set = (_: number, by: string): void => {
        deck.press(column, layer, (input, value) => void show.setParam(deck.id, input, value, by));
        show.emit({ kind: 'fire', address: target, value: 1 });
      };
      return { ...triggerKnob(label, () => {}), set, launchState: () => deck.launchState(column, layer) };
    },
    fire(target, value) {
      const found = find(target);
      found?.deck.press(found.column, found.layer);
      const { node, param } = splitAddress(target);
      const slot = found || !node.includes('/') ? undefined : slots().find(({ id }) => `${node}/`.startsWith(`${id}/`));
      if (slot?.id === node) slot.use((player) => player.fire?.(param));
      else slot?.use((player) => player.fireWithin?.(target.slice(slot.id.length + 1), value));
      return found !== undefined || slot !== undefined;
    },
    targets: () =>
      decks().flatMap(({ id, grid, layers }) => [
        ...Array.from({ length: grid.columns + 1 }, (_, column) => launchTarget(id, column)),
        ...layers.flatMap((_, index) =>
          [0, ...grid.inLayer(index + 1).map(({ column }) => column)].map((column) =>
            launchTarget(id, column, index + 1),
          ),
        ),
      ]),
    nodes: () =>
      ids.get([show.scheduler.plan], () => [
        ...decks().flatMap((deck) => [...deck.slots].flatMap(({ id, player }) => (player ? id : []))),
        ...slots()
          .flatMap(({ id, node }) => (node.nodes ? exposedWithin(show.patch, show.catalog, id) : []))
          .map(({ id }) => id),
      ]),
    playing: () => decks().flatMap(({ launched }) => launched.flatMap(({ id, node }) => (node.nodes ? id : []))),
  };
}
