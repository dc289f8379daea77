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

export function schedulePasses(drafts: Drafts): Pass[] {
  const needs = dependenciesIn(drafts);
  const stepped = drafts.passes.filter(({ schedule }) => schedule !== 'frame');
  // Whatever feeds state runs once a step.
  const feedsState = new Set(postOrder(stepped, needs));
  const scheduleOf = (pass: DraftPass): Pass['schedule'] =>
    pass.schedule === 'frame' && feedsState.has(pass) ? 'step' : pass.schedule;
  const ordered = SCHEDULE_ORDER.flatMap((schedule) => drafts.passes.filter((pass) => scheduleOf(pass) === schedule));
  const indices = new Map(ordered.map((pass, index) => [pass, index]));
  return ordered.map((pass) => ({
    ...pass,
    schedule: scheduleOf(pass),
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
