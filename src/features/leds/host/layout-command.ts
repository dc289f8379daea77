// `fieldwork layout`: reads a layout file and says what is in it.
import type { FileKind, NewAsset } from '../../../core/files/kind';
import { openPath } from '../../../core/host/open-path';
import { printable } from '../../../core/host/terminal';
import { counted } from '../../../core/node/names';
import { readLayout } from '../layouts/read';
import { boxOf } from '../layouts/read/axes';
import { FORMAT_NAMES } from '../layouts/read/formats';
import type { LayoutOptions } from '../layouts/read/options';

interface Options {
  json?: boolean;
  as?: string;
  model?: string[];
}

export async function showLayout(
  path: string,
  { json, as, model = [] }: Options,
  kinds: readonly FileKind[],
): Promise<void> {
  const {
    node,
    assets = {},
    notes: printed = [],
  } = await openPath(path, { kinds, wanted: ['layout'], answer: { id: as, flag: '--as ' } });
  const { content } = assets.file as NewAsset;
  const bytes = new Uint8Array(await content.arrayBuffer());
  const options = { reading: as ?? node.params?.reading, models: model.join('\n') } as LayoutOptions;
  const { format, count, slots, leds, up, models, notes = [] } = readLayout(bytes, path, options);
  if (json) console.log(JSON.stringify({ format, count, slots, leds, models }));
  else {
    const gaps = slots > count ? ` in ${slots} slots` : '';
    console.log(
      printable(`${path}: ${FORMAT_NAMES[format]}, ${count} ${count === 1 ? 'LED' : 'LEDs'}${gaps}, ${up} up`),
    );
    const { low, high } = boxOf(leds);
    for (const axis of [0, 1, 2] as const) console.log(`  ${'xyz'[axis]} from ${low[axis]} to ${high[axis]}`);
    for (const { name, kind, first, count: own } of models ?? [])
      console.log(
        printable(`  ${name} (${kind}): ${first === undefined ? 'left out' : `${counted(own, 'LED')} from ${first}`}`),
      );
  }
  // Opening the file has printed the notes of its usual reading.
  for (const note of notes.filter((each) => !printed.includes(each))) console.error(printable(`${path}: ${note}`));
}
