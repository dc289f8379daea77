// `npm run bench [-- --json] [suite...]`: runs the suites in one browser, and exits with 1 if a target is missed.
// With `--page`, it opens in your own browser instead.
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import open from 'open';
import { launchBrowser } from '../../src/core/host/browser';
import { buildSite } from '../support/site';
import { alignment } from './alignment';
import { download } from './download';
import { editor } from './editor';
import { hap } from './hap';
import { music } from './music';
import { rooms } from './rooms';
import { scan } from './scan';
import { overhead, stutter } from './stutter';
import { tracking } from './tracking';
import { visitors } from './visitors';

/** These need the built app and whole pages to themselves, or no page at all. */
const APART = { editor, overhead, stutter, download, rooms, visitors, hap, music, tracking, alignment, scan };

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, page: { type: 'boolean' } },
  allowPositionals: true,
});
// hydra-synth's dependencies expect Node's name for the global object.
const site = await buildSite(import.meta.dirname, { global: 'globalThis' });
if (values.page) {
  console.log(`The benchmark is at ${site.url} (Ctrl+C stops it)`);
  await open(site.url).catch(() => {});
  await once(process, 'SIGINT');
  site.close();
  process.exit();
}
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'info' && console.error(message.text()));
  page.on('pageerror', (error) => console.error(error));
  await page.goto(site.url);
  const onPage = positionals.filter((name) => !(name in APART));
  const rows =
    onPage.length > 0 || positionals.length === 0 ? await page.evaluate((names) => window.bench(names), onPage) : [];
  await page.close();
  for (const [name, suite] of Object.entries(APART))
    if (positionals.length === 0 || positionals.includes(name)) rows.push(...(await suite(browser, site.url)));
  if (values.json) console.log(JSON.stringify(rows, null, 2));
  else console.table(rows);
  process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
} finally {
  await browser.close();
  site.close();
}
