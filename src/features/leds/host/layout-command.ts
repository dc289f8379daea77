// `fieldwork layout`: reads a layout file and says what is in it.
import { openFile } from '../../../core/host/files';
import { printable } from '../../../core/host/terminal';
import { checkSize, readLayout, type LayoutFile } from '../layouts/read';
import { boxOf } from '../layouts/read/axes';

const FORMATS: Record<LayoutFile['format'], string> = {
  csv: 'table',
  pixelblaze: 'Pixelblaze map',
  opc: 'OPC layout',
  wled: 'WLED ledmap',
  xlights: 'xLights custom model',
  obj: 'OBJ',
  ply: 'PLY',
};

export async function showLayout(path: string, { json }: { json?: boolean }): Promise<void> {
  const blob = await openFile(path);
  checkSize(blob.size, path);
  const { format, count, slots, leds, up, notes = [] } = readLayout(new Uint8Array(await blob.arrayBuffer()), path);
  if (json) console.log(JSON.stringify({ format, count, slots, leds }));
  else {
    const gaps = slots > count ? ` in ${slots} slots` : '';
    console.log(printable(`${path}: ${FORMATS[format]}, ${count} ${count === 1 ? 'LED' : 'LEDs'}${gaps}, ${up} up`));
    const { low, high } = boxOf(leds);
    for (const axis of [0, 1, 2] as const) console.log(`  ${'xyz'[axis]} from ${low[axis]} to ${high[axis]}`);
  }
  for (const note of notes) console.error(printable(`${path}: ${note}`));
}
