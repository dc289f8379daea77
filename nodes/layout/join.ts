import { defineLayout, layout } from '../../src/core/node';
import { layoutOf, positionOf } from '../../src/features/leds/layouts/layout';

export default defineLayout({
  doc: 'Two layouts on one wire, the second after the first.',
  aliases: ['chain', 'append', 'merge', 'combine', 'led'],
  inputs: { a: layout('The first LEDs.'), b: layout('The LEDs that follow them.') },
  layout: ({ a, b }) => {
    const joined = layoutOf(a.slots + b.slots, (index) =>
      index < a.slots ? positionOf(a, index) : positionOf(b, index - a.slots),
    );
    if (!a.ledmap && !b.ledmap) return joined;
    const firstMapSize = a.ledmap?.size ?? a.slots;
    const cells = new Int32Array(joined.slots).map((_, index) =>
      index < a.slots
        ? (a.ledmap?.cells[index] ?? index)
        : firstMapSize + (b.ledmap?.cells[index - a.slots] ?? index - a.slots),
    );
    return { ...joined, ledmap: { cells, size: firstMapSize + (b.ledmap?.size ?? b.slots) } };
  },
});
