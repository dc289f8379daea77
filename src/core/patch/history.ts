// The open patch and its undo history. Undo knows nothing of what an edit means: it applies the inverse.
import { applyPatches, enablePatches, freeze, produce, produceWithPatches, type Patch as Change } from 'immer';
import type { Patch, PatchNode } from './schema';

enablePatches();

export type Edit = (patch: Patch) => void;

/** Any object. Edits in a row that name the same one, such as those of a drag, are one undo step. */
export type Gesture = object;

/** What the editor needs of a history, whether it is one person's or a room's. */
export type Editable = Pick<History, 'patch' | 'canUndo' | 'canRedo' | 'edit' | 'amend' | 'undo' | 'redo'>;

interface Step {
  changes: Change[];
  inverse: Change[];
  gesture?: Gesture;
}

export class History {
  #patch: Patch;
  #done: Step[] = [];
  #undone: Step[] = [];
  readonly #changed: (patch: Patch) => void;

  constructor(patch: Patch, changed: (patch: Patch) => void = () => {}) {
    this.#patch = freeze(patch, true);
    this.#changed = changed;
  }

  get patch(): Patch {
    return this.#patch;
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Applies all of an edit, or none of it if it throws. */
  edit(edit: Edit, gesture?: Gesture): void {
    const [patch, changes, inverse] = produceWithPatches(this.#patch, (draft: Patch) => void edit(draft));
    if (changes.length === 0) return;
    const last = this.#done.at(-1);
    if (!gesture || last?.gesture !== gesture) this.#done.push({ changes, inverse, gesture });
    else if (overwrites(changes, last.changes)) last.changes = last.changes.slice(0, -changes.length).concat(changes);
    else {
      last.changes = last.changes.concat(changes);
      last.inverse = inverse.concat(last.inverse);
    }
    this.#undone = [];
    this.#become(patch);
  }

  /** Sets parameters outside undo, as a controller does. No undo step takes them away. */
  amend(edit: Edit): void {
    const patch = produce(this.#patch, (draft: Patch) => void edit(draft));
    if (patch !== this.#patch) this.#become(patch);
  }

  undo(): void {
    const step = this.#done.pop();
    if (!step) return;
    this.#undone.push(step);
    this.#become(replay(this.#patch, step, step.inverse));
  }

  redo(): void {
    const step = this.#undone.pop();
    if (!step) return;
    this.#done.push(step);
    this.#become(replay(this.#patch, step, step.changes));
  }

  #become(patch: Patch): void {
    this.#patch = patch;
    this.#changed(patch);
  }
}

/** A step that made or removed a node's whole `params`, or the whole `tempo`, must spare what has been amended into it since. */
function replay(patch: Patch, { changes, inverse }: Step, direction: Change[]): Patch {
  const ofParams = [...changes, ...inverse].flatMap(({ path, value }) => {
    const [subpatch, [section, id, part, param]] =
      path[0] === 'subpatches' ? [path[1], path.slice(2)] : [undefined, path];
    const find = (within: Patch): PatchNode | undefined =>
      (subpatch === undefined ? within : within.subpatches?.[subpatch])?.nodes[id ?? ''];
    const names = param === undefined ? Object.keys(value ?? {}) : [param];
    return section === 'nodes' && part === 'params' ? { key: `${subpatch}/${id}`, find, names, whole: !param } : [];
  });
  const own = new Set(ofParams.flatMap(({ key, names }) => names.map((name) => `${key}.${name}`)));
  const [before, after] = [inverse, changes].map((list) => list.findLast(({ path }) => String(path) === 'tempo'));
  const bpm = before && before.value?.bpm === after?.value?.bpm ? patch.tempo?.bpm : undefined;
  return produce(applyPatches(patch, direction), (draft: Patch) => {
    if (bpm !== undefined) draft.tempo = { ...draft.tempo, bpm };
    for (const { key, find } of ofParams.filter(({ whole }) => whole)) {
      const node = find(draft);
      const all = Object.entries(find(patch)?.params ?? {});
      const spared = all.filter(([param]) => !own.has(`${key}.${param}`));
      if (node && spared.length > 0) node.params = { ...node.params, ...Object.fromEntries(spared) };
    }
  });
}

/** True while a drag sets the same paths again and again, so that a long one is stored as a short one. */
function overwrites(changes: readonly Change[], earlier: readonly Change[]): boolean {
  const tail = earlier.slice(-changes.length);
  return changes.every(
    ({ op, path }, index) =>
      op === 'replace' && tail[index]?.op === 'replace' && JSON.stringify(tail[index].path) === JSON.stringify(path),
  );
}
