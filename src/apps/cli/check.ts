// `fieldwork check`: compiles a patch for WebGL2's minimum limits, without a browser.
import { compile } from '../../core/compile/compile';
import { REASONS } from '../../core/compile/plan';
import { describe, printable } from '../../core/host/terminal';
import { counted } from '../../core/node/names';
import { catalog } from '../catalog';
import { openPatch } from './patches';

export async function check(path: string, { json }: { json?: boolean }): Promise<void> {
  const { passes, diagnostics } = compile((await openPatch(path)).patch, catalog);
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
