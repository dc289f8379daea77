// What can be done to the keys that are selected, whether by pointer or by keyboard.
import { append } from '../../../core/collections';
import { placeOf, valueAt } from '../../../core/node/slider';
import type { Gesture } from '../../../core/patch/history';
import { say } from '../../../editor/overlays';
import { isContinuous } from '../curve';
import { handlesOf } from '../ease';
import { changeKeys, putKeys, removeKeys, type KeyIds } from '../edits';
import type { Ease, Key } from '../sections';
import type { Workspace } from './workspace';

export interface SelectedKey {
  target: string;
  id: string;
  key: Key;
}

export const EASE_NAMES = ['step', 'linear', 'smooth', 'handles'] as const;
export type EaseName = (typeof EASE_NAMES)[number];

export function easeNameOf({ ease = 'linear' }: Key): EaseName {
  return typeof ease === 'string' ? ease : 'handles';
}

export function idsOf(keys: readonly Pick<SelectedKey, 'target' | 'id'>[]): KeyIds {
  const ids = new Map<string, Set<string>>();
  for (const { target, id } of keys) ids.set(target, (ids.get(target) ?? new Set<string>()).add(id));
  return ids;
}

/** The times of the first and the last of some keys. */
export function spanOf(keys: readonly SelectedKey[]): [from: number, to: number] {
  return keys.reduce<[number, number]>(
    ([from, to], { key }) => [Math.min(from, key.at), Math.max(to, key.at)],
    [Infinity, -Infinity],
  );
}

/** Keys stay here when another patch is opened, so that they can be pasted into that. */
let copied: { keys: SelectedKey[]; kind: string | undefined } = { keys: [], kind: undefined };

export class KeyEditing {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Less any that have been deleted since they were selected. */
  get selected(): SelectedKey[] {
    const { session, selection } = this.#workspace;
    const tracks = session.patch.value.timeline?.tracks ?? {};
    return [...selection.value].flatMap(([target, ids]) =>
      [...ids].flatMap((id) => {
        const key = tracks[target]?.keys[id];
        return key ? { target, id, key } : [];
      }),
    );
  }

  select(keys: readonly Pick<SelectedKey, 'target' | 'id'>[]): void {
    this.#workspace.selection.value = idsOf(keys);
  }

  /** A drag passes the keys as they were when it began. */
  change(change: (selected: SelectedKey) => Partial<Key>, gesture?: Gesture, keys = this.selected): void {
    const changed = new Map<string, Record<string, Key>>();
    for (const each of keys)
      changed.set(
        each.target,
        Object.assign(changed.get(each.target) ?? {}, { [each.id]: { ...each.key, ...change(each) } }),
      );
    if (keys.length > 0)
      this.#workspace.edit(
        (draft) => changed.forEach((ofTrack, target) => changeKeys(draft, target, ofTrack)),
        gesture,
      );
  }

  /** Moves them in time, and numbers by a share of their sliders. They keep their spacing at time 0. */
  move(seconds: number, places: number, gesture?: Gesture, keys = this.selected): void {
    const shift = Math.max(seconds, -spanOf(keys)[0]);
    this.change(
      ({ target, key }) => {
        const port = this.#workspace.portOf(target);
        const movesValue = places !== 0 && port?.kind === 'number' && typeof key.value === 'number';
        return {
          at: key.at + shift,
          ...(movesValue && { value: valueAt(placeOf(key.value as number, port) + places, port, true) }),
        };
      },
      gesture,
      keys,
    );
  }

  stretch(factor: number, about: number, gesture?: Gesture, keys = this.selected): void {
    this.change(({ key }) => ({ at: about + (key.at - about) * factor }), gesture, keys);
  }

  setEase(name: EaseName): void {
    const easeFor = (key: Key): Ease | undefined =>
      name === 'handles'
        ? handlesOf(key.ease === 'step' || !key.ease ? 'smooth' : key.ease)
        : name === 'linear'
          ? undefined
          : name;
    this.change(
      ({ key }) => ({ ease: easeFor(key) }),
      undefined,
      this.selected.filter(({ target }) => this.canEase(target)),
    );
  }

  canEase(target: string): boolean {
    const port = this.#workspace.portOf(target);
    return port !== undefined && isContinuous(port);
  }

  remove(): void {
    if (this.selected.length > 0) this.#workspace.edit((draft) => removeKeys(draft, this.#workspace.selection.value));
  }

  copy(): void {
    const keys = this.selected;
    if (keys[0]) copied = { keys, kind: this.#workspace.portOf(keys[0].target)?.kind };
  }

  /** Puts the first copied key at that time. Keys from one track go to the current one, if it is of their kind. */
  paste(seconds: number): void {
    const workspace = this.#workspace;
    const current = workspace.currentTrack.value ?? '';
    const goesToCurrent = idsOf(copied.keys).size === 1 && workspace.portOf(current)?.kind === copied.kind;
    const keys = copied.keys
      .map((each) => (goesToCurrent ? { ...each, target: current } : each))
      .filter(({ target }) => workspace.portOf(target));
    if (keys.length === 0)
      say(
        'info',
        copied.keys.length === 0
          ? 'No keys have been copied.'
          : 'The copied keys fit no track here. Choose a track of their kind.',
      );
    else this.#addCopies(keys, seconds - spanOf(copied.keys)[0]);
  }

  /** Repeats them, with `gap` between the last of them and the first copy. */
  duplicate(gap: number): void {
    const keys = this.selected;
    const [from, to] = spanOf(keys);
    if (keys.length > 0) this.#addCopies(keys, to - from + gap);
  }

  #addCopies(keys: readonly SelectedKey[], shift: number): void {
    const byTrack = new Map<string, Key[]>();
    for (const { target, key } of keys) append(byTrack, target, { ease: undefined, ...key, at: key.at + shift });
    const added = new Map<string, Set<string>>();
    this.#workspace.edit((draft) =>
      byTrack.forEach((ofTrack, target) => added.set(target, new Set(putKeys(draft, target, ofTrack)))),
    );
    if (added.size > 0) this.#workspace.selection.value = added;
  }
}
