// The open patch and its undo history. Undo knows nothing of what an edit means: it applies the inverse.
import { applyPatches, enablePatches, freeze, produce, produceWithPatches, type Patch as Change } from 'immer';
import type { Patch, PatchNode } from './schema';

enablePatches();

export type Edit = (patch: Patch) => void;

/** A token that identifies a gesture, such as a drag. Consecutive edits with the same token are one undo step. */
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
  #undoStack: Step[] = [];
  #redoStack: Step[] = [];
  readonly #onChange: (patch: Patch) => void;

  constructor(patch: Patch, onChange: (patch: Patch) => void = () => {}) {
    this.#patch = freeze(patch, true);
    this.#onChange = onChange;
  }

  get patch(): Patch {
    return this.#patch;
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  /** Applies all of an edit, or none of it if it throws. */
  edit(edit: Edit, gesture?: Gesture): void {
    const [patch, changes, inverse] = produceWithPatches(this.#patch, (draft: Patch) => void edit(draft));
    if (changes.length === 0) return;
    const last = this.#undoStack.at(-1);
    if (!gesture || last?.gesture !== gesture) this.#undoStack.push({ changes, inverse, gesture });
    else if (overwrites(changes, last.changes)) last.changes = last.changes.slice(0, -changes.length).concat(changes);
    else {
      last.changes = last.changes.concat(changes);
      last.inverse = inverse.concat(last.inverse);
    }
    this.#redoStack = [];
    this.#setPatch(patch);
  }

  /** Changes the patch without adding an undo step. Undo and redo preserve such values. */
  amend(edit: Edit): void {
    const patch = produce(this.#patch, (draft: Patch) => void edit(draft));
    if (patch !== this.#patch) this.#setPatch(patch);
  }

  undo(): void {
    const step = this.#undoStack.pop();
    if (!step) return;
    this.#redoStack.push(step);
    this.#setPatch(replay(this.#patch, step, step.inverse));
  }

  redo(): void {
    const step = this.#redoStack.pop();
    if (!step) return;
    this.#undoStack.push(step);
    this.#setPatch(replay(this.#patch, step, step.changes));
  }

  #setPatch(patch: Patch): void {
    this.#patch = patch;
    this.#onChange(patch);
  }
}

/**
 * Applies a step's changes or their inverse. If the step created or removed a node's whole `params`, the values that
 * `amend` has put there since are preserved.
 */
function replay(patch: Patch, { changes, inverse }: Step, toApply: Change[]): Patch {
  const paramChanges = [...changes, ...inverse].flatMap(({ path, value }) => {
    const [subpatch, steps] = path[0] === 'subpatches' ? [path[1], path.slice(2)] : [undefined, path];
    let depth = 0;
    while (steps[depth] === 'nodes') depth += 2;
    const ids = steps.slice(0, depth).filter((_, at) => at % 2 === 1);
    const [part, param] = steps.slice(depth);
    const find = (within: Patch): Partial<PatchNode> | undefined =>
      ids.reduce<Partial<PatchNode> | undefined>(
        (owner, id) => owner?.nodes?.[id],
        subpatch === undefined ? within : within.subpatches?.[subpatch],
      );
    const names = param === undefined ? Object.keys(value ?? {}) : [param];
    return depth > 0 && part === 'params' ? { key: `${subpatch}/${ids}`, find, names, whole: !param } : [];
  });
  const changedByStep = new Set(paramChanges.flatMap(({ key, names }) => names.map((name) => `${key}.${name}`)));
  return produce(applyWherePossible(patch, toApply), (draft: Patch) => {
    for (const { key, find } of paramChanges.filter(({ whole }) => whole)) {
      const node = find(draft);
      const all = Object.entries(find(patch)?.params ?? {});
      const preserved = all.filter(([param]) => !changedByStep.has(`${key}.${param}`));
      if (node && preserved.length > 0) node.params = { ...node.params, ...Object.fromEntries(preserved) };
    }
  });
}

/** `amend` may since have removed a node that the step changed, and the changes to that are then passed over. */
function applyWherePossible(patch: Patch, changes: Change[]): Patch {
  try {
    return applyPatches(patch, changes);
  } catch {
    return changes.length > 1 ? changes.reduce((result, change) => applyWherePossible(result, [change]), patch) : patch;
  }
}

/**
 * Returns whether `changes` replace the same paths as the end of `earlier`, so that a long drag can be stored as its
 * last changes alone.
 */
function overwrites(changes: readonly Change[], earlier: readonly Change[]): boolean {
  const tail = earlier.slice(-changes.length);
  return changes.every(
    ({ op, path }, index) =>
      op === 'replace' && tail[index]?.op === 'replace' && JSON.stringify(tail[index].path) === JSON.stringify(path),
  );
}
