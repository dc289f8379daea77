// `npm run conformance:isf -- DIR [--sheets OUT] [NAME...]`: renders every .fs in a folder, and lists those that fail.
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';
import { launchBrowser } from '../../src/core/host/browser';
import { buildSite } from '../support/site';

const STAGE = [160, 90];
const SHEET = { columns: 10, rows: 9 };
/** A picture is flat unless this many of its pixels differ from its median colour by more than this, out of 255. */
const FLAT = { pixels: 8, difference: 4 };

/** Dark and light, every hue, and an F, which shows any flip or turn. */
const PICTURE = `
vec4 main(vec3 p) {
  vec3 colour = (0.5 + 0.5 * cos(1.7 * p.x + vec3(0.0, 2.1, 4.2))) * (0.55 + 0.4 * p.y) * (0.5 + noise(3.0 * p + t));
  vec2 q = p.xy + vec2(0.8 + 0.2 * sin(3.0 * t), 0.0);
  bool stem = abs(q.x) < 0.1 && abs(q.y) < 0.7;
  bool arms = q.x > 0.0 && (abs(q.y - 0.6) < 0.1 && q.x < 0.8 || abs(q.y) < 0.1 && q.x < 0.5);
  return vec4(stem || arms ? vec3(1.0) : distance(p.xy, vec2(1.0, -0.4)) < 0.3 ? vec3(0.0) : colour, 1.0);
}`;

/** A shader that is flat at its defaults is tried again with its triggers fired, its numbers moved, and its toggles on. */
const TRIES = [
  { frames: 6 },
  { frames: 40, fires: true },
  { frames: 40, fires: true, share: 0.4 },
  { frames: 40, fires: true, share: 0.7, on: true },
];

const { values, positionals } = parseArgs({ options: { sheets: { type: 'string' } }, allowPositionals: true });
const [folder, ...only] = positionals;
if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error('Usage: npm run conformance:isf -- DIR [--sheets OUT] [NAME...], where DIR is a folder of .fs files.');
  process.exit(2);
}
const names = readdirSync(folder)
  .filter((name) => /\.fs$/i.test(name) && (only.length === 0 || only.includes(name.slice(0, -3))))
  .toSorted();

const load = async (path) => (await runnerImport(join(import.meta.dirname, '../../src', path))).module;
const [{ openPatch }, { catalog }] = await Promise.all([load('apps/cli/patches.ts'), load('apps/catalog.ts')]);
const site = await buildSite(join(import.meta.dirname, '../support/lab'));
const browser = await launchBrowser();
const page = await browser.newPage();
await page.goto(site.url);

async function draw(name, { frames, fires, share, on }) {
  const { patch, assets: blobs } = await openPatch(join(folder, name));
  const { shader } = patch.nodes;
  const ports = Object.entries(catalog.get(shader.type).specialise(shader.params).inputs);
  patch.stage = STAGE;
  if (patch.nodes.camera) patch.nodes.camera = { type: 'code/glsl', params: { code: PICTURE } };
  for (const [key, { kind, clock, slider: [from, to] = [], integer }] of ports) {
    // By the format's convention, this is how far a transition has got.
    const part = share ?? (key === 'progress' ? 0.4 : undefined);
    if (kind === 'boolean' && on) shader.params[key] = true;
    if (kind === 'vector' && part) shader.params[key] = [from + part * (to - from), from + part * (to - from)];
    if (kind !== 'number' || clock || !part) continue;
    shader.params[key] = integer ? Math.round(from + part * (to - from)) : from + part * (to - from);
  }
  const assets = {};
  for (const [hash, blob] of blobs) assets[hash] = Buffer.from(await blob.arrayBuffer()).toString('base64');
  const triggers = ports.flatMap(([key, { kind, resets }]) => (fires && kind === 'event' && !resets ? key : []));
  return page.evaluate(
    async (job) => {
      const { lab } = window;
      await lab.open(job.patch, { assets: job.assets, startSeconds: 2 });
      await lab.preload();
      await lab.step(1);
      for (const trigger of job.triggers) lab.fire('shader', trigger);
      await lab.step(job.frames - 1);
      return { faults: lab.status().diagnostics.map(({ message }) => message), base64: lab.screen().base64 };
    },
    { patch, assets, triggers, frames },
  );
}

function isFlat(base64) {
  const bytes = Buffer.from(base64, 'base64');
  return [0, 1, 2].every((channel) => {
    const all = Uint8Array.from(bytes.filter((_, at) => at % 4 === channel)).toSorted();
    return all.filter((byte) => Math.abs(byte - all[all.length >> 1]) > FLAT.difference).length < FLAT.pixels;
  });
}

async function judge(name) {
  let base64;
  for (const [tried, attempt] of TRIES.entries()) {
    const drawn = await draw(name, attempt).catch((error) => ({ faults: [error.message.split('\n')[0]] }));
    base64 = drawn.base64;
    if (drawn.faults.length > 0) return { name, base64, verdict: 'failed', why: drawn.faults.join(' ') };
    if (!isFlat(base64)) return { name, base64, verdict: 'rendered', tried };
  }
  return { name, base64, verdict: 'flat', why: 'It compiles and runs, and its picture is one colour.' };
}

async function writeSheet(results, path) {
  const sheet = await browser.newPage({ viewport: { width: SHEET.columns * (STAGE[0] + 4), height: 100 } });
  await sheet.evaluate(
    ([tiles, [width, height]]) => {
      document.body.style.cssText =
        'margin:0;display:flex;flex-wrap:wrap;background:#222;color:#fff;font:11px sans-serif';
      for (const { name, base64 } of tiles) {
        const tile = document.body.appendChild(document.createElement('div'));
        tile.style.cssText = `width:${width}px;margin:2px;white-space:nowrap;overflow:hidden`;
        const canvas = Object.assign(document.createElement('canvas'), { width, height });
        canvas.style.cssText = 'display:block;transform:scaleY(-1)';
        const bytes = new Uint8ClampedArray(base64 ? Uint8Array.fromBase64(base64) : 4 * width * height);
        canvas.getContext('2d').putImageData(new ImageData(bytes, width), 0, 0);
        tile.append(canvas, name);
      }
    },
    [results, STAGE],
  );
  await sheet.screenshot({ path, fullPage: true });
  await sheet.close();
}

try {
  const results = [];
  for (const name of names) {
    const result = await judge(name);
    results.push(result);
    if (result.why) console.log(`${result.verdict.padEnd(6)}  ${name}: ${result.why}`);
    else if (result.tried > 0) console.log(`moved   ${name}: flat at its defaults, and not once it is played.`);
  }
  const count = (verdict) => results.filter((result) => result.verdict === verdict).length;
  console.log(`${count('rendered')} of ${names.length} rendered, ${count('flat')} flat, ${count('failed')} failed.`);
  const each = SHEET.columns * SHEET.rows;
  for (let first = 0; values.sheets && first < results.length; first += each) {
    mkdirSync(values.sheets, { recursive: true });
    await writeSheet(results.slice(first, first + each), join(values.sheets, `sheet-${first / each + 1}.png`));
  }
  process.exitCode = count('failed') > 0 || names.length === 0 ? 1 : 0;
} finally {
  await browser.close();
  site.close();
}
