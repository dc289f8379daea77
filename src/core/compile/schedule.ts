// Drops the passes that no output needs, and puts the rest in the order in which they run.
import { append } from '../collections';
import type { DraftPass, Drafts } from './cut';
import { reads, type CheckedNode, type Pass } from './plan';
import { postOrder } from './post-order';

const SCHEDULE_ORDER: readonly Pass['schedule'][] = ['step', 'commit', 'frame'];

/** Keeps the passes that the outputs need, and those that are read back as values. */
export function prunePasses(drafts: Drafts, outputs: readonly CheckedNode[]): Drafts {
  const ids = new Set(outputs.map(({ id }) => id));
  const roots = drafts.passes.filter(({ group, reason }) => ids.has(group) || reason === 'reading');
  const needed = new Set(postOrder(roots, dependenciesIn(drafts)));
  const passes = drafts.passes.filter((pass) => needed.has(pass));
  const used = new Set(passes.flatMap((pass) => [pass.target, ...reads(pass)]));
  return { passes, buffers: drafts.buffers.filter(({ key }) => used.has(key)) };
}

/** Gives each pass its schedule, and returns them in running order. */
export function schedulePasses(drafts: Drafts): DraftPass[] {
  const stepped = drafts.passes.filter(({ schedule }) => schedule !== 'frame');
  // Whatever feeds state runs once a step.
  const feedsState = new Set(postOrder(stepped, dependenciesIn(drafts)));
  const scheduled = drafts.passes.map((pass): DraftPass =>
    pass.schedule === 'frame' && feedsState.has(pass) ? { ...pass, schedule: 'step' } : pass,
  );
  return SCHEDULE_ORDER.flatMap((schedule) => scheduled.filter((pass) => pass.schedule === schedule));
}

/** Tells each pass which others it needs, by their places in the final order. */
export function linkPasses(drafts: Drafts): Pass[] {
  const needs = dependenciesIn(drafts);
  const indices = new Map(drafts.passes.map((pass, index) => [pass, index]));
  return drafts.passes.map((pass) => ({
    ...pass,
    needs: [...new Set(needs(pass))].flatMap((need) => indices.get(need) ?? []),
  }));
}

/** Returns a function that lists the passes which write what a pass reads. */
function dependenciesIn({ passes, buffers }: Drafts): (pass: DraftPass) => DraftPass[] {
  const groups = new Map<string, DraftPass[]>();
  for (const pass of passes) append(groups, pass.group, pass);
  const writers = new Map(buffers.map(({ key, group }) => [key, groups.get(group)]));
  return (pass) => reads(pass).flatMap((key) => writers.get(key) ?? []);
}
