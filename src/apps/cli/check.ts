// `fieldwork check`: compiles a patch for WebGL2's minimum limits, and runs its first frame without drawing.
import { compile } from '../../core/compile/compile';
import type { Diagnostic } from '../../core/compile/diagnostics';
import { activeNodes } from '../../core/compile/flatten';
import { REASONS } from '../../core/compile/plan';
import { findBrowser } from '../../core/host/browser';
import { describe, printable } from '../../core/host/terminal';
import { counted } from '../../core/node/names';
import type { Bundle } from '../../core/patch/bundle';
import { LiveValues } from '../../core/show/live-values';
import { trackDiagnostics } from '../../features/timeline/targets';
import { catalog } from '../catalog';
import { dryRun } from './dry-run';
import { withPage } from './headless';
import { openPatch } from './patches';

export async function check(path: string, { json, media }: { json?: boolean; media?: string }): Promise<void> {
  const bundle = await openPatch(path, true);
  const compiled = compile(bundle.patch, catalog);
  const { passes } = compiled;
  const live = Object.assign(new LiveValues(catalog), { patch: bundle.patch });
  const found = [
    ...compiled.diagnostics,
    ...trackDiagnostics(live),
    ...(await dryRun(bundle)),
    ...(await mediaFaults(bundle, path, media)),
  ];
  const diagnostics = [...new Map(found.map((each) => [`${each.node} ${each.message}`, each])).values()];
  if (diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = 1;
  if (json) {
    console.log(
      JSON.stringify({ passes: passes.map(({ nodes, reason }) => ({ nodes, reason })), diagnostics }, null, 2),
    );
    return;
  }
  console.log(printable(`${path}: ${counted(passes.length, 'pass', 'passes')}`));
  for (const [index, { nodes, reason }] of passes.entries()) {
    console.log(printable(`  ${index + 1}. ${nodes.join(', ')} (${REASONS[reason]})`));
  }
  for (const diagnostic of diagnostics) console.log(describe(path, diagnostic));
}

/** Only a browser can decode pictures, sounds, models and fonts, or run a held patch, so a patch that has some renders one frame. */
async function mediaFaults(bundle: Bundle, path: string, media?: string): Promise<Diagnostic[]> {
  const { patch, assets } = bundle;
  if (!patch.assets && activeNodes(patch, catalog, (node) => node?.holds !== undefined).length === 0) return [];
  if (!findBrowser()) {
    console.error(printable(`${path}: No browser was found, so only its layout files were read.`));
    return [];
  }
  const job = { patch, frames: 1, fps: 60, sound: false, seed: 0, assets: [...assets.keys()] };
  return (await withPage(bundle, { path, media }, (call) => call('render', job))).diagnostics;
}
