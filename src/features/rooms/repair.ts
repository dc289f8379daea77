// Makes a patch of whatever a shared document holds, by leaving out the least that is at fault. Everyone leaves out the same.
import * as v from 'valibot';
import { LIMITS } from '../../core/patch/limits';
import { acceptPatch } from '../../core/patch/read';
import { FORMAT, VERSION, type Patch } from '../../core/patch/schema';
import type { PatchFormat } from '../../core/patch/sections';

type Fields = Record<string, unknown>;

/** A value may lie this far down a patch, as a parameter in a subpatch does. */
const LEVELS_ABOVE = 6;
/** A field, then the entry that needed it. */
const ROUNDS = 4;

export function isUsableKey(key: string): boolean {
  return !(key in Object.prototype) && key !== 'prototype';
}

/** Whether it is JSON that a patch can hold. */
export function isPlain(value: unknown, levels = LIMITS.nesting - LEVELS_ABOVE): boolean {
  if (typeof value !== 'object') return ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
  if (value === null) return true;
  if (levels === 0 || !(Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) return false;
  const isLeftOut = (item: unknown): boolean => item === undefined && !Array.isArray(value);
  return Object.entries(value).every(
    ([key, item]) => isUsableKey(key) && (isLeftOut(item) || isPlain(item, levels - 1)),
  );
}

/** The values in `fields` are plain. */
export function repair(fields: Fields, format: PatchFormat): Patch {
  const whole = { ...fields, format: FORMAT, version: VERSION };
  try {
    return acceptPatch(whole, 'The shared patch', format);
  } catch {
    const patch = structuredClone(whole) as Fields;
    for (let round = 0; round < ROUNDS; round++)
      for (const { path = [] } of v.safeParse(format.schema, patch).issues ?? []) remove(patch, path);
    trim(patch, format);
    return acceptPatch(patch, 'The shared patch', format);
  }
}

/** Deletes the last field on the path that is there. A list goes whole. */
function remove(patch: Fields, path: readonly { key?: unknown }[]): void {
  let owner: unknown = patch;
  let last: [Fields, string] | undefined;
  for (const [depth, { key }] of path.entries()) {
    if (typeof owner !== 'object' || owner === null || Array.isArray(owner)) break;
    if (!Object.hasOwn(owner, String(key))) {
      // Short of the path's end, an earlier issue has already taken it.
      if (depth < path.length - 1) return;
      break;
    }
    last = [owner as Fields, String(key)];
    owner = last[0][last[1]];
  }
  if (last) delete last[0][last[1]];
}

/** Edits that were each within a limit may pass it together. */
function trim(patch: Fields, { sections }: PatchFormat): void {
  // From the last, so that the nodes of subpatches that are dropped do not count.
  for (const [section, { limit }] of Object.entries(sections).toReversed()) {
    if (limit === undefined) continue;
    let left = limit;
    for (const graph of [patch, ...Object.values((patch.subpatches ?? {}) as Record<string, Fields>)]) {
      const entries = graph[section];
      if (typeof entries !== 'object' || entries === null) continue;
      const all = Object.entries(entries);
      if (all.length > left) graph[section] = Object.fromEntries(all.slice(0, left));
      left = Math.max(0, left - all.length);
    }
  }
}
