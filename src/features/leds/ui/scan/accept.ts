// Puts a scan's layout into the patch.
import { addNode, connect, setAsset } from '../../../../core/patch/edits';
import { hashOf } from '../../../../core/patch/hash';
import { nodeOf, scopeOf, splitWire } from '../../../../core/patch/schema';
import type { Session } from '../../../../editor/session';
import { LAYOUT_NODE } from '../../devices';
import { writeCsv } from '../../layouts/write';
import { scannedLayout } from '../../scan/report';
import type { ScannedLed } from '../../scan/solve';

const LABEL = 'Scan';
/** From the LEDs node. */
const OFFSET = [-260, 200] as const;

/** An earlier scan's node is given the new file. Any other layout stays in the patch, unwired. */
export async function wireScan(session: Session, output: string, leds: readonly ScannedLed[]): Promise<void> {
  const content = new Blob([writeCsv(scannedLayout(leds))], { type: 'text/csv' });
  const hash = await hashOf(content);
  session.library.saveAsset(hash, content);
  await session.library.flushed();
  session.edit((patch) => {
    const { at: [x, y] = [0, 0], inputs } = nodeOf(patch, output) ?? {};
    const wired = scopeOf(output) + splitWire(inputs?.layout ?? '').node;
    const { type, label } = nodeOf(patch, wired) ?? {};
    const id =
      type === LAYOUT_NODE && label === LABEL
        ? wired
        : addNode(
            patch,
            { type: LAYOUT_NODE, label: LABEL, at: [x + OFFSET[0], y + OFFSET[1]], params: { up: 'y' } },
            scopeOf(output),
            session.idFor('scan'),
          );
    setAsset(patch, id, 'file', hash, { name: 'scan.csv', type: content.type });
    connect(patch, `${id}.out`, output, 'layout');
  });
}
