import { NO_LEDS, asset, choice, defineProcess, output, Memo, text, type Layout } from '../../src/core/node';
import { messageOf } from '../../src/core/patch/refusal';
import type { LayoutFile } from '../../src/features/leds/layouts/read/file';
import { FORMAT_NAMES } from '../../src/features/leds/layouts/read/formats';
import { READINGS, UPS } from '../../src/features/leds/layouts/read/options';

export default defineProcess({
  doc: 'LEDs from a file: a table or a grid, an xLights show or model, Pixelblaze, FastLED, WLED, a circuit board, OBJ or PLY.',
  aliases: ['import', 'csv', 'ledmap', 'xlights', 'pixelblaze', 'mapping', 'led'],
  inputs: {
    file: asset('The layout file. You can also drop one on the canvas.', 'layout', ['reading', 'models']),
    up: choice('Which of the file’s axes points up, if the usual one for its format is wrong.', UPS),
    reading: choice(
      'Whether a table is a grid of indices or a list of coordinates. The legacy reading knows no grids, boards or whole shows.',
      READINGS,
    ),
    models: text(
      'For an xLights show, a name on each line: the models to use or, after a minus, to leave out. Empty means every pixel model.',
      { default: '', multiline: true, commitsOnFinish: true },
    ),
  },
  outputs: { out: output('layout', 'The LEDs, upright and fitted into the cube from -1 to 1.') },
  create: ({ devices }) => {
    const source = devices.file(async (bytes, name) => ({
      bytes,
      name,
      ...(await import('../../src/features/leds/layouts/read')),
    }));
    const fileMemo = new Memo<LayoutFile | string>();
    const layoutMemo = new Memo<Layout>();
    let read: LayoutFile | string | undefined;
    let out = NO_LEDS;
    return {
      feeds: { source },
      step: ({ file, up, reading, models }) => {
        source.load(file);
        const { data } = source;
        read =
          file && data
            ? fileMemo.get([data, reading, models], () => {
                try {
                  return data.readLayout(data.bytes, data.name, { reading, models });
                } catch (error) {
                  return messageOf(error);
                }
              })
            : undefined;
        // While a name is mistyped, the LEDs stay as they were.
        const parsed = read;
        if (!data || !parsed) out = NO_LEDS;
        else if (typeof parsed !== 'string') out = layoutMemo.get([parsed, up], () => data.upright(parsed, up));
        return { out };
      },
      notice: ({ file }) => {
        if (!file) return { severity: 'info', message: 'Choose a layout file.' };
        if (source.notice() || !read) return source.notice();
        if (typeof read === 'string') return { severity: 'error', message: read };
        return {
          severity: 'info',
          message: [`${read.count} LEDs, ${FORMAT_NAMES[read.format]}.`, ...(read.notes ?? [])].join(' '),
        };
      },
    };
  },
});
