// What the editor does on the CPU with a large patch: read it, compile it, and draw every card.
import { catalog } from '../../src/apps/catalog';
import { format } from '../../src/apps/format';
import { compile } from '../../src/core/compile/compile';
import { History } from '../../src/core/patch/history';
import { readPatch } from '../../src/core/patch/parse';
import { View } from '../../src/editor/canvas/view';
import { cardsOf } from '../../src/editor/cards';
import { withPlaces } from '../../src/editor/moves/arrange';
import { ACROSS, largePatch } from './large-patch';
import { atMost, race } from './race';

const ZOOM = 0.35;

function stages(count) {
  const text = JSON.stringify(largePatch(count));
  const canvas = document.body.appendChild(document.createElement('canvas'));
  Object.assign(canvas.style, { width: `${200 * ACROSS * ZOOM}px`, height: `${(200 * count * ZOOM) / ACROSS}px` });
  const thumbnails = { setVisible() {}, of() {} };
  const view = new View(canvas, { thumbnails, select() {}, onPaint() {}, valueOf: () => ({ value: 1, held: false }) });
  view.ds.scale = ZOOM;
  view.draw = () => {};
  const open = () => new History(withPlaces(readPatch(text, 'It', format), catalog)).patch;
  const patch = open();
  const { diagnostics, live } = compile(patch, catalog);
  if (diagnostics.length > 0 || live.length <= count)
    throw new Error(`Not all ${count} nodes run: ${JSON.stringify(diagnostics[0])}`);
  const redraw = () => {
    view.show(
      cardsOf(patch, { catalog, notices: new Map(), previews: true, measure: (words) => 6 * words.length }),
      [],
      new Set(),
    );
    view.paint();
    view.ctx.getImageData(0, 0, 1, 1);
    if (view.visible_nodes.length <= count) throw new Error(`Only ${view.visible_nodes.length} cards were drawn.`);
  };
  // A copy, so that nothing is remembered from the last time.
  return { opening: open, compiling: () => compile({ ...patch }, catalog), redrawing: redraw };
}

export async function scale() {
  const small = stages(100);
  const large = stages(1000);
  const rows = [];
  for (const stage of Object.keys(small)) {
    // Equal stretches of work, so that both meet the garbage collector as often.
    const tenfold = () => Array.from({ length: 10 }, () => void small[stage]());
    const ratio = await race(
      { tenfold: { frame: tenfold }, large: { frame: large[stage] } },
      { rounds: 15, frames: 2 },
    );
    rows.push(atMost(`scale: ${stage} 1,000 nodes / 100`, 10 * ratio('large', 'tenfold'), 12));
  }
  for (const canvas of document.querySelectorAll('body > canvas')) canvas.remove();
  return rows;
}
