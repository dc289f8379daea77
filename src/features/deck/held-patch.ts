// A whole patch inside a node of another: putting it there, and taking it out again.
import { adoptSubpatches } from '../../core/patch/clipboard';
import { copy } from '../../core/patch/copy';
import { dropUnused, addWithinLimits, setLabel } from '../../core/patch/edits';
import { nodeOf, emptyPatch, type PatchNode, type Patch } from '../../core/patch/schema';
import { checkSize } from '../../core/patch/size';
import { usedBy } from '../../core/patch/subpatches';

/** What a held patch shares with the one that holds it, or has no use for. */
const NOT_HELD = ['format', 'version', 'nodes', 'subpatches', 'assets', 'parent', 'offers'] as const;

/** Makes node `id` hold a copy of `source`, in place of whatever it held. Its subpatches and media join the patch's. */
export function holdPatch(patch: Patch, id: string, source: Patch): void {
  const node = nodeOf(patch, id);
  if (!node) return;
  const part = copy({ ...source, parent: undefined });
  addWithinLimits(patch, () => {
    adoptSubpatches(patch, part);
    if (!node.label || node.label === node.sections?.title) setLabel(patch, id, part.title ?? '');
    node.nodes = part.nodes;
    node.sections = Object.fromEntries(Object.entries(part).filter(([key]) => !isNotHeld(key)));
  });
  if (part.assets) patch.assets = { ...part.assets, ...patch.assets };
  dropUnused(patch);
  checkSize(patch);
}

/** The patch that a node holds. Its sections have not been validated. */
export function heldPatch({ subpatches, assets }: Patch, { nodes = {}, sections = {} }: PatchNode): Patch {
  const own = Object.fromEntries(Object.entries(sections).filter(([key]) => !isNotHeld(key)));
  const whole: Patch = { ...own, ...emptyPatch(), nodes, subpatches };
  const used = [...usedBy(whole, nodes)].map((id) => [id, subpatches?.[id]]);
  delete whole.subpatches;
  return { ...whole, ...(used.length > 0 && { subpatches: Object.fromEntries(used) }), ...(assets && { assets }) };
}

function isNotHeld(key: string): boolean {
  return (NOT_HELD as readonly string[]).includes(key);
}
