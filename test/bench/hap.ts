// The CPU's time for a 1080p frame of HAP, against ffmpeg's for the same file on one thread.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atMost, median } from './rows';

const FRAMES = 60;
const ROUNDS = 5;
/** Grain keeps the frames from packing much better than filmed ones do. */
const SOURCE = 'testsrc2=s=1920x1080:r=30,noise=alls=12:allf=t';

function ffmpegMilliseconds(path) {
  const { stderr } = spawnSync('ffmpeg', ['-benchmark', '-threads', '1', '-i', path, '-f', 'null', '-'], {
    encoding: 'utf8',
  });
  const [, user, system] = /utime=([\d.]+)s stime=([\d.]+)s/.exec(stderr);
  return (1000 * (Number(user) + Number(system))) / FRAMES;
}

export async function hap(browser, pageUrl) {
  if (spawnSync('ffmpeg', ['-version']).error) throw new Error('The suite "hap" needs ffmpeg.');
  const folder = mkdtempSync(join(tmpdir(), 'fieldwork-hap-'));
  const page = await browser.newPage();
  const rows = [];
  try {
    await page.goto(pageUrl);
    await page.evaluate(() => document.body.append(Object.assign(document.createElement('input'), { type: 'file' })));
    for (const format of ['hap', 'hap_alpha', 'hap_q']) {
      const path = join(folder, `${format}.mov`);
      execFileSync('ffmpeg', [
        '-v',
        'error',
        '-f',
        'lavfi',
        '-i',
        SOURCE,
        '-frames:v',
        String(FRAMES),
        '-c:v',
        'hap',
        '-format',
        format,
        path,
      ]);
      await page.setInputFiles('input', path);
      for (const direction of ['forwards', 'backwards']) {
        const ratios = [];
        for (let round = 0; round < ROUNDS; round++) {
          const ours = await page.evaluate(
            (isBackwards) => window.hapMilliseconds(document.querySelector('input').files[0], isBackwards),
            direction === 'backwards',
          );
          ratios.push(ours / ffmpegMilliseconds(path));
        }
        rows.push(atMost(`hap: ours / ffmpeg, a 1080p frame of ${format}, ${direction}`, median(ratios), 1.5));
      }
    }
  } finally {
    await page.close();
    rmSync(folder, { recursive: true });
  }
  return rows;
}
