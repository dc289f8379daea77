import { NO_LEDS, asset, choice, defineProcess, output, type Layout } from '../../src/core/node';
import { UPS, type Up } from '../../src/features/leds/layouts/read/up';

export default defineProcess({
  doc: 'LEDs from a file: CSV or text, Pixelblaze, OPC, a WLED ledmap, an xLights custom model, OBJ or PLY.',
  aliases: ['import', 'csv', 'ledmap', 'xlights', 'pixelblaze', 'mapping', 'led'],
  inputs: {
    file: asset('The layout file. You can also drop one on the canvas.', 'layout'),
    up: choice('Which of the file’s axes points up, if the usual one for its format is wrong.', UPS),
  },
  outputs: { out: output('layout', 'The LEDs, upright and fitted into the cube from -1 to 1.') },
  create: ({ devices }) => {
    const source = devices.file(async (bytes, name) => {
      const { readLayout, upright } = await import('../../src/features/leds/layouts/read');
      const parsed = readLayout(bytes, name);
      const uprightCache = new Map<Up, Layout>();
      const uprightLayout = (up: Up): Layout =>
        uprightCache.get(up) ?? (uprightCache.set(up, upright(parsed, up)).get(up) as Layout);
      return { uprightLayout, summary: [`${parsed.count} LEDs, ${parsed.format}.`, ...(parsed.notes ?? [])].join(' ') };
    });
    return {
      feeds: { source },
      step: ({ file, up }) => {
        source.load(file);
        return { out: (file ? source.data?.uprightLayout(up) : undefined) ?? NO_LEDS };
      },
      notice: ({ file }) => {
        const message = file ? source.data?.summary : 'Choose a layout file.';
        return source.notice() ?? (message ? { severity: 'info', message } : undefined);
      },
    };
  },
});
