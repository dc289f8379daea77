// Makes the gallery's pictures of the examples that lack one, or of those that are named: `npm run thumbnails -- tide`.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { launchBrowser } from '../src/core/host/browser';
import { THUMBNAIL } from '../src/features/library/ui/thumbnail-size';

/** Long enough for particles and trails to have spread. */
const FRAMES = '200';
/** Frame counts for the examples that take longer to look their best. */
const FRAMES_BY_EXAMPLE: Record<string, string> = {
  reliquary: '1',
  nebula: '1',
  neon: '1',
  breath: '1',
  constellation: '360',
  coral: '300',
  duet: '270',
  'lesson-6': '20',
  dust: '300',
  silk: '420',
  eclipse: '840',
  tunnel: '425',
  chords: '630',
  galaxy: '900',
  garden: '3420',
  'flock-in-sculpture': '2100',
};

const pathOf = (name: string): string => `src/features/library/ui/thumbnails/${name}.webp`;
const examples = readdirSync('patches').flatMap((file) => (file.endsWith('.json') ? basename(file, '.json') : []));
const named = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'fieldwork-'));
const browser = await launchBrowser({});
try {
  const page = await browser.newPage();
  for (const name of named.length > 0 ? named : examples.filter((example) => !existsSync(pathOf(example)))) {
    const out = join(scratch, 'frame.png');
    execFileSync(process.execPath, [
      'bin/fieldwork.js',
      'render',
      `patches/${name}.json`,
      '--frames',
      FRAMES_BY_EXAMPLE[name] ?? FRAMES,
      '--out',
      out,
    ]);
    const url = await page.evaluate(
      async ([png, width]) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
        await image.decode();
        const small = await createImageBitmap(image, { resizeWidth: width, resizeQuality: 'high' });
        const canvas = Object.assign(document.createElement('canvas'), { width, height: small.height });
        canvas.getContext('2d')?.drawImage(small, 0, 0);
        return canvas.toDataURL('image/webp', 0.75);
      },
      [readFileSync(out, 'base64'), THUMBNAIL.width] as const,
    );
    writeFileSync(pathOf(name), url.replace(/^.*,/, ''), 'base64');
    console.log(pathOf(name));
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
