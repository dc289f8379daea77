// Makes a valid patch of whatever a shared document holds, by dropping as little as it can. Every page drops the same.
import * as v from 'valibot';
import { LIMITS } from '../../core/patch/limits';
import { acceptPatch, ownersOfNodes } from '../../core/patch/read';
import { FORMAT, VERSION, type Patch } from '../../core/patch/schema';
import { MERGED_LEVELS, type PatchFormat } from '../../core/patch/sections';

type Fields = Record<string, unknown>;

/** A value may lie this far down a patch, as a parameter of a held node in a subpatch does. */
const LEVELS_ABOVE = 6 + 2 * MERGED_LEVELS;
/** Removing an invalid field can make the entry that required it invalid, so validation is repeated. */
const REPAIR_ROUNDS = 4;

export function isUsableKey(key: string): boolean {
  return !(key in Object.prototype) && key !== 'prototype';
}

/** Whether the value is JSON that a patch can hold. */
export function isPlainJson(value: unknown, levels = LIMITS.nesting - LEVELS_ABOVE): boolean {
  if (typeof value !== 'object') return ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
  if (value === null) return true;
  if (levels === 0 || !(Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) return false;
  const isLeftOut = (item: unknown): boolean => item === undefined && !Array.isArray(value);
  return Object.entries(value).every(
    ([key, item]) => isUsableKey(key) && (isLeftOut(item) || isPlainJson(item, levels - 1)),
  );
}

/** Every value in `fields` must satisfy `isPlainJson`. The result is of the present version, whatever `fields` says. */
export function repair(fields: Fields, format: PatchFormat): Patch {
  const whole = { ...fields, format: FORMAT, version: VERSION };
  try {
    return acceptPatch(whole, 'The shared patch', format);
  } catch {
    const patch = structuredClone(whole) as Fields;
    for (let round = 0; round < REPAIR_ROUNDS; round++)
      for (const { path = [] } of v.safeParse(format.schema, patch).issues ?? []) removeAtPath(patch, path);
    trimToLimits(patch, format);
    return acceptPatch(patch, 'The shared patch', format);
  }
}

/** Deletes the deepest field on the path that exists. An array is deleted whole. */
function removeAtPath(patch: Fields, path: readonly { key?: unknown }[]): void {
  let owner: unknown = patch;
  let last: [Fields, string] | undefined;
  for (const [depth, { key }] of path.entries()) {
    if (typeof owner !== 'object' || owner === null || Array.isArray(owner)) break;
    if (!Object.hasOwn(owner, String(key))) {
      // A key that is missing before the end of the path was removed for an earlier issue.
      if (depth < path.length - 1) return;
      break;
    }
    last = [owner as Fields, String(key)];
    owner = last[0][last[1]];
  }
  if (last) delete last[0][last[1]];
}

/** Cuts each section to its limit, which concurrent edits may exceed together though each kept within it. */
function trimToLimits(patch: Fields, { sections }: PatchFormat): void {
  // In reverse order, so that the nodes of subpatches that are dropped do not count.
  for (const [section, { limit }] of Object.entries(sections).toReversed()) {
    if (limit === undefined) continue;
    let remaining = limit;
    for (const graph of ownersOfNodes(patch)) {
      const entries = graph[section];
      if (typeof entries !== 'object' || entries === null) continue;
      const all = Object.entries(entries);
      if (all.length > remaining) graph[section] = Object.fromEntries(all.slice(0, remaining));
      remaining = Math.max(0, remaining - all.length);
    }
  }
}
