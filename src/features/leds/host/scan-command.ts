// `fieldwork scan`: solves views for a layout.
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileFault, openFile } from '../../../core/host/files';
import { printable } from '../../../core/host/terminal';
import { counted } from '../../../core/node/names';
import { decodeText } from '../../../core/patch/decode-text';
import { Refusal } from '../../../core/patch/refusal';
import { checkSize } from '../layouts/read/file';
import { writeCsv } from '../layouts/write';
import { filledRuns, scannedLayout, TWO_VIEWS_CAUTION } from '../scan/report';
import { solveScan } from '../scan/solve';
import { readView, type ScanView } from '../scan/view';

export async function scan(paths: string[], { out }: { out: string }): Promise<void> {
  if (paths.length < 2)
    throw new Refusal('One view gives no depth. Give two or more, or use that table as a flat layout as it is.');
  if (paths.some((path) => resolve(path) === resolve(out)))
    throw new Refusal(`--out ${out} would overwrite one of the views.`);
  const views: ScanView[] = [];
  for (const path of paths) {
    const content = await openFile(path);
    checkSize(content.size, path);
    views.push(readView(decodeText(new Uint8Array(await content.arrayBuffer())), path));
  }
  const { leds, cameras, error } = solveScan(views);
  await writeFile(out, writeCsv(scannedLayout(leds))).catch((fault: unknown) => Promise.reject(fileFault(out, fault)));
  if (cameras.filter(Boolean).length === 2) console.error(TWO_VIEWS_CAUTION);
  const measured = leds.filter(({ isMeasured }) => isMeasured).length;
  for (const path of paths.filter((_, view) => !cameras[view]))
    console.error(printable(`${path} was left out: too few of its LEDs agree with the other views.`));
  console.log(
    printable(
      `${out}: ${counted(measured, 'LED')} placed by ${cameras.filter(Boolean).length} views, within ${(100 * error).toFixed(3)}% of the picture’s width at the median.`,
    ),
  );
  if (measured < leds.length)
    console.log(`${leds.length - measured} filled in along the wire: ${filledRuns(leds, Infinity)}.`);
}
